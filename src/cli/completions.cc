#include <fmt/format.h>

#include "cli/help.h"

namespace tfgd::cli {
namespace {

/// All commands that are typed by name.
std::span<const std::string_view> command_words() {
  return std::span(kNames<Command>).subspan(1);
}

bool takes_a_path(const Flag& flag) {
  return flag.value == "FILE" || flag.value == "DIR" || flag.value == "BINARY";
}

std::string zsh_spec(const Flag& flag) {
  const std::string spec = fmt::format("'{}--{}{}[{}]", flag.repeats ? "*" : "", flag.name,
                                       flag.value.empty() ? "" : "=", flag.help);
  if (takes_a_path(flag)) return spec + ":file:_files'";
  if (!flag.choices.empty())
    return spec + fmt::format(":{}:({})'", flag.value, fmt::join(flag.choices, " "));
  return spec + (flag.value.empty() ? "'" : fmt::format(":{}: '", flag.value));
}

}  // namespace

std::string bash_completions() {
  std::string values;
  for (const Flag& flag : all_flags()) {
    if (flag.value.empty()) continue;
    const std::string_view action =
        takes_a_path(flag) ? "return" : "compopt +o default 2>/dev/null";
    values += fmt::format("    --{}) words='{}'; {} ;;\n", flag.name, fmt::join(flag.choices, " "),
                          action);
  }
  std::string flags;
  for (const CommandInfo& info : all_commands()) {
    std::string names;
    for (const Flag& flag : all_flags()) {
      if (flag.applies_to(info.command))
        names += fmt::format("{}--{}", names.empty() ? "" : " ", flag.name);
    }
    const bool is_default = info.command == Command::diff;
    flags.insert(0, fmt::format("        {}) words='{}' ;;\n",
                                is_default ? "*" : name_of(info.command), names));
  }
  return fmt::format(R"sh(# shellcheck shell=bash
_tfgraphdiff() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words='' files=()
  case ${{COMP_WORDS[COMP_CWORD - 1]}} in
{}    *)
      if [[ $word == -* ]]; then
        case ${{COMP_WORDS[1]}} in
{}        esac
      elif ((COMP_CWORD == 1)); then
        words='{}'
        compopt -o filenames 2>/dev/null
        mapfile -t files < <(compgen -f -- "$word")
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
  COMPREPLY+=("${{files[@]}}")
}}
complete -o default -F _tfgraphdiff tfgraphdiff
)sh",
                     values, flags, fmt::join(command_words(), " "));
}

std::string zsh_completions() {
  std::string cases;
  for (const CommandInfo& info : all_commands()) {
    std::string specs;
    for (const Flag& flag : all_flags()) {
      if (flag.applies_to(info.command)) specs += fmt::format("\n      {}", zsh_spec(flag));
    }
    const bool is_default = info.command == Command::diff;
    cases.insert(0, fmt::format("  {})\n    flags=({}\n    ) ;;\n",
                                is_default ? "*" : name_of(info.command), specs));
  }
  return fmt::format(R"sh(#compdef tfgraphdiff

local -a flags
case $words[2] in
{}esac
_arguments $flags \
  '1: : _alternative "commands:command:({})" "files:log:_files"' \
  '*:log:_files'
)sh",
                     cases, fmt::join(command_words(), " "));
}

}  // namespace tfgd::cli
