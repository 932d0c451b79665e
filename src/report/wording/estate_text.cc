#include "report/wording/estate_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>

#include "base/sorted.h"
#include "report/wording/phrases.h"
#include "report/wording/place_text.h"
#include "report/wording/result_text.h"

namespace tfgd::report {
namespace {

using comparison::Setback;
using comparison::StackResult;
using Standing = StackResult::Standing;

/// "5 orderings in plan", "5 in apply"
std::vector<std::string> orderings_by_phase(const comparison::Tally& tally) {
  std::vector<std::string> phases;
  for (const check::Coverage& phase : tally.coverage) {
    if (!model::is_gated(phase.phase)) continue;
    const std::string count =
        phases.empty() ? count_of(phase.orderings, "ordering") : std::to_string(phase.orderings);
    phases.push_back(fmt::format("{} in {}", count, name_of(phase.phase)));
  }
  return phases;
}

std::string inspection_text(const check::Inspection& inspection) {
  if (inspection.resources == 0) return "";
  return fmt::format("checked {} in {}", count_of(inspection.resources, "resource"),
                     list_of(inspection.phases));
}

std::string comparison_text(const comparison::Tally& tally) {
  std::vector<model::PhaseKind> kinds;
  std::uint64_t uncompared = 0;
  for (const check::Coverage& phase : tally.coverage) {
    kinds.push_back(phase.phase);
    if (model::is_gated(phase.phase)) uncompared += phase.uncompared;
  }
  const std::vector<std::string> phases = orderings_by_phase(tally);
  if (phases.empty()) return kinds.empty() ? "" : "compared only " + list_of(as_set(kinds));
  return joined({fmt::format("compared {}, with {}", count_of(tally.compared_resources, "resource"),
                             fmt::join(phases, " and ")),
                 uncompared > 0 ? count_of(uncompared, "ordering") + " could not be compared" : ""},
                "; ");
}

std::string lack_of(const StackResult& stack) {
  if (stack.verdict != check::Verdict::unknown) return "";
  const bool has_obstacle =
      std::ranges::any_of(stack.obstacles, &comparison::Obstacle::is_required);
  return has_obstacle || stack.grounds.shortfall == check::Shortfall::none
             ? "not all could be compared, see the note"
             : shortfall_text(stack.grounds);
}

std::string severities_text(const check::Grounds& grounds) {
  const std::size_t errors = grounds.errors;
  const std::size_t warnings = grounds.warnings;
  return joined({errors > 0 ? count_of(errors, "error") : "",
                 warnings > 0 ? count_of(warnings, "warning") : ""},
                ", ");
}

/// A stack that passes has only its row, so that names its checks.
std::string warnings_of(const StackResult& stack) {
  constexpr std::size_t kChecksNamed = 3;
  std::vector<std::string> names;
  for (const comparison::MergedFinding& one : stack.merged.findings) {
    if (one.finding->severity != check::Severity::warning) continue;
    const auto* failure = one.finding->as<check::VertexFailure>();
    const bool may_be_expected = failure != nullptr && failure->may_be_expected;
    names.emplace_back(may_be_expected ? "failure (may be expected)" : name_of(one.finding->check));
  }
  return names.empty() ? "not in focus" : list_of(as_set(std::move(names)), kChecksNamed);
}

std::string cause_of(const comparison::Obstacle& obstacle) {
  const Setback& setback = obstacle.setback;
  const std::string_view side = obstacle.log == check::LogRole::old_log ? "old" : "new";
  if (setback.kind == Setback::Kind::timed_out)
    return fmt::format("`{}` ran out of time on the {} side", setback.command, side);
  if (setback.kind == Setback::Kind::killed || setback.kind == Setback::Kind::crashed) {
    return joined({fmt::format("`{}` was killed or crashed on the {} side", setback.command, side),
                   setback.summary},
                  ": ");
  }
  if (setback.kind == Setback::Kind::not_captured && obstacle.log != check::LogRole::only_log) {
    return fmt::format("the {} side did not capture it{}", side,
                       obstacle.is_required ? "; --scenario chooses those to compare" : "");
  }
  if (setback.kind == Setback::Kind::unmendable)
    return fmt::format("the {} side fails on an invented value: {}", side, describe(setback));
  if (setback.kind != Setback::Kind::failed) return describe(setback);
  return joined(
      {fmt::format("`{}` fails on the {} side", setback.command, side), describe(setback)}, ": ");
}

}  // namespace

std::string describe(const Setback& setback) {
  using Kind = Setback::Kind;
  switch (setback.kind) {
    case Kind::failed:
    case Kind::unmendable:
      if (!setback.place) break;
      return fmt::format("{} ({})", setback.summary, place_text(*setback.place));
    case Kind::lacks_variables:
      return "no value is given for " + list_of(setback.names);
    case Kind::lacks_backend:
      return "the backend lacks " + list_of(setback.names);
    case Kind::killed:
    case Kind::crashed:
      return setback.summary.empty() ? "it was killed, or crashed" : setback.summary;
    case Kind::timed_out:
    case Kind::unreadable:
      break;
    case Kind::no_graph:
      return std::string(model::kNoGraph);
    case Kind::empty_state:
      return "the state is empty";
    case Kind::encrypted_state:
      return "the state is encrypted";
    case Kind::not_tried:
      return "it was not tried";
    case Kind::not_captured:
      return "it was not captured";
  }
  return setback.summary;
}

std::string headline_of(const comparison::Tally& tally) {
  const std::string counts = severities_text(tally.grounds);
  return joined({shortfall_text(tally.grounds), counts.empty() ? "no errors or warnings" : counts,
                 comparison_text(tally), inspection_text(tally.inspection),
                 tally.grounds.differs ? "the runs differ" : ""},
                "; ");
}

std::string headline_of(const comparison::Estate& estate) {
  const auto having = [&](auto value, auto member, std::string_view words) {
    const auto count = std::ranges::count(estate.stacks, value, member);
    return count == 0 ? "" : fmt::format("{} {}", count, words);
  };
  const StackResult& first = estate.stacks.front();
  const bool is_one = estate.stacks.size() == 1;
  const std::string stacks = joined(
      {estate.is_mock ? "mock" : "", is_one ? "" : count_of(estate.stacks.size(), "stack"),
       is_one ? lack_of(first) : having(check::Verdict::fail, &StackResult::verdict, "failed"),
       is_one ? "" : having(check::Verdict::unknown, &StackResult::verdict, "unknown"),
       having(Standing::empty, &StackResult::standing, "without resources"),
       having(Standing::unaffected, &StackResult::standing, "unaffected")},
      ", ");
  constexpr auto kShortfalls =
      word_list("", "no stack has a resource to compare", "every rule was skipped");
  comparison::Tally total = estate.total();
  total.grounds.differs = is_one && first.grounds.differs;
  return joined({stacks, std::string(kShortfalls.at(static_cast<std::size_t>(estate.shortfall))),
                 headline_of(total)},
                "; ");
}

std::string word_of(const StackResult& stack) {
  const bool counts = stack.standing != Standing::empty && stack.standing != Standing::unaffected;
  return counts ? verdict_word(stack.verdict) : "-";
}

std::string outcome_of(const StackResult& stack) {
  constexpr auto kStandings = word_list("", "missing", "added", "no resources", "unaffected");
  std::string counts = severities_text(stack.grounds);
  if (stack.verdict == check::Verdict::pass && stack.grounds.warnings > 0) {
    counts += ": " + warnings_of(stack);
  }
  if (stack.verdict == check::Verdict::fail && counts.empty()) counts = "the runs differ";
  return joined({std::string(kStandings.at(static_cast<std::size_t>(stack.standing))),
                 lack_of(stack), counts},
                "; ");
}

std::string coverage_of(const StackResult& stack) {
  const std::vector<std::string> phases = orderings_by_phase(stack);
  if (phases.empty()) return inspection_text(stack.inspection);
  return fmt::format("{}, {}", count_of(stack.compared_resources, "resource"),
                     fmt::join(phases, ", "));
}

std::vector<std::string> notes_on(const StackResult& stack, bool is_only) {
  std::vector<std::string> notes;
  // The heading of two lone logs has their paths.
  const bool is_plain = is_only && stack.scenarios.size() == 1 && !stack.scenarios[0].scenario;
  if (!stack.old_label.empty() && !is_plain) notes.push_back("compared with " + stack.old_label);
  for (const comparison::Obstacle& obstacle : stack.obstacles) notes.push_back(describe(obstacle));
  for (const comparison::StackNote& note : stack.notes) notes.push_back(describe(note));
  return notes;
}

std::string describe(const comparison::Obstacle& obstacle) {
  if (!obstacle.scenario) return cause_of(obstacle);
  return fmt::format("scenario {} was not compared: {}", name_of(*obstacle.scenario),
                     cause_of(obstacle));
}

std::string why_not_captured(const comparison::Obstacle& obstacle) {
  const Setback& setback = obstacle.setback;
  std::string cause = describe(setback);
  if (setback.kind == Setback::Kind::timed_out) cause = setback.command + " timed out";
  if (setback.kind == Setback::Kind::failed)
    cause = fmt::format("{} failed: {}", setback.command, cause);
  if (!obstacle.scenario) return "not captured: " + cause;
  return fmt::format("{} was not captured: {}", name_of(*obstacle.scenario), cause);
}

std::string passed_over_text(std::size_t files) {
  return fmt::format("passed over {} without a plan, an apply or a snapshot",
                     count_of(files, "file"));
}

}  // namespace tfgd::report
