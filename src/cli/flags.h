#pragma once

// Every command and flag, once. The parser, the help, the man page and the shell completions are
// all made from these tables.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/enum_names.h"
#include "cli/commands/commands.h"
#include "report/formats.h"

namespace tfgd::cli {

enum class Command : std::uint8_t {
  diff,
  show,
  check,
  rules,
  snapshot,
  why,
  timeline,
  stacks,
  upgrade,
  capture,
  bisect
};
constexpr auto words_for(Command /*unused*/) {
  return word_list("diff", "show", "check", "rules", "snapshot", "why", "timeline", "stacks",
                   "upgrade", "capture", "bisect");
}

/// Its operands are directories, and not logs.
constexpr bool takes_directories(Command command) {
  return command >= Command::stacks;
}

enum class ColorChoice : std::uint8_t { automatic, always, never };
constexpr auto words_for(ColorChoice /*unused*/) {
  return word_list("auto", "always", "never");
}

enum class Generated : std::uint8_t { man, bash, zsh };
constexpr auto words_for(Generated /*unused*/) {
  return word_list("man", "bash", "zsh");
}

struct CommandInfo {
  Command command;
  Outcome (*run)(const Settings&);
  std::string_view operands;
  std::size_t least_operands;
  std::size_t most_operands;
  std::string_view summary;
  std::vector<report::Format> formats;

  /// "tfgraphdiff show LOG". The diff is the command with no name.
  [[nodiscard]] std::string usage() const;
};

struct Flag {
  std::string_view name;
  std::string_view value;  ///< Its placeholder; empty for a switch.
  std::string_view help;
  std::vector<Command> commands;  ///< Empty for all.
  std::span<const std::string_view> choices;
  bool repeats = false;
  std::string_view letter;

  [[nodiscard]] bool applies_to(Command command) const;
};

struct Example {
  std::string_view purpose;
  std::string_view command;
};

const std::vector<CommandInfo>& all_commands();
const CommandInfo& info_of(Command command);
const std::vector<Flag>& all_flags();
const std::vector<Example>& all_examples();

inline constexpr auto kExitStatuses =
    word_list("No finding at or above --fail-on.", "There is one.",
              "Could not judge: bad usage, unreadable input, or nothing to compare.");

}  // namespace tfgd::cli
