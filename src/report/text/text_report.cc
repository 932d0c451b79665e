#include "report/text/text_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/sorted.h"
#include "report/digest.h"
#include "report/text/layer_text.h"
#include "report/wording/graph_text.h"
#include "report/wording/phrases.h"
#include "report/wording/result_text.h"

namespace tfgd::report {
namespace {

constexpr std::size_t kItemsOfOneCheck = 15;
/// Past this many items, all causes but the first are given in brief, to fit one screen.
constexpr std::size_t kItemsInFull = 3;
constexpr std::size_t kUnexplainedOfOneCheck = 5;
constexpr std::size_t kStacksOfAnItem = 8;
constexpr std::size_t kDetailLines = 12;

std::string paint(const TextWriter& out, check::Verdict verdict, std::string_view word) {
  constexpr std::array kInks{Ink::green, Ink::red, Ink::yellow};
  return out.paint(kInks.at(static_cast<std::size_t>(verdict)), word);
}

void print_heading(TextWriter& out, const Digest& digest) {
  std::vector<std::vector<std::string>> rows;
  const auto add = [&](std::string_view label, const Heading& side) {
    if (side.title.empty() && side.path.empty()) return;
    rows.push_back({std::string(label), side.title, side.command, side.path});
    if (side.command.empty()) rows.back().erase(rows.back().begin() + 2);
  };
  add("old", digest.old_side);
  // Only a log that is examined alone has a path and no old side.
  add(rows.empty() && !digest.new_side.path.empty() ? "log" : "new", digest.new_side);
  const StackDigest& first = digest.stacks.front();
  if (digest.rows().empty() && first.new_side.path.empty() && !first.label.empty()) {
    rows.push_back({"stack", first.label});
  }
  out.table(rows);
  if (!digest.providers.empty()) {
    out.line("provider{}  {}", digest.providers.size() == 1 ? "" : "s", out.fit(digest.providers));
  }
  out.gap();
  out.line("{}  {}", out.paint(Ink::bold, paint(out, digest.verdict, verdict_word(digest.verdict))),
           digest.headline);
}

/// What an item shows under its headline.
std::vector<std::string> lines_of(const TextWriter& out, const Item& item, bool in_brief) {
  if (in_brief && !item.text.cause.empty()) {
    const std::uint64_t count = item.text.findings;
    return {item.text.details.front() + (count == 1 ? "" : "; " + count_of(count, "finding"))};
  }
  std::vector<std::string> lines = first_lines(item.text.details, out.limit(kDetailLines));
  lines.insert(lines.end(), item.text.examples.begin(), item.text.examples.end());
  return lines;
}

void print_item_heading(TextWriter& out, const Item& item) {
  const auto spaced = [](const std::string& text) { return text.empty() ? "" : "  " + text; };
  out.gap();
  out.line("{}  {}{}{}", out.paint(item.severity), out.paint(Ink::bold, name_of(item.check)),
           spaced(item.occasion()), spaced(item.rule_place()));
  if (!item.sightings.empty()) out.line("  in {}", item.stacks(out.limit(kStacksOfAnItem)));
}

/// Of one check, severity and rule. Those with little to say share a heading.
void print_alike(TextWriter& out, std::span<const Item> alike, const Item* last_in_full) {
  std::size_t more = 0;
  std::size_t shown = 0;
  std::size_t unexplained = 0;
  const Item* heading = nullptr;  // Under which the next may stand too.
  for (const Item& item : alike) {
    more += item.left_out;
    if (shown == out.limit(kItemsOfOneCheck) ||
        (item.text.cause.empty() && unexplained++ >= out.limit(kUnexplainedOfOneCheck))) {
      ++more;
      continue;
    }
    ++shown;
    const std::vector<std::string> lines = lines_of(out, item, &item > last_in_full);
    const bool is_short = lines.size() <= (item.text.cause.empty() ? 0 : 1);
    if (!is_short || heading == nullptr || heading->occasion() != item.occasion() ||
        heading->sightings != item.sightings) {
      print_item_heading(out, item);
    }
    heading = is_short ? &item : nullptr;
    out.line("  {}", item.text.headline);
    for (const std::string& line : lines) out.line("    {}", line);
  }
  if (more == 0) return;
  out.line("  {}", out.paint(Ink::faint, fmt::format("... {} more {}; --all lists them", more,
                                                     name_of(alike[0].check))));
}

void print_items(TextWriter& out, std::span<const Item> items) {
  if (items.empty()) return;
  const Item* last_in_full =
      items.size() <= out.limit(kItemsInFull) ? &items.back() : &items.front();
  while (!items.empty()) {
    const auto is_alike = [&](const Item& item) {
      return item.check == items[0].check && item.severity == items[0].severity &&
             item.rule_place() == items[0].rule_place();
    };
    const auto alike = items.first(std::ranges::find_if_not(items, is_alike) - items.begin());
    print_alike(out, alike, last_in_full);
    items = items.subspan(alike.size());
  }
}

void print_stacks(TextWriter& out, std::span<const StackDigest> stacks) {
  const bool has_outcomes =
      std::ranges::any_of(stacks, [](const StackDigest& stack) { return !stack.outcome.empty(); });
  std::vector<std::vector<std::string>> rows;
  for (const StackDigest& stack : stacks) {
    rows.push_back({paint(out, stack.verdict, stack.word), stack.label, stack.coverage});
    if (has_outcomes) rows.back().push_back(stack.outcome);
  }
  out.gap();
  out.table(rows, "  ");
}

void print_phase(TextWriter& out, const diff::PhaseDiff& phase, bool steps_in_detail) {
  const NameTable& names = phase.new_phase->run().shared();
  out.gap();
  out.line("{}", out.paint(Ink::bold, name_of(phase.kind())));
  print_ordering(out, phase.ordering, names);
  print_graph_changes(out, phase);
  print_steps(out, phase, steps_in_detail);
  print_evals(out, phase.evals, names);

  std::map<std::string, std::vector<std::string>> layers_by_reason;
  for (const diff::NotComparable& lacked : phase.not_comparable)
    layers_by_reason[explain(lacked)].emplace_back(name_of(lacked.layer));
  for (const auto& [reason, layers] : layers_by_reason) {
    out.line("  {} {}: {}", list_of(layers), out.paint(Ink::yellow, "not comparable"), reason);
  }
  if (!phase.differs() && phase.compares(diff::Layer::graph)) {
    out.line("  no differences{}", phase.not_comparable.empty() ? "" : " in the other layers");
  }
}

void print_phases(TextWriter& out, const check::Result& result,
                  const explain::Narrowing& narrowing) {
  const bool has_gated =
      std::ranges::any_of(result.phases, model::is_gated, &diff::PhaseDiff::kind);
  // A later phase that has the first changed ordering too mostly repeats the earlier one.
  const auto traced = std::ranges::find_if(result.findings, [](const check::Finding& finding) {
    return finding.as<check::OrderingChange>() != nullptr &&
           finding.severity > check::Severity::info;
  });
  const auto is_repeat = [&](const diff::PhaseDiff& phase) {
    return traced != result.findings.end() && narrowing.shows_all() &&
           phase.kind() > traced->phases.front() && set_has(traced->phases, phase.kind());
  };
  std::vector<std::vector<std::string>> summaries;
  for (const diff::PhaseDiff& phase : result.phases) {
    const bool is_chief =
        model::is_gated(phase.kind()) || (!has_gated && &phase == &result.phases.back());
    const bool has_news = phase.differs() || !phase.not_comparable.empty();
    if (has_news && ((is_chief && !is_repeat(phase)) || out.shows_all())) {
      print_phase(out, phase, out.shows_all() || narrowing.step);
    } else {
      summaries.push_back({std::string(name_of(phase.kind())), summarize(phase)});
    }
  }
  out.gap();
  out.table(summaries);
}

void print_rules(TextWriter& out, const std::vector<RuleLine>& rules) {
  std::vector<std::vector<std::string>> rows;
  rows.reserve(rules.size());
  for (const auto& [name, status, reason] : rules) {
    rows.push_back({std::string(name_of(status)),
                    reason.empty() ? name : fmt::format("{}: {}", name, reason)});
  }
  out.gap();
  out.table(rows);
}

class TextReport final : public Writer {
 public:
  explicit TextReport(ReportOptions options)
      : options_(std::move(options)), digester_(extent_of(options_.text), options_.text.all) {}

