#include "cli/flags.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "check/rules/packs.h"
#include "check/verdict.h"
#include "model/stack_name.h"

namespace tfgd::cli {

std::string CommandInfo::usage() const {
  if (command == Command::diff) return fmt::format("tfgraphdiff {}", operands);
  return fmt::format("tfgraphdiff {} {}", name_of(command), operands);
}

bool Flag::applies_to(Command command) const {
  const auto lists = [&](Command one) { return std::ranges::count(commands, one) > 0; };
  // These two end in a diff, of logs that have one run each.
  const bool is_inherited = (command == Command::upgrade || command == Command::bisect) &&
                            lists(Command::diff) && !name.ends_with("-run") && name != "generate";
  return commands.empty() || lists(command) || is_inherited;
}

const std::vector<CommandInfo>& all_commands() {
  using enum report::Format;
  static const std::vector diff_formats{text,  json, markdown, junit, github,
                                        sarif, dot,  mermaid,  html};
  static const std::vector<CommandInfo> commands{
      {Command::diff, run_diff, "OLD NEW", 2, 2, "Compare two logs or snapshots", diff_formats},
      {Command::show,
       run_show,
       "LOG",
       1,
       1,
       "Say what a log holds, or print one graph",
       {text, json, dot, mermaid, html}},
      {Command::check,
       run_check,
       "LOG [--rules FILE]",
       1,
       1,
       "Find faults in one log, or check rules",
       {text, json, markdown, junit, github, sarif}},
      {Command::rules, run_rules, "LOG", 1, 1, "Print rules that pin the ordering", {text}},
      {Command::snapshot,
       run_snapshot,
       "LOG --output FILE",
       1,
       1,
       "Write a small file that stands for the log",
       {text, json}},
      {Command::why,
       run_why,
       "LOG NAME [NAME]",
       2,
       3,
       "Explain a resource, or why it waits for another",
       {text, json}},
      {Command::timeline,
       run_timeline,
       "LOG LOG LOG...",
       3,
       std::numeric_limits<std::size_t>::max(),
       "Say in which version each change came",
       {text, json}},
      {Command::stacks,
       run_stacks,
       "[DIR...]",
       0,
       std::numeric_limits<std::size_t>::max(),
       "List the stacks, and which a change affects",
       {text, json}},
      {Command::upgrade, run_upgrade, "[DIR...] [-- OPTION...]", 0,
       std::numeric_limits<std::size_t>::max(),
       "Plan stacks with two releases or commits, and compare", diff_formats},
      {Command::capture,
       run_capture,
       "[DIR...] --output FOLDER",
       0,
       std::numeric_limits<std::size_t>::max(),
       "Plan stacks, and write their snapshots",
       {text}},
      {Command::bisect, run_bisect, "DIR BINARY BINARY...", 3,
       std::numeric_limits<std::size_t>::max(), "Find the first release that breaks a stack",
       diff_formats},
  };
  return commands;
}

const CommandInfo& info_of(Command command) {
  return all_commands().at(static_cast<std::size_t>(command));
}

const std::vector<Flag>& all_flags() {
  using enum Command;
  constexpr bool kRepeats = true;
  static const std::vector<Flag> flags{
      {"rules", "FILE", "Check the rules in this file", {diff, check, timeline}, {}, kRepeats},
      {"pack",
       "NAME",
       "Check these built-in rules, for known races",
       {diff, check, rules, timeline},
       kNames<check::Pack>,
       kRepeats},
      {"baseline", "FILE", "Suppress the findings in this file", {diff, check}},
      {"write-baseline", "FILE", "Accept the findings, and record them here", {diff, check}},
      {"fail-on",
       "LEVEL",
       "What makes the exit status 1",
       {diff, check, timeline},
       kNames<check::FailOn>},
      {"require-phase",
       "PHASE",
       "Exit 2 unless this phase was compared",
       {diff, check, timeline},
       kNames<model::PhaseKind>,
       kRepeats},
      {"stack",
       "GLOB",
       "Take only the stacks with these labels",
       {diff, show, check, rules, snapshot, why, timeline, stacks, capture},
       {},
       kRepeats},
      {"old-run", "N", "Use this run of the old log", {diff}},
      {"new-run", "N", "Use this run of the new log", {diff}},
      {"run", "N", "Use this run of the log", {show, check, rules, snapshot, why}},
      {"phase",
       "PHASE",
       "Show only this phase",
       {diff, show, why, timeline},
       kNames<model::PhaseKind>},
      {"step", "NAME", "Show only this transformer step", {diff, show}},
      {"focus", "GLOB", "Show only what touches these names", {diff, show}, {}, kRepeats},
      {"depth", "N", "Draw this many edges around a change or focus (default 1)", {diff, show}},
      {"all", "", "Leave nothing out", {diff, show, check, why, timeline, stacks}},
      {"raw", "", "Show names as they were logged", {diff, show, check, why}},
      {"shadow", "", "Show how a 0.7 or 0.8 shadow differs from the real walk", {show}},
      {"timing", "", "Show the slowest steps and vertices, and the critical path", {show}},
      {"lean",
       "",
       "Keep only what the verdict needs, in a form that git can merge",
       {snapshot, capture}},
      {"anonymize", "", "Replace the names and keys that users chose", {snapshot}},
      {"salt", "TEXT", "The secret from which replacements are derived", {snapshot}},
      {"old",
       "RELEASE",
       "Plan the old side with this binary or version (default its pin)",
       {upgrade}},
      {"new", "RELEASE", "Plan the new side with this", {upgrade}},
      {"base", "GIT_REF", "Take the old side from where HEAD left this ref", {stacks, upgrade}},
      {"old-dir", "DIR", "Take the old side from this directory", {upgrade}},
      {"with", "RELEASE", "Plan with this binary or version (default its pin)", {capture}},
      {"mock",
       "",
       "Invent the providers' values: no credentials, state or cloud",
       {stacks, upgrade, capture, bisect}},
      {"config",
       "FILE",
       "Read the settings here (default .tfgraphdiff.yaml)",
       {stacks, upgrade, capture, bisect}},
      {"scenario",
       "NAME",
       "Take only this scenario",
       {diff, show, check, why, capture},
       kNames<model::Scenario>,
       kRepeats},
      {"jobs",
       "N",
       "Plan this many sides at once (default one a core, up to 4)",
       {upgrade, capture}},
      {"timeout",
       "SECONDS",
       "Stop a Terraform command after this long",
       {upgrade, capture, bisect}},
      {"keep-logs", "DIR", "Keep the logs here; they hold secrets", {upgrade, capture, bisect}},
      {"format", "FORMAT", "Write in this format", {}, kNames<report::Format>},
      {"output", "FILE", "Write to this file, atomically", {}, {}, false, "o"},
      {"also", "FORMAT=FILE", "Write this report too", {diff, check}, {}, kRepeats},
      {"color", "WHEN", "Colour text; auto honours NO_COLOR", {}, kNames<ColorChoice>},
      {"max-unpacked", "MIB", "Let compressed input grow to this size (default 4096)"},
      {"generate", "KIND", "Print the man page or shell completions", {diff}, kNames<Generated>},
      {"help", "", "Print help", {}, {}, false, "h"},
      {"version", "", "Print the version"},
  };
  return flags;
}

const std::vector<Example>& all_examples() {
  static const std::vector<Example> examples{
      {"Check a pull request", "tfgraphdiff upgrade --base origin/main"},
      {"Check every stack before an upgrade", "tfgraphdiff upgrade --old terraform --new tofu"},
      {"The same with no credentials, state or cloud", "tfgraphdiff upgrade --new tofu --mock"},
      {"Capture a log with each version",
       "TF_LOG=TRACE TF_GRAPH_TRACE=1 TF_LOG_PATH=new.log terraform plan"},
      {"See what the upgrade changed", "tfgraphdiff old.log new.log"},
      {"See what one transformer does differently",
       "tfgraphdiff old.log new.log --phase apply --step ReferenceTransformer"},
      {"Pin the ordering, and gate on it",
       "tfgraphdiff rules old.log -o rules.yaml && tfgraphdiff check new.log --rules rules.yaml"},
      {"Ask why a resource is replaced, read late, or taken in by -target",
       "tfgraphdiff why new.log aws_instance.web"},
      {"Ask why one resource waits for another",
       "tfgraphdiff why new.log aws_instance.web aws_vpc.main"},
  };
  return examples;
}

}  // namespace tfgd::cli
