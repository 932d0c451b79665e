#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <optional>
#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>
#include <string>

#include "base/text.h"
#include "mock/connection.h"
#include "mock/provider.h"
#include "support/scratch_tree.h"

namespace tfgd::test {
namespace {

using Status = mock::Answer::Status;

const std::string kPrinted = R"({"provider_schemas": {"a/b/t": {
  "provider": {"block": {}},
  "data_source_schemas": {
    "t_network": {"block": {"attributes": {
      "name": {"type": "string", "required": true},
      "id": {"type": "string", "computed": true},
"cidr_block": {"type": "string", "computed": true},
      "zones": {"type": ["list", "string"], "computed": true}}}},
    "t_unused": {"block": {}}}}}})";

std::string field(unsigned number, const std::string& bytes) {
  std::string message;
  protozero::pbf_writer(message).add_bytes(number, bytes);
  return message;
}

std::string first_field(const std::string& message) {
  protozero::pbf_reader reader(message);
  return reader.next(1) ? reader.get_bytes() : "";
}

class MockProvider : public testing::Test {
 protected:
  MockProvider() { cache_.store("b/t", "1.0.0", kPrinted, true); }

  [[nodiscard]] std::optional<mock::Schema> schema() const {
    return cache_.load("b/t", "1.0.0", usage_);
  }
  [[nodiscard]] mock::Provider provider() const { return {schema().value(), usage_}; }

  [[nodiscard]] mock::Value read(const std::string& name) const {
    const std::string request =
        field(1, "t_network") + field(2, field(1, mock::to_message_pack({{"name", name}})));
    return mock::from_message_pack(
        first_field(first_field(provider().answer("ReadDataSource", request).message)));
  }

  ScratchTree folder_;
  mock::SchemaCache cache_{folder_.path()};
  mock::Usage usage_{.words = {"t_network"}};
};

TEST_F(MockProvider, InventsTheSameValuesEachTime) {
  const mock::Value value = read("main");
  EXPECT_EQ(value["name"], "main");
  EXPECT_THAT(value["cidr_block"].get<std::string>(),
              testing::MatchesRegex(R"(10\.[0-9]+\.0\.0/16)"));
  EXPECT_EQ(value["zones"].size(), 3U);
  EXPECT_EQ(read("main"), value);
  EXPECT_NE(read("other")["id"], value["id"]);
}

TEST_F(MockProvider, TakesTheUsersValues) {
  usage_.given[{"t_network", "zones"}] = R"(["a"])";
  EXPECT_EQ(read("main")["zones"], mock::Value::array({"a"}));
}

TEST_F(MockProvider, RefusesToApply) {
  EXPECT_EQ(provider().answer("ApplyResourceChange", field(1, "t_network")).status,
            Status::refused);
}

TEST_F(MockProvider, SurvivesMalformedRequests) {
  const std::string nested =
      field(1, "t_network") + field(2, field(1, std::string(100'000, '\x91')));
  for (const std::string& request : {std::string("\xff\xff\xff"), field(1, "t_absent"), nested})
    EXPECT_EQ(provider().answer("ReadDataSource", request).status, Status::invalid);
  const mock::Provider served = provider();
  EXPECT_FALSE(mock::Connection(served).receive("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"));
}

TEST_F(MockProvider, ServesOnlyTheTypesThatAreUsed) {
  EXPECT_THAT(schema().value().sections["data_source_schemas"],
              testing::ElementsAre(testing::Key("t_network")));
}

TEST_F(MockProvider, ADamagedCacheIsNotThere) {
  const std::string whole = folder_.read("b+t/1.0.0");
  for (const std::string& text :
       {whole.substr(0, whole.size() - 9), replace_all(whole, "zones", "bones"), std::string()}) {
    folder_.write("b+t/1.0.0", text);
    EXPECT_FALSE(schema().has_value());
  }
}

}  // namespace
}  // namespace tfgd::test
