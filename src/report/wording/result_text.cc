#include "report/wording/result_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <span>
#include <string_view>
#include <variant>

#include "base/text.h"
#include "report/wording/finding_text.h"
#include "report/wording/phrases.h"

namespace tfgd::report {
namespace {

namespace note = check::note;

constexpr std::size_t kStaleListed = 10;

struct NoteWriter {
  const check::Result& result;

  std::string operator()(const note::SeveralRuns& note) const {
    const diff::CanonicalRun& run = result.run(note.log);
    return fmt::format("the {} holds {} runs; this is run {}", name_of(note.log),
                       run.log().runs.size(), run.index() + 1);
  }
  std::string operator()(const note::NoVersion& note) const {
    return fmt::format("the {} has no version banner; its lines are those of {}", name_of(note.log),
                       result.run(note.log).run().title());
  }
  std::string operator()(const note::NewerVersion& note) const {
    return result.run(note.log).run().title() +
           " is newer than any known release, and is read as the newest";
  }
  std::string operator()(const note::Damaged& note) const {
    return fmt::format("the {} has {}, which `tfgraphdiff show` lists", name_of(note.log),
                       count_of(result.run(note.log).log().damage.size(), "damaged place"));
  }
  std::string operator()(const note::OldFault& note) const {
    check::Result old_alone;
    old_alone.new_run = result.old_run;
    return "in the old run, " + describe(note.finding, old_alone).message;
  }
  std::string operator()(const note::UnnamedTargets& /*unused*/) const {
    return "both runs are targeted, but one log does not say at what";
  }
  std::string operator()(const note::UnknownOldPlan& /*unused*/) const {
    return "the new plan destroys or replaces resources, and the old log does not say what its "
           "plan did (that takes a whole plan of 0.12 or later)";
  }
  std::string operator()(const note::Rivals& note) const {
    constexpr auto kFlags = word_list("--old-run", "--new-run", "--run");
    return fmt::format(
        "in the {}, runs {} and {} order the same resources differently. If one is a retry, choose "
        "the run with {}; if they are two stacks, plan them with -chdir, or give each its own log",
        name_of(note.log), note.runs.back() + 1, result.run(note.log).index() + 1,
        kFlags.at(static_cast<std::size_t>(note.log)));
  }
  std::string operator()(const note::DeadPlan& note) const {
    return fmt::format(
        "run {} stops before it has a plan graph. If run {} is its retry, choose that with --run; "
        "if they are two stacks, plan them with -chdir, or give each its own log",
        note.run + 1, result.new_run->index() + 1);
  }
  std::string operator()(const note::PackUnchecked& /*unused*/) const {
    return "the packs were not checked: they need a plan's references, which a lean snapshot and "
           "the apply of a saved plan lack";
  }
  std::string operator()(const note::MockAgainstReal& note) const {
    return fmt::format("only the {} is of a mock plan, so other resources may exist in it",
                       name_of(note.log));
  }
  std::string operator()(const note::PhaseNotShared& note) const {
    return fmt::format("{} is not a phase of both runs", name_of(note.phase));
  }
  std::string operator()(const note::StepNotShown& note) const {
    return fmt::format("none of the graphs shown has the step {}", printable(note.step));
  }
  std::string operator()(const note::Focused& note) const {
    return note.matches_anything ? "differences outside --focus are not shown"
                                 : "--focus matches no vertex";
  }
  std::string operator()(const note::Hidden& note) const {
    return count_of(note.findings, "finding") + " outside --phase or --focus";
  }
};

std::map<std::string_view, std::vector<std::string_view>> versions_of(
    const diff::CanonicalRun& run) {
  std::map<std::string_view, std::vector<std::string_view>> versions;
  for (const auto& [type, version] : run.run().providers) versions[type].emplace_back(version);
  return versions;
}

}  // namespace

std::string verdict_word(check::Verdict verdict) {
  constexpr auto kVerdicts = word_list("PASS", "FAIL", "UNKNOWN");
  return std::string(kVerdicts.at(static_cast<std::size_t>(verdict)));
}

std::string shortfall_text(const check::Grounds& grounds) {
  switch (grounds.shortfall) {
    case check::Shortfall::none:
      return "";
    case check::Shortfall::required_phase:
      return list_of(grounds.missing) + (grounds.is_diff ? " could not be compared, as required"
                                                         : " is required, but not in the log");
    case check::Shortfall::no_gated_phase:
      return "none of plan, apply and destroy could be compared";
    case check::Shortfall::nothing_shared:
      return "no resource exists in both runs";
    case check::Shortfall::both_stop_short:
      return "both runs stop before they have built all their graphs";
    case check::Shortfall::nothing_inspected:
      return "the log has no resource in a plan, apply or destroy graph";
    case check::Shortfall::every_rule_skipped:
      return "every rule was skipped";
    case check::Shortfall::runs_disagree:
      return "runs without a label order the same resources differently";
    case check::Shortfall::dead_plan:
      return "an earlier plan without a label died, and may be another stack";
  }
  return "";
}

std::string describe(const check::Note& note, const check::Result& result) {
  return std::visit(NoteWriter{result}, note);
}

std::string describe(const check::StaleEntry& entry) {
  return fmt::format("{}: {}{}", entry.place,
                     entry.kind == check::StaleEntry::Kind::allowance ? "allow " : "",
                     fmt::join(entry.parts, " "));
}

std::string why_skipped(const check::RuleOutcome& rule, const check::Result& result) {
  if (rule.status != check::RuleStatus::skipped) return "";
  switch (rule.reason) {
    case check::SkipReason::other_release:
      return "it is not for " + result.new_run->run().title();
    case check::SkipReason::unmatched:
      return printable(rule.pattern) + " matches nothing";
    case check::SkipReason::switched_off:
      return printable(rule.pattern) + " is switched off";
    case check::SkipReason::no_phase:
      return "the log has no phase for it";
    case check::SkipReason::no_phase_with_names:
      return "no phase has all that it names";
    case check::SkipReason::no_pair:
      return "nothing joins its ends";
    case check::SkipReason::other_stack:
      return "it is for another stack";
    case check::SkipReason::names_elsewhere:
      return "what it names is not here";
  }
  return "";
}

std::vector<std::string> remarks_on_gate(const std::vector<check::RuleOutcome>& rules,
                                         std::size_t allowed, std::size_t baselined,
                                         const std::vector<check::StaleEntry>& stale) {
  const auto count = [&](check::RuleStatus status) {
    return std::ranges::count_if(rules, [&](const check::RuleOutcome& rule) {
      return rule.status == status && !rule.is_silent();
    });
  };
  std::vector<std::string> remarks;
  if (!std::ranges::all_of(rules, &check::RuleOutcome::is_silent)) {
    remarks.push_back(
        fmt::format("rules: {} passed, {} failed, {} skipped", count(check::RuleStatus::passed),
                    count(check::RuleStatus::failed), count(check::RuleStatus::skipped)));
  }
  if (allowed > 0) remarks.push_back(count_of(allowed, "finding") + " allowed by the rules");
  if (baselined > 0)
    remarks.push_back(count_of(baselined, "finding") + " suppressed by the baseline");
  const std::size_t listed = std::min(stale.size(), kStaleListed);
  for (const check::StaleEntry& entry : std::span(stale).first(listed))
    remarks.push_back("stale entry, " + describe(entry));
  if (listed < stale.size()) {
    remarks.push_back(
        fmt::format("{} more stale entries; --format json lists them", stale.size() - listed));
  }
  return remarks;
}

std::vector<std::string> unpaired_phases(const check::Result& result) {
  std::vector<std::string> lines;
  if (!result.only_old.empty()) lines.push_back("only in old: " + list_of(result.only_old));
  if (!result.only_new.empty()) lines.push_back("only in new: " + list_of(result.only_new));
  return lines;
}

std::vector<std::string> remarks_on(const check::Result& result) {
  std::vector<std::string> remarks =
      remarks_on_gate(result.rules, result.allowed, result.baselined, result.stale);
  std::ranges::move(unpaired_phases(result), std::back_inserter(remarks));
  for (const check::Note& note : result.notes) remarks.push_back("note: " + describe(note, result));
  return remarks;
}

std::vector<std::string> provider_changes(const check::Result& result) {
  if (result.old_run == nullptr) return {};
  const auto after = versions_of(*result.new_run);
  std::vector<std::string> changes;
  for (const auto& [type, before] : versions_of(*result.old_run)) {
    const auto now = after.find(type);
    if (now == after.end() || now->second == before) continue;
    changes.push_back(printable(fmt::format("{} {} to {}", type, fmt::join(before, " and "),
                                            fmt::join(now->second, " and "))));
  }
  return changes;
}

}  // namespace tfgd::report
