#pragma once

// From the operands of a command to the stacks that are to be planned, and where their files are.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "repository/git_base.h"

namespace tfgd::repository {

/// A stack's files, on one side.
struct Configuration {
  Path directory;  ///< Absolute, and free of links.
  const FileView* files = nullptr;
};

struct FoundStack {
  std::string label;  ///< The operand, without needless dots and slashes.
  Path directory;     ///< Where the operand leads.
  /// A side lacks one if the change adds or removes the stack.
  std::optional<Configuration> old_side;
  std::optional<Configuration> new_side;
  /// Its configuration files that git neither tracks nor ignores. A base has them too, though they
  /// are likely to be part of the change.
  std::vector<std::string> untracked;
};

struct FoundStacks {
  std::vector<FoundStack> stacks;    ///< In the order given, each once.
  std::vector<std::string> skipped;  ///< Operands without a configuration on either side.
};

// Each of these throws if an operand does not exist, or if none is a stack.

/// Both sides are the working tree.
FoundStacks find_stacks(std::span<const std::string> operands);
/// The old side is a commit. `base` must outlive the result.
FoundStacks find_stacks(std::span<const std::string> operands, GitBase& base);
/// The old side of a single stack is `old_directory`, or else that is another checkout: `old/dns`
/// or `old/stacks/dns` stands for `stacks/dns`.
FoundStacks find_stacks(std::span<const std::string> operands, const Path& old_directory);

}  // namespace tfgd::repository
