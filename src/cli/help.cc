#include "cli/help.h"

#include <fmt/format.h>

#include <string_view>
#include <utility>
#include <vector>

#include "base/lists.h"
#include "model/log.h"
#include "report/text/text_writer.h"

namespace tfgd::cli {
namespace {

constexpr std::string_view kPurpose =
    "diff the dependency graphs in two Terraform or OpenTofu logs";
constexpr std::string_view kInputs =
    "A log may be compressed, pasted, prefixed by a CI system or JSON; - is standard input.";
constexpr std::string_view kFinding =
    "A DIR is a stack, or is searched for stacks; without one, the current directory is.";
constexpr std::string_view kPlanning =
    "Each is planned in a private copy, and nothing is applied. Options after -- go to\n"
    "Terraform's init and plan.";

std::vector<std::string_view> choices_for(const Flag& flag, const CommandInfo& info) {
  if (flag.name != "format") return {flag.choices.begin(), flag.choices.end()};
  return mapped(info.formats, name_of<report::Format>);
}

std::string roff(std::string_view text) {
  std::string result;
  for (const char letter : text)
    result += letter == '-' ? std::string_view("\\-") : std::string_view(&letter, 1);
  return result;
}

std::string man_entry(const Flag& flag) {
  std::string text = ".TP\n";
  if (!flag.letter.empty()) text += fmt::format(R"(\fB\-{}\fR, )", flag.letter);
  text += fmt::format("\\fB\\-\\-{}\\fR \\fI{}\\fR\n{}.\n", roff(flag.name), flag.value,
                      roff(flag.help));
  if (!flag.choices.empty())
    text += roff(fmt::format("One of: {}.\n", fmt::join(flag.choices, ", ")));
  if (flag.repeats) text += "May be repeated.\n";
  std::vector<std::string_view> commands;
  for (const CommandInfo& info : all_commands()) {
    if (!flag.commands.empty() && flag.applies_to(info.command))
      commands.push_back(name_of(info.command));
  }
  if (!commands.empty()) text += fmt::format("For: {}.\n", fmt::join(commands, ", "));
  return text;
}

}  // namespace

std::string version_text() {
  return "tfgraphdiff " TFGRAPHDIFF_VERSION "\n";
}

std::string help_text(Command command) {
  const CommandInfo& own = info_of(command);
  const bool is_whole = command == Command::diff;
  report::TextWriter out({});
  if (is_whole) out.line("tfgraphdiff: {}\n", kPurpose);
  std::vector<std::vector<std::string>> rows;
  for (const CommandInfo& info : all_commands()) {
    if (is_whole || info.command == command)
      rows.push_back({info.usage(), std::string(info.summary)});
  }
  out.line("Usage:");
  out.table(rows, "  ");
  out.line("\n{}", takes_directories(command) ? kFinding : kInputs);
  if (takes_directories(command) && command != Command::stacks) out.line("{}", kPlanning);
  out.line("\nOptions:");

  rows.clear();
  for (const Flag& flag : all_flags()) {
    if (!is_whole && !flag.applies_to(command)) continue;
    const std::string letter = flag.letter.empty() ? "" : fmt::format("-{}, ", flag.letter);
    const std::string owner = flag.applies_to(command) || flag.commands.size() > 1
                                  ? ""
                                  : fmt::format("{}: ", name_of(flag.commands[0]));
    rows.push_back(
        {fmt::format("{}--{} {}", letter, flag.name, flag.value),
         fmt::format("{}{}{}", owner, flag.help, flag.repeats ? "; may be repeated" : "")});
    if (!flag.choices.empty())
      rows.push_back({"", fmt::format("  {}", fmt::join(choices_for(flag, own), " "))});
  }
  out.table(rows, "  ");

  out.line("\nExit status:");
  for (std::size_t status = 0; status < kExitStatuses.size(); ++status)
    out.line("  {}  {}", status, kExitStatuses.at(status));
  out.line("\nExamples:");
  for (const auto& [purpose, example] : all_examples()) out.line("  # {}\n  {}", purpose, example);
  return std::move(out).take();
}

std::string man_page() {
  std::string text = fmt::format(
      ".TH TFGRAPHDIFF 1 \"\" \"tfgraphdiff {}\"\n.SH NAME\ntfgraphdiff \\- {}\n.SH SYNOPSIS\n",
      TFGRAPHDIFF_VERSION, kPurpose);
  for (const CommandInfo& info : all_commands())
    text += fmt::format(".TP\n.B {}\n{}.\n", roff(info.usage()), info.summary);
  text += fmt::format(
      ".SH DESCRIPTION\nReads the graphs that Terraform 0.7 and later and OpenTofu write to their "
      "TRACE logs, and reports "
      "which resources no longer wait for which, with the nodes, edges, transformer steps and eval "
      "sequences that "
      "explain it.\n.PP\n{}\nIf you have no log, {}.\n.PP\n{}\n{}\n.SH OPTIONS\n",
      roff(kInputs), model::kHowToCapture, roff(kFinding), roff(kPlanning));
  for (const Flag& flag : all_flags()) text += man_entry(flag);
  text += ".SH EXIT STATUS\n";
  for (std::size_t status = 0; status < kExitStatuses.size(); ++status) {
    text += fmt::format(".TP\n.B {}\n{}\n", status, roff(kExitStatuses.at(status)));
  }
  text += ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nUnless empty, turns colour off.\n.SH EXAMPLES\n";
  for (const auto& [purpose, example] : all_examples())
    text += fmt::format(".TP\n{}:\n.B {}\n", purpose, roff(example));
  return text;
}

}  // namespace tfgd::cli
