// The parsers that read what users and providers write. The first byte chooses one, and the rest is
// either read or refused with an Error.

#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/error.h"
#include "base/text.h"
#include "check/rules/rule_file.h"
#include "mock/connection.h"
#include "model/glob.h"
#include "repository/config/module.h"
#include "repository/settings.h"

namespace tfgd {
namespace {

void read_configuration(const char* name, std::string_view text) {
  const repository::SourceFile file(name, std::string(text));
  repository::Scope scope;
  for (const repository::OutlineItem& item : file.items) {
    // Edits are made by these offsets.
    if (file.offset_of(item.statement) + item.statement.size() > file.text.size()) std::abort();
    scope.locals.emplace(item.names.back(), item.expression);
  }
  for (const repository::OutlineItem& item : file.items) {
    if (repository::possible_texts(item.expression, scope).empty()) std::abort();
  }
  repository::for_each_call(text, [](std::string_view, const repository::Arguments&) {});
  repository::for_each_traversal(text, [](const std::vector<std::string_view>&) {});
  repository::climbing_paths(text);
}

const mock::Provider& provider() {
  static const mock::Usage usage{.tails = {{"tags", {{"key"}}}, {"rule", {{"id"}}}}};
  static const auto type = nlohmann::json::parse(R"({"block": {
    "attributes": {"id": {"type": "string", "computed": true}, "any": {"type": "dynamic"},
                   "tags": {"type": ["map", "string"], "computed": true}},
    "block_types": {"rule": {"nesting_mode": "list", "block": {"attributes": {"id": {"type": "number", "computed": true}}}}}}})");
  static const mock::Provider served(
      {{{"resource_schemas", {{"t", type}}}, {"data_source_schemas", {{"t", type}}}}}, usage);
  return served;
}

void parse(char parser, std::string_view text) {
  if (parser == 'h') read_configuration("main.tf", text);
  if (parser == 'j') read_configuration("main.tf.json", text);
  if (parser == 'g')
    std::ignore = model::Glob(std::string(before(text, "\n"))).covers(after(text, "\n"));
  if (parser == 's') repository::read_settings(std::string(text), "settings");
  if (parser == 'r') {
    check::RuleSet rules;
    check::read_rule_file(std::string(text), "rules", rules);
  }
  if (parser == 'p') std::ignore = provider().answer(before(text, " "), after(text, " "));
  if (parser == 'c') {
    mock::Connection connection(provider());
    if (connection.receive(text)) connection.take_output();
  }
}

}  // namespace
}  // namespace tfgd

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  try {
    if (!bytes.empty()) tfgd::parse(bytes[0], bytes.substr(1));
  } catch (const tfgd::Error&) {
    return 0;
  }
  return 0;
}
