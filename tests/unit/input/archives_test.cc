// An archive gives all of its text, or is refused.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>
#include <random>
#include <string>

#include "base/error.h"
#include "input/byte_source.h"
#include "support/bytes.h"

namespace tfgd::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// What a shell command prints, in a directory that holds `text` as a.log.
std::string made_by(const std::string& command, const std::string& text) {
  std::string directory = testing::TempDir() + "archive-XXXXXX";
  EXPECT_TRUE(::mkdtemp(directory.data()));
  std::ofstream(directory + "/a.log", std::ios::binary) << text;
  // NOLINTNEXTLINE(bugprone-command-processor): the commands are pipelines of real packers.
  EXPECT_EQ(std::system(fmt::format("cd '{}' && ({}) >out", directory, command).c_str()), 0);
  std::ifstream out(directory + "/out", std::ios::binary);
  std::string bytes(std::istreambuf_iterator<char>(out), {});
  std::filesystem::remove_all(directory);
  return bytes;
}

std::string packed(const std::string& program, const std::string& text) {
  return made_by(program == "zip" ? "zip -q - a.log" : program + " -1 <a.log", text);
}

std::string unpacked(const std::string& bytes, const input::ReadOptions& options = {}) {
  return all_of(*test::unpacked(bytes, options));
}

std::optional<std::string> unless_refused(const std::string& bytes) {
  try {
    return unpacked(bytes);
  } catch (const Error&) {
    return std::nullopt;
  }
}

class Archive : public testing::TestWithParam<std::string> {
 protected:
  const std::string text = "one line of a log\nand another line of a log\n";
  const std::string whole = packed(GetParam(), text);
};

INSTANTIATE_TEST_SUITE_P(Each, Archive, testing::Values("gzip", "bzip2", "xz", "zstd", "zip"));

TEST_P(Archive, OfManyBlocksIsReadToItsEnd) {
  std::mt19937 random(1);
  std::string noise(3 * input::ByteSource::kBlockBytes, '\0');
  for (char& letter : noise) letter = static_cast<char>(random() % 128);
  const std::string bytes = packed(GetParam(), noise);
  EXPECT_TRUE(unpacked(bytes) == noise);
  EXPECT_THROW(unpacked(bytes + "x"), Error);
  EXPECT_THAT([&] { unpacked(bytes, {.most_unpacked = noise.size() - 1}); },
              ThrowsMessage<Error>(HasSubstr("--max-unpacked")));
}

TEST_P(Archive, CutAnywhereIsRefused) {
  // Less than its magic is not an archive, and no log either.
  for (std::size_t size = 6; size < whole.size(); ++size) {
    EXPECT_FALSE(unless_refused(whole.substr(0, size))) << size;
  }
}

TEST_P(Archive, WithASecondMemberIsWholeOrRefused) {
  for (std::size_t size = 1; size < whole.size(); ++size) {
    EXPECT_FALSE(unless_refused(whole + whole.substr(0, size))) << size;
  }
  EXPECT_EQ(unless_refused(whole + whole),
            GetParam() == "zip" ? std::nullopt : std::optional(text + text));
}

TEST_P(Archive, WithTextAppendedIsRefused) {
  for (const std::string& more : {std::string("\n"), text, std::string(2 * kMiB, 'x')}) {
    EXPECT_FALSE(unless_refused(whole + more)) << more.size();
  }
}

TEST_P(Archive, WithAFlippedBitNeverGivesOtherText) {
  for (std::size_t at = 6; at < whole.size(); ++at) {
    std::string flipped = whole;
    flipped[at] ^= 4;
    EXPECT_EQ(unless_refused(flipped).value_or(text), text) << at;
  }
}

TEST_P(Archive, MayBeInAZip) {
  EXPECT_EQ(unpacked(packed("zip", whole)), text);
  EXPECT_FALSE(unless_refused(packed("zip", whole + text)));
}

TEST(Archives, NestOnlySoDeep) {
  std::string bytes = "text";
  for (int layer = 0; layer < 4; ++layer) bytes = packed("gzip", bytes);
  EXPECT_EQ(unpacked(bytes), "text");
  EXPECT_THAT([&] { unpacked(packed("gzip", bytes)); },
              ThrowsMessage<Error>(HasSubstr("more than 4 times")));
}

TEST(Archives, OfSeveralFilesAreNamedForWhatTheyAre) {
  EXPECT_EQ(
      unpacked(made_by("mkdir __MACOSX; cp a.log __MACOSX; zip -qr - a.log __MACOSX", "text")),
      "text");
  const std::string logs = made_by("cp a.log b.log; zip -q - a.log b.log", "text");
  EXPECT_THAT([&] { unpacked(logs); }, ThrowsMessage<Error>(HasSubstr("more than one file")));
  const std::string plan = made_by("cp a.log tfplan; cp a.log tfstate; zip -q - tf*", "text");
  EXPECT_THAT([&] { unpacked(plan); }, ThrowsMessage<Error>(HasSubstr("saved plan")));
}

}  // namespace
}  // namespace tfgd::test
