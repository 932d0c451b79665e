#include "report/digest.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <variant>

#include "base/error.h"
#include "base/lists.h"
#include "base/sorted.h"
#include "comparison/operand.h"
#include "report/text/layer_text.h"
#include "report/wording/estate_text.h"
#include "report/wording/phrases.h"
#include "report/wording/result_text.h"

namespace tfgd::report {
namespace {

using comparison::StackResult;

constexpr std::size_t kTitlesListed = 3;
constexpr std::size_t kStacksOfARemark = 4;

void take_heading(Heading& heading, const diff::CanonicalRun* run, bool is_captured) {
  if (!heading.title.empty() || run == nullptr || run->phases().empty()) return;
  heading.title = run->run().title();
  if (!is_captured) heading = {heading.title, run->run().command, run->log().path};
}

/// A rule has the gravest status that any scenario gives it.
void merge_rules(std::vector<RuleLine>& rules, const check::Result& result) {
  rules.resize(std::max(rules.size(), result.rules.size()));
  for (std::size_t at = 0; at < result.rules.size(); ++at) {
    const check::RuleOutcome& rule = result.rules[at];
    if (rule.is_silent()) continue;
    if (rules[at].status == check::RuleStatus::skipped || rule.status == check::RuleStatus::failed)
      rules[at] = {rule.name, rule.status, why_skipped(rule, result)};
  }
}

void add_scenario(StackDigest& digest, const comparison::ScenarioResult& scenario) {
  const check::Result& result = scenario.result;
  take_heading(digest.old_side, result.old_run, scenario.scenario.has_value());
  take_heading(digest.new_side, result.new_run, scenario.scenario.has_value());
  digest.providers = set_either(digest.providers, as_set(provider_changes(result)));
  merge_rules(digest.rules, result);
  digest.allowed = std::max(digest.allowed, result.allowed);
  digest.baselined = std::max(digest.baselined, result.baselined);
  for (const check::Note& note : result.notes) {
    // The other runs are then those of the other stacks or scenarios.
    const bool has_others = result.is_one_of_many || scenario.scenario;
    if (has_others && std::holds_alternative<check::note::SeveralRuns>(note)) continue;
    std::string text = describe(note, result);
    if (std::ranges::count(digest.notes, text) == 0) digest.notes.push_back(std::move(text));
  }
}

StackDigest digest_of(const StackResult& stack, Extent extent, bool is_only) {
  StackDigest digest{stack.label, stack.verdict, word_of(stack), outcome_of(stack),
                     coverage_of(stack)};
  digest.items = items_of(stack.merged, extent);
  digest.source = stack.source;
  digest.notes = notes_on(stack, is_only);
  for (const comparison::ScenarioResult& scenario : stack.scenarios) add_scenario(digest, scenario);
  std::erase_if(digest.rules, [](const RuleLine& rule) { return rule.name.empty(); });
  if (stack.standing == StackResult::Standing::missing) std::swap(digest.old_side, digest.new_side);

  const check::Result* shown = is_only ? telling_result(stack) : nullptr;
  if (shown == nullptr) return digest;
  for (const diff::PhaseDiff& phase : shown->phases) {
    digest.phases.emplace_back(phase.kind(), summarize(phase));
  }
  if (stack.scenarios.size() == 1) digest.unpaired = unpaired_phases(*shown);
  return digest;
}

Heading heading_of(const std::vector<StackDigest>& stacks, Heading StackDigest::*side,
                   const std::string& operand) {
  if (stacks.size() == 1 && !(stacks[0].*side).path.empty()) return stacks[0].*side;
  std::vector<std::string> titles;
  for (const StackDigest& stack : stacks) {
    if (!(stack.*side).title.empty()) titles.push_back((stack.*side).title);
  }
  return {list_of(as_set(std::move(titles)), kTitlesListed), "", operand};
}

std::vector<RuleLine> rules_of(const comparison::Estate& estate) {
  std::vector<RuleLine> rules;
  for (const check::RuleOutcome& rule : estate.rules) {
    if (rule.is_silent()) continue;
    const bool is_skipped = rule.status == check::RuleStatus::skipped;
    rules.push_back({rule.name, rule.status, is_skipped ? "it applies in no stack" : ""});
  }
  return rules;
}

/// A note that many stacks have is made once.
void add_notes_of_stacks(Digest& digest) {
  std::vector<std::string> order;
  std::map<std::string, std::vector<std::string>> labels;
  for (const StackDigest& stack : digest.stacks) {
    append(digest.remarks, stack.unpaired);
    for (const std::string& note : stack.notes) {
      if (!labels.contains(note)) order.push_back(note);
      labels[note].push_back(stack.label);
    }
  }
  for (const std::string& note : order) {
    const std::string stacks = digest.rows().empty() ? "" : list_of(labels[note], kStacksOfARemark);
    digest.remarks.push_back(fmt::format("note: {}{}{}", stacks, stacks.empty() ? "" : ": ", note));
  }
}

}  // namespace

std::string StackDigest::headline() const {
  return joined({outcome, coverage}, "; ");
}

const StackDigest& Digester::add(const StackResult& stack, bool is_only) {
  return stacks_[stack.id] = digest_of(stack, extent_, is_only);
}

Digest Digester::finish(const comparison::Estate& estate) const {
  Digest digest{estate.verdict, headline_of(estate)};
  for (const StackResult& stack : estate.stacks) digest.stacks.push_back(stacks_.at(stack.id));
  std::ranges::stable_sort(digest.stacks, {}, [](const StackDigest& stack) {
    return std::pair(stack.verdict == check::Verdict::pass, stack.verdict != check::Verdict::fail);
  });
  digest.old_side = heading_of(digest.stacks, &StackDigest::old_side, estate.old_path);
  digest.new_side = heading_of(digest.stacks, &StackDigest::new_side, estate.new_path);

  const bool is_one = digest.stacks.size() == 1;
  const auto take = [&](const StackDigest& stack, bool is_listed, bool is_named) {
    digest.providers = set_either(digest.providers, stack.providers);
    digest.allowed += stack.allowed;
    digest.baselined += stack.baselined;
    for (Item item : std::span(stack.items).first(is_listed ? stack.items.size() : 0)) {
      if (is_named) item.sightings = {{stack.label, item.likeness.module}};
      digest.items.push_back(std::move(item));
    }
  };
  for (const StackDigest& stack : digest.stacks) {
    take(stack, is_one || lists_passes_ || stack.verdict != check::Verdict::pass, !is_one);
  }
  if (estate.overall) {
    const StackDigest overall = digest_of(*estate.overall, {}, false);
    take(overall, true, false);
    digest.overall = overall.items;
  }
  if (!is_one) merge_stacks(digest.items);

  digest.rules = is_one && !estate.overall ? digest.stacks[0].rules : rules_of(estate);
  digest.remarks = remarks_on_gate(estate.rules, digest.allowed, digest.baselined, estate.stale);
  add_notes_of_stacks(digest);
  if (estate.passed_over > 0)
    digest.remarks.push_back("note: " + passed_over_text(estate.passed_over));
  return digest;
}

const check::Result* telling_result(const StackResult& stack) {
  const check::Result* best = nullptr;
  const auto merit = [&](const check::Result& result) {
    return std::tuple(result.old_run != nullptr,
                      !stack.merged.findings.empty() && stack.merged.findings[0].result == &result,
                      std::ranges::any_of(result.phases, &diff::PhaseDiff::differs));
  };
  for (const comparison::ScenarioResult& scenario : stack.scenarios) {
    const check::Result& result = scenario.result;
    if (result.new_run->phases().empty()) continue;
    if (best == nullptr || merit(result) > merit(*best)) best = &result;
  }
  return best;
}

void refuse_several(const comparison::Estate& estate, std::string_view option) {
  throw Error(fmt::format("{} shows one stack, and there are {}; choose one with --stack", option,
                          comparison::list_stacks(mapped(estate.stacks, &StackResult::label))));
}

}  // namespace tfgd::report
