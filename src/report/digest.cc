#include "report/digest.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "base/sorted.h"
#include "report/text/layer_text.h"
#include "report/wording/estate_text.h"
#include "report/wording/phrases.h"
#include "report/wording/provider_text.h"
#include "report/wording/result_text.h"

namespace tfgd::report {
namespace {

using comparison::StackResult;

constexpr std::size_t kTitlesListed = 3;
constexpr std::size_t kStacksOfARemark = 4;

std::string title_of(const diff::CanonicalRun* run) {
  return run == nullptr || run->phases().empty() ? "" : run->run().title();
}

/// A rule has the gravest status that any scenario gives it.
void merge_rules(std::vector<RuleLine>& rules, std::vector<RuleLine> more) {
  rules.resize(std::max(rules.size(), more.size()));
  for (std::size_t at = 0; at < more.size(); ++at) {
    if (rules[at].status == check::RuleStatus::skipped ||
        more[at].status == check::RuleStatus::failed) {
      rules[at] = std::move(more[at]);
    }
  }
}

void add_scenario(StackDigest& digest, const comparison::ScenarioResult& scenario, Extent extent,
                  const std::string& directory) {
  const check::Result& result = scenario.result;
  if (digest.old_title.empty()) digest.old_title = title_of(result.old_run);
  if (digest.new_title.empty()) digest.new_title = title_of(result.new_run);
  for (Item& item : items_of(result, extent, directory)) {
    if (scenario.scenario) item.scenarios = {*scenario.scenario};
    digest.items.push_back(std::move(item));
  }
  digest.providers = set_either(digest.providers, as_set(provider_changes(result)));
  merge_rules(digest.rules, rules_of(result));
  digest.allowed = std::max(digest.allowed, result.allowed);
  digest.baselined = std::max(digest.baselined, result.baselined);
  for (const check::Note& note : result.notes) {
    // In an estate, the other runs are those of the other stacks.
    if (std::holds_alternative<check::note::SeveralRuns>(note)) continue;
    std::string remark = describe(note, result);
    if (std::ranges::count(digest.remarks, remark) == 0)
      digest.remarks.push_back(std::move(remark));
  }
}

std::string titles_of(const std::vector<StackDigest>& stacks, std::string StackDigest::*title) {
  std::vector<std::string> titles;
  for (const StackDigest& stack : stacks) {
    if (!(stack.*title).empty()) titles.push_back(stack.*title);
  }
  return list_of(as_set(std::move(titles)), kTitlesListed);
}

/// A remark that many stacks have is made once.
void add_remarks_of_stacks(Digest& digest) {
  std::vector<std::string> order;
  std::map<std::string, std::vector<std::string>> labels;
  for (const StackDigest& stack : digest.stacks) {
    for (const std::string& remark : stack.remarks) {
      if (!labels.contains(remark)) order.push_back(remark);
      labels[remark].push_back(stack.label);
    }
  }
  for (const std::string& remark : order) {
    const std::string stacks = list_of(labels[remark], kStacksOfARemark);
    digest.remarks.push_back(
        fmt::format("note: {}{}{}", stacks, stacks.empty() ? "" : ": ", remark));
  }
}

}  // namespace

std::string StackDigest::headline() const {
  return outcome + (outcome.empty() || coverage.empty() ? "" : "; ") + coverage;
}

std::vector<RuleLine> rules_of(const check::Result& result) {
  std::vector<RuleLine> rules;
  rules.reserve(result.rules.size());
  for (const check::RuleOutcome& rule : result.rules) {
    rules.push_back({rule.name, rule.status, why_skipped(rule, result)});
  }
  return rules;
}

std::vector<Item> Digest::items_of_no_stack() const {
  std::vector<Item> overall;
  if (stacks.size() == 1) return overall;
  std::ranges::copy_if(items, std::back_inserter(overall),
                       [](const Item& item) { return item.sightings.empty(); });
  return overall;
}

Digest digest_of(const check::Result& result) {
  const auto title = [](const diff::CanonicalRun* run) {
    return run == nullptr ? "" : fmt::format("{} {}", run->run().title(), run->run().command);
  };
  Digest digest{.verdict = result.verdict,
                .headline = headline_of(result),
                .old_title = title(result.old_run),
                .new_title = title(result.new_run),
                .new_path = result.new_run->log().path,
                .items = items_of(result),
                .rules = rules_of(result),
                .remarks = remarks_on(result),
                .providers = provider_changes(result)};
  for (const diff::PhaseDiff& phase : result.phases) {
    digest.phases.emplace_back(phase.kind(), summarize(phase));
  }
  return digest;
}

StackDigest digest_of(const StackResult& stack, Extent extent) {
  const bool counts = stack.standing != StackResult::Standing::empty;
  StackDigest digest{stack.label, stack.verdict, counts ? verdict_word(stack.verdict) : "-",
                     outcome_of(stack), coverage_of(stack)};
  digest.remarks = stack.notes;
  digest.source = stack.source;
  if (!stack.old_label.empty()) digest.remarks.push_back("compared with " + stack.old_label);
  for (const comparison::Obstacle& obstacle : stack.obstacles) {
    digest.remarks.push_back(describe(obstacle));
  }
  for (const comparison::ScenarioResult& scenario : stack.scenarios) {
    add_scenario(digest, scenario, extent, stack.directory);
  }
  if (stack.scenarios.size() > 1) merge_scenarios(digest.items);
  if (stack.standing == StackResult::Standing::missing) {
    digest.old_title = std::exchange(digest.new_title, "");
  }
  return digest;
}

std::vector<RuleLine> rules_of(const comparison::Estate& estate,
                               const std::vector<StackDigest>& stacks) {
  if (stacks.size() == 1 && !estate.overall) return stacks[0].rules;
  std::vector<RuleLine> rules;
  for (const check::RuleOutcome& rule : estate.rules) {
    const bool is_skipped = rule.status == check::RuleStatus::skipped;
    rules.push_back({rule.name, rule.status, is_skipped ? "it applies in no stack" : ""});
  }
  return rules;
}

Digest digest_of(const comparison::Estate& estate, std::vector<StackDigest> stacks, bool all) {
  Digest digest{estate.verdict,
                headline_of(estate),
                titles_of(stacks, &StackDigest::old_title),
                titles_of(stacks, &StackDigest::new_title),
                estate.old_path,
                estate.new_path,
                std::move(stacks)};
  std::ranges::stable_sort(digest.stacks, {}, [](const StackDigest& stack) {
    return std::pair(stack.verdict == check::Verdict::pass, stack.verdict != check::Verdict::fail);
  });

  std::size_t allowed = 0;
  std::size_t baselined = 0;
  const bool is_lone = digest.stacks.size() == 1;
  for (const StackDigest& stack : digest.stacks) {
    digest.providers = set_either(digest.providers, stack.providers);
    allowed += stack.allowed;
    baselined += stack.baselined;
    if (stack.verdict == check::Verdict::pass && !all && !is_lone) continue;
    for (Item item : stack.items) {
      if (!is_lone) item.sightings = {{stack.label, item.module}};
      digest.items.push_back(std::move(item));
    }
  }
  if (estate.overall) {
    StackDigest overall = digest_of(*estate.overall, {});
    std::ranges::move(overall.items, std::back_inserter(digest.items));
    allowed += overall.allowed;
    baselined += overall.baselined;
  }
  if (!is_lone) merge_stacks(digest.items);

  digest.rules = rules_of(estate, digest.stacks);
  digest.remarks = remarks_on_gate(estate.rules, allowed, baselined, estate.stale);
  add_remarks_of_stacks(digest);
  if (estate.passed_over > 0)
    digest.remarks.push_back("note: " + passed_over_text(estate.passed_over));
  return digest;
}

}  // namespace tfgd::report
