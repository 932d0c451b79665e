#include <span>
#include <utility>
#include <vector>

#include "check/ordering_findings.h"
#include "cli/commands/shared.h"
#include "report/timeline_report.h"

namespace tfgd::cli {
namespace {

comparison::StackSide side_of(const comparison::Operand& operand, const Settings& settings) {
  comparison::Attempt attempt = comparison::one_run_of(operand, {settings.stacks});
  attempt.scenario.reset();  // Whatever was planned, it is compared.
  return {attempt.log->runs[*attempt.run].stack_name, "", {attempt}};
}

}  // namespace

Outcome run_timeline(const Settings& settings) {
  const comparison::Request request = request_of(settings);
  const std::vector<comparison::Operand> operands = operands_of(settings);
  const comparison::StackSide first = side_of(operands[0], settings);
  const auto scope =
      settings.stacks.empty() ? comparison::Scope::one_stack : comparison::Scope::some_stacks;
  std::vector<comparison::StackResult> stacks;  // They own what the results point at.
  std::vector<check::Result> results;
  check::ExitStatus worst = check::ExitStatus::clean;
  for (const comparison::Operand& operand : std::span(operands).subspan(1)) {
    stacks.push_back(comparison::judge_stack({first, side_of(operand, settings)}, request, scope));
    comparison::ScenarioResult& judged = stacks.back().scenarios.at(0);
    if (worst != check::ExitStatus::findings && judged.status != check::ExitStatus::clean)
      worst = judged.status;
    explain::narrow(judged.result, settings.narrowing);
    check::list_every_pair(judged.result, 0);  // Each may come and go by itself.
    results.push_back(std::move(judged.result));
  }
  const explain::Timeline timeline = explain::make_timeline(results);
  return {settings.format == report::Format::json
              ? report::timeline_json(timeline)
              : report::timeline_text(timeline, report_options(settings).text),
          worst};
}

}  // namespace tfgd::cli
