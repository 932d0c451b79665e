#include "dialect/other_files.h"

#include <array>

#include "base/text.h"

namespace tfgd::dialect {
namespace {

constexpr std::size_t kStartBytes = 1024;

struct OtherFile {
  std::string_view opening;
  std::string_view sign;  ///< Somewhere near the start.
  std::string_view name;
};

// The first match wins.
constexpr auto kOtherFiles = std::to_array<OtherFile>({
    {"digraph", "{", "the output of `terraform graph`"},
    {"tfplan", "", "a saved plan"},  // To 0.11. Later ones are zip files.
    {"{", "\"format_version\"", "the output of `terraform show -json`"},
    {"{", "\"lineage\"", "a state file"},
    {"{", "\"terraform.ui\"", "the output of a command with -json"},
    {"{", "\"tofu.ui\"", "the output of a command with -json"},
});

}  // namespace

std::string_view other_kind_of(std::string_view start) {
  start = start.substr(0, kStartBytes);
  for (const OtherFile& kind : kOtherFiles) {
    if (start.starts_with(kind.opening) && contains(start, kind.sign)) return kind.name;
  }
  return {};
}

}  // namespace tfgd::dialect