  [[nodiscard]] View view() const override {
    return options_.text.all ? View::listed : View::narrowed;
  }

  void add(const comparison::StackResult& stack, bool is_only) override {
    digester_.add(stack, is_only);
    if (!is_only) {
      hint_ = "--stack NAME shows all about one stack";
      return;
    }
    const bool is_asked = options_.text.all || !options_.picture.narrowing.shows_all();
    const check::Result* telling = telling_result(stack);
    TextWriter out(options_.text);
    for (const comparison::ScenarioResult& scenario : stack.scenarios) {
      const check::Result& result = scenario.result;
      if (!options_.text.all && std::ranges::any_of(result.phases, &diff::PhaseDiff::differs)) {
        hint_ = "--all shows every change; --phase, --step and --focus show one part";
      }
      // Whoever only asked whether a change is safe has no use for the transformers.
      const bool is_unneeded =
          &result != telling || (scenario.scenario && stack.verdict == check::Verdict::pass);
      if (result.phases.empty() || (is_unneeded && !is_asked)) continue;
      out.gap();
      if (scenario.scenario) {
        out.line("{}",
                 out.paint(Ink::bold, fmt::format("scenario {}", name_of(*scenario.scenario))));
      }
      print_phases(out, result, options_.picture.narrowing);
    }
    layers_ = std::move(out).take();
    if (!layers_.empty()) layers_.pop_back();
  }

  std::string finish(const comparison::Estate& estate) override {
    const Digest digest = digester_.finish(estate);
    TextWriter out(options_.text);
    print_heading(out, digest);
    print_stacks(out, digest.rows());
    print_items(out, digest.items);
    out.gap();
    if (!layers_.empty()) out.line("{}", layers_);
    if (options_.text.all) print_rules(out, digest.rules);
    out.gap();
    for (const std::string& remark : digest.remarks) out.line("{}", remark);
    if (!hint_.empty()) out.line("{}", out.paint(Ink::faint, hint_));
    return std::move(out).take();
  }

 private:
  ReportOptions options_;
  Digester digester_;
  std::string layers_;  ///< Without the last line feed.
  std::string_view hint_;
};

}  // namespace

Extent extent_of(TextOptions options) {
  return options.all ? Extent{kEveryItem, Listing::every_finding} : Extent{kItemsOfOneCheck};
}

std::unique_ptr<Writer> text_writer(const ReportOptions& options) {
  return std::make_unique<TextReport>(options);
}

void print_findings(TextWriter& out, const explain::Explained& result) {
  comparison::ScenarioResult only{.result = result};
  print_items(
      out, items_of(comparison::merge_scenarios({&only, 1}), extent_of({.all = out.shows_all()})));
}

}  // namespace tfgd::report
