#include "report/wording/estate_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/sorted.h"
#include "report/wording/phrases.h"
#include "report/wording/result_text.h"

namespace tfgd::report {
namespace {

using comparison::Setback;
using comparison::StackResult;
using Standing = StackResult::Standing;

std::string joined(std::vector<std::string> parts, std::string_view separator) {
  std::erase(parts, "");
  return fmt::to_string(fmt::join(parts, separator));
}

std::string severities_text(std::size_t errors, std::size_t warnings) {
  return joined({errors > 0 ? count_of(errors, "error") : "",
                 warnings > 0 ? count_of(warnings, "warning") : ""},
                ", ");
}

/// A stack that passes has only its row, so that names its checks.
std::string warnings_of(const StackResult& stack) {
  constexpr std::size_t kChecksNamed = 3;
  std::vector<std::string> names;
  for (const comparison::ScenarioResult& scenario : stack.scenarios) {
    for (const check::Finding& finding : scenario.result.findings) {
      if (finding.severity != check::Severity::warning) continue;
      const auto* failure = finding.as<check::VertexFailure>();
      const bool may_be_expected = failure != nullptr && failure->may_be_expected;
      names.emplace_back(may_be_expected ? "failure (may be expected)" : name_of(finding.check));
    }
  }
  return names.empty() ? "not in focus" : list_of(as_set(std::move(names)), kChecksNamed);
}

std::string cause_of(const comparison::Obstacle& obstacle) {
  const Setback& setback = obstacle.setback;
  const std::string_view side = obstacle.log == check::LogRole::old_log ? "old" : "new";
  if (setback.kind == Setback::Kind::timed_out)
    return fmt::format("`{}` ran out of time on the {} side", setback.command, side);
  if (setback.kind == Setback::Kind::killed) {
    return joined({fmt::format("`{}` was killed or crashed on the {} side", setback.command, side),
                   setback.summary},
                  ": ");
  }
  if (setback.kind == Setback::Kind::not_captured && obstacle.log != check::LogRole::only_log) {
    return fmt::format("the {} side did not capture it{}", side,
                       obstacle.is_required ? "; --scenario chooses those to compare" : "");
  }
  if (setback.kind != Setback::Kind::failed) return describe(setback);
  return joined(
      {fmt::format("`{}` fails on the {} side", setback.command, side), describe(setback)}, ": ");
}

}  // namespace

std::string describe(const Setback& setback) {
  using Kind = Setback::Kind;
  switch (setback.kind) {
    case Kind::failed:
      if (setback.file.empty()) break;
      return fmt::format("{} ({}:{})", setback.summary, setback.file, setback.line);
    case Kind::killed:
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

std::string headline_of(const comparison::Estate& estate) {
  const auto having = [&](auto value, auto member, std::string_view words) {
    const auto count = std::ranges::count(estate.stacks, value, member);
    return count == 0 ? "" : fmt::format("{} {}", count, words);
  };
  StackResult total;
  if (estate.overall) total.errors = estate.overall->errors;
  if (estate.overall) total.warnings = estate.overall->warnings;
  for (const StackResult& stack : estate.stacks) {
    total.errors += stack.errors;
    total.warnings += stack.warnings;
    total.compared_resources += stack.compared_resources;
    comparison::add_coverage(total.coverage, stack.coverage);
  }
  constexpr auto kShortfalls =
      word_list("", "no stack has a resource to compare", "every rule was skipped");
  const std::string coverage = coverage_of(total);
  const std::string counts = severities_text(total.errors, total.warnings);
  return joined({joined({count_of(estate.stacks.size(), "stack"),
                         having(check::Verdict::fail, &StackResult::verdict, "failed"),
                         having(check::Verdict::unknown, &StackResult::verdict, "unknown"),
                         having(Standing::empty, &StackResult::standing, "without resources")},
                        ", "),
                 std::string(kShortfalls.at(static_cast<std::size_t>(estate.shortfall))),
                 counts.empty() ? "no errors or warnings" : counts,
                 coverage.empty() ? "" : "compared " + coverage},
                "; ");
}

std::string outcome_of(const StackResult& stack) {
  constexpr auto kStandings = word_list("", "missing", "added", "no resources");
  std::vector<std::string> parts{
      std::string(kStandings.at(static_cast<std::size_t>(stack.standing)))};
  if (stack.verdict == check::Verdict::unknown) {
    const auto is_unknown = [](const comparison::ScenarioResult& scenario) {
      return scenario.result.verdict == check::Verdict::unknown;
    };
    const auto unknown = std::ranges::find_if(stack.scenarios, is_unknown);
    parts.push_back(unknown == stack.scenarios.end() ? "see the note"
                                                     : shortfall_text(unknown->result));
  }
  parts.push_back(severities_text(stack.errors, stack.warnings));
  if (stack.verdict == check::Verdict::pass && stack.warnings > 0) {
    parts.back() += ": " + warnings_of(stack);
  }
  if (stack.verdict == check::Verdict::fail && stack.errors + stack.warnings == 0) {
    parts.emplace_back("the runs differ");
  }
  return joined(std::move(parts), "; ");
}

std::string coverage_of(const StackResult& stack) {
  std::vector<std::string> phases;
  for (const check::Coverage& phase : stack.coverage) {
    if (!model::is_gated(phase.phase)) continue;
    const std::string count =
        phases.empty() ? count_of(phase.orderings, "ordering") : std::to_string(phase.orderings);
    phases.push_back(fmt::format("{} in {}", count, name_of(phase.phase)));
  }
  if (phases.empty()) return "";
  return fmt::format("{}, {}", count_of(stack.compared_resources, "resource"),
                     fmt::join(phases, ", "));
}

std::string describe(const comparison::Obstacle& obstacle) {
  if (!obstacle.scenario) return cause_of(obstacle);
  return fmt::format("scenario {} was not compared: {}", name_of(*obstacle.scenario),
                     cause_of(obstacle));
}

std::string passed_over_text(std::size_t files) {
  return fmt::format("passed over {} without a plan, an apply or a snapshot",
                     count_of(files, "file"));
}

}  // namespace tfgd::report
