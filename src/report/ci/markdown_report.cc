#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "base/text.h"
#include "report/ci/ci_reports.h"
#include "report/wording/phrases.h"
#include "report/wording/result_text.h"

namespace tfgd::report {
namespace {

// In bytes, which are never fewer than characters. The rest is room for the closing lines.
constexpr std::size_t kStacksBudget = 25'000;
constexpr std::size_t kFindingsBudget = 50'000;
constexpr std::size_t kTotalBudget = 65'000;
constexpr std::size_t kLongestTitle = 200;
constexpr std::size_t kStacksListed = 20;
constexpr std::size_t kMostLines = 30;
constexpr std::size_t kProvidersListed = 10;

/// Enough backticks that the text cannot close them. Within code, Markdown links nothing,
/// mentions nobody and takes no HTML.
std::string fence_for(std::string_view text, std::size_t shortest) {
  std::size_t run = 0;
  for (const char letter : text) {
    run = letter == '`' ? run + 1 : 0;
    shortest = std::max(shortest, run + 1);
  }
  return std::string(shortest, '`');  // NOLINT(modernize-return-braced-init-list)
}

std::string code_span(std::string_view text) {
  const std::string fence = fence_for(text, 1);
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", text);
}

std::string code_block(std::string_view text) {
  return fmt::format("{0}text\n{1}\n{0}\n", fence_for(text, 3), text);
}

std::string markdown_of(const Item& item) {
  std::string text = item.text.headline;
  if (!item.sightings.empty()) text += "\n  in " + item.stacks(kStacksListed);
  for (const std::string& line : first_lines(item.lines(), kMostLines))
    text.append("\n  ").append(line);
  const std::string occasion = item.occasion();
  const std::string place = item.rule_place();
  return fmt::format("\n**{}** `{}`{}{}\n\n{}", name_of(item.severity), name_of(item.check),
                     occasion.empty() ? "" : " " + occasion,
                     place.empty() ? "" : ", " + code_span(place), code_block(text));
}

std::string title_of(const Heading& side) {
  const std::string title = joined({side.title, side.command}, " ");
  return code_span(title.size() > kLongestTitle ? before(title, " ") : title);
}

/// A bar ends a cell even within code, unless it is escaped.
std::string cell_of(std::string_view label) {
  std::string text;
  for (const char letter : label) text += letter == '|' ? "\\|" : std::string(1, letter);
  return text.empty() ? "" : code_span(text);
}

std::string table_of(std::span<const StackDigest> stacks) {
  if (stacks.empty()) return "";
  std::string table = "\n| Stack | Verdict | Findings | Coverage |\n|---|---|---|---|\n";
  for (std::size_t at = 0; at < stacks.size(); ++at) {
    const StackDigest& stack = stacks[at];
    const std::string row = fmt::format("| {0} | {1}{2}{1} | {3} | {4} |\n", cell_of(stack.label),
                                        stack.verdict == check::Verdict::pass ? "" : "**",
                                        stack.word, stack.outcome, stack.coverage);
    if (table.size() + row.size() > kStacksBudget) {
      return table + fmt::format("\n{} did not fit.\n", count_of(stacks.size() - at, "more stack"));
    }
    table += row;
  }
  return table;
}

}  // namespace

std::string markdown_report(const Digest& digest) {
  std::string text = fmt::format("## tfgraphdiff: {}\n\n", verdict_word(digest.verdict));
  if (!digest.old_side.title.empty()) text += title_of(digest.old_side) + " → ";
  if (!digest.new_side.title.empty()) text += title_of(digest.new_side) + ": ";
  text += digest.headline + "\n";
  if (!digest.providers.empty()) {
    text +=
        fmt::format("\nProviders: {}\n", code_span(list_of(digest.providers, kProvidersListed)));
  }
  text += table_of(digest.rows());

  std::uint64_t left_out = 0;
  const auto add_within = [&](std::size_t budget, const std::string& part) {
    const bool fits = text.size() + part.size() <= budget;
    if (fits) text += part;
    return fits;
  };
  for (const Item& item : digest.items) {
    if (!add_within(kFindingsBudget, markdown_of(item))) left_out += item.text.findings;
  }
  if (left_out > 0) {
    text += fmt::format("\n{} did not fit; `--format json` has them all.\n",
                        count_of(left_out, "more finding"));
  }

  std::string table = "\n| Phase | Changes |\n|---|---|\n";
  const auto& phases = digest.stacks.front().phases;
  for (const auto& [phase, changes] : phases) {
    table += fmt::format("| {} | {} |\n", name_of(phase), changes);
  }
  if (!phases.empty()) add_within(kTotalBudget, table);
  if (digest.remarks.empty()) return text;
  const std::string remarks =
      fmt::to_string(fmt::join(first_lines(digest.remarks, kMostLines), "\n"));
  if (!add_within(kTotalBudget, "\n" + code_block(remarks))) {
    text += fmt::format("\n{} did not fit.\n", count_of(digest.remarks.size(), "note"));
  }
  return text;
}

}  // namespace tfgd::report
