#include "repository/other_checkout.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <string>

#include "base/error.h"
#include "repository/config/module.h"

namespace tfgd::repository {
namespace {

namespace fs = std::filesystem;

bool has_configuration(const Path& directory) {
  return std::ranges::any_of(
      FileView::as_they_are().names_in(fs::weakly_canonical(directory)),
      [](const std::string& name) { return is_configuration_file(name) || is_unit_file(name); });
}

/// `path` without its first parts. Empty if it has no more, or if the rest leads up.
Path without_first(std::size_t count, const Path& path) {
  Path rest;
  for (const Path& part : path.relative_path()) {
    if (count > 0) {
      --count;
    } else {
      rest /= part;
    }
  }
  return !rest.empty() && *rest.begin() == ".." ? Path() : rest;
}

bool is_twin(const Path& operand, const Path& checkout, const Path& rest) {
  // A folder of stacks has no configuration of its own.
  const bool is_searched = fs::is_directory(operand) && !has_configuration(operand);
  return !rest.empty() &&
         (is_searched ? fs::is_directory(checkout / rest) : has_configuration(checkout / rest));
}

}  // namespace

std::vector<Path> twins_of(std::span<const Path> operands, const Path& old_directory) {
  if (!fs::is_directory(old_directory)) {
    throw Error(fmt::format("{}: no such directory", old_directory.native()));
  }
  const Path& first = operands[0];
  // A checkout's top may be a module too, and a stack may have a module of its own name.
  if (operands.size() == 1 && has_configuration(old_directory) &&
      (fs::canonical(old_directory).filename() == fs::weakly_canonical(first).filename() ||
       !is_twin(first, old_directory, without_first(0, first)))) {
    return {old_directory};
  }
  // One rule serves all the operands, so that a new stack is not paired with a namesake.
  const auto depth_of = [](const Path& path) { return std::distance(path.begin(), path.end()); };
  const auto deepest = static_cast<std::size_t>(depth_of(std::ranges::max(operands, {}, depth_of)));
  for (std::size_t dropped = 0; dropped < deepest; ++dropped) {
    std::vector<Path> twins;
    bool has_twin = false;
    for (const Path& operand : operands) {
      const Path rest = without_first(dropped, operand);
      twins.push_back(old_directory / (rest.empty() ? operand.filename() : rest));
      has_twin = has_twin || is_twin(operand, old_directory, rest);
    }
    if (has_twin) return twins;
  }
  if (operands.size() == 1 && !has_configuration(first)) return {old_directory};
  throw Error(fmt::format("{}: no Terraform configuration in this directory, or at {} within it",
                          old_directory.native(), first.native()));
}

}  // namespace tfgd::repository
