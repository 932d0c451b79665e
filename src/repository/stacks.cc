#include "repository/stacks.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <set>

#include "base/error.h"
#include "repository/config/module.h"

namespace tfgd::repository {
namespace {

namespace fs = std::filesystem;

Path tidied(const Path& path) {
  const Path normal = path.lexically_normal();
  return normal.has_filename() || !normal.has_relative_path() ? normal : normal.parent_path();
}

Path resolved(const Path& path) {
  return tidied(fs::weakly_canonical(fs::absolute(path)));
}

std::optional<Configuration> configuration_in(const Path& path) {
  static const FileView as_they_are;
  const Path directory = resolved(path);
  if (std::ranges::none_of(as_they_are.names_in(directory), is_configuration_file)) {
    return std::nullopt;
  }
  return Configuration{directory, &as_they_are};
}

FoundStacks find_with(std::span<const std::string> operands,
                      const std::function<std::optional<Configuration>(const Path&)>& old_side_of) {
  FoundStacks found;
  std::set<Path> seen;
  for (const std::string& operand : operands) {
    if (operand.empty()) throw Error("the name of a directory is empty");
    FoundStack stack{.label = tidied(operand),
                     .directory = resolved(operand),
                     .old_side = old_side_of(tidied(operand)),
                     .new_side = configuration_in(operand)};
    if (!seen.insert(stack.directory).second) continue;
    if (stack.old_side || stack.new_side) {
      found.stacks.push_back(std::move(stack));
    } else if (fs::exists(operand)) {
      found.skipped.push_back(stack.label);
    } else {
      throw Error(fmt::format("{}: no such directory", operand));
    }
  }
  if (found.stacks.empty()) {
    throw Error(fmt::format("{}: no Terraform configuration in {}; name the root modules",
                            operands.front(),
                            operands.size() == 1 ? "this directory" : "it or the others"));
  }
  return found;
}

/// `path` without its first parts. Empty if it has no more.
Path without_first(std::size_t count, const Path& path) {
  Path rest;
  for (const Path& part : path.relative_path()) {
    if (count > 0) {
      --count;
    } else {
      rest /= part;
    }
  }
  return rest;
}

std::optional<Configuration> twin_under(const Path& checkout, const Path& operand,
                                        std::size_t dropped) {
  const Path rest = without_first(dropped, operand);
  if (rest.empty() || *rest.begin() == "..") return std::nullopt;
  return configuration_in(checkout / rest);
}

bool is_stack_itself(const Path& old_directory, std::span<const std::string> operands) {
  if (operands.size() > 1 || !configuration_in(old_directory)) return false;
  // A checkout's top may be a module too, and a stack may have a module of its own name.
  return resolved(old_directory).filename() == resolved(operands[0]).filename() ||
         !twin_under(old_directory, tidied(operands[0]), 0);
}

}  // namespace

FoundStacks find_stacks(std::span<const std::string> operands) {
  return find_with(operands, configuration_in);
}

FoundStacks find_stacks(std::span<const std::string> operands, GitBase& base) {
  FoundStacks found = find_with(operands, [&](const Path& operand) -> std::optional<Configuration> {
    const Path directory = resolved(operand);
    if (std::ranges::none_of(base.add(directory), is_configuration_file)) return std::nullopt;
    return Configuration{directory, &base.files()};
  });
  for (FoundStack& stack : found.stacks) {
    if (!stack.old_side || !stack.new_side) continue;
    stack.untracked = base.untracked_in(stack.directory);
    std::erase_if(stack.untracked, [](const Path& file) {
      return !is_configuration_file(file.filename().native());
    });
  }
  return found;
}

FoundStacks find_stacks(std::span<const std::string> operands, const Path& old_directory) {
  if (!fs::is_directory(old_directory)) {
    throw Error(fmt::format("{}: no such directory", old_directory.native()));
  }
  if (is_stack_itself(old_directory, operands)) {
    return find_with(operands,
                     [&](const Path& /*operand*/) { return configuration_in(old_directory); });
  }
  // One rule serves all the operands, so that a new stack is not paired with a namesake.
  const auto is_long_enough = [&](std::size_t dropped) {
    return std::ranges::any_of(operands, [&](const std::string& operand) {
      return !without_first(dropped, tidied(operand)).empty();
    });
  };
  for (std::size_t dropped = 0; is_long_enough(dropped); ++dropped) {
    const auto twin = [&](const Path& operand) {
      return twin_under(old_directory, tidied(operand), dropped);
    };
    if (std::ranges::any_of(operands,
                            [&](const Path& operand) { return twin(operand).has_value(); })) {
      return find_with(operands, twin);
    }
  }
  throw Error(fmt::format("{}: no Terraform configuration in this directory, or at {} within it",
                          old_directory.native(), operands.front()));
}

}  // namespace tfgd::repository
