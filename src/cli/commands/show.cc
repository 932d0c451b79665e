#include <algorithm>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/commands/shared.h"
#include "comparison/comparison.h"
#include "report/show.h"
#include "report/stack_list.h"

namespace tfgd::cli {
namespace {

bool asks_about_one_run(const Settings& settings) {
  const explain::Narrowing& narrowing = settings.narrowing;
  return narrowing.phase || narrowing.step || !narrowing.focus.empty() || settings.shadow ||
         settings.timing ||
         (settings.format != report::Format::text && settings.format != report::Format::json);
}

Outcome show_run(const comparison::Attempt& attempt, const Settings& settings) {
  comparison::Runs runs(settings.raw);
  runs.add_all(*attempt.log);

  std::vector<explain::Explained> health(runs.all().size());
  for (const diff::CanonicalRun& run : runs.all()) {
    const bool is_shown = settings.format == report::Format::json || run.index() == *attempt.run;
    if (is_shown && !run.phases().empty()) health[run.index()] = explain::explain_run(run);
  }
  const report::ShowRequest request{runs.all(),         runs.all()[*attempt.run], std::move(health),
                                    settings.narrowing, settings.shadow,          settings.timing};
  const report::ReportOptions options = report_options(settings);
  if (options.format == report::Format::text) return {report::show_text(request, options.text)};
  if (options.format == report::Format::json) return {report::show_json(request)};
  const report::ChosenGraph graph = report::choose_graph(request);
  return {report::draw(report::picture_of(*graph.phase, graph.logged, options.picture),
                       options.format)};
}

/// The page of a check without rules, less its verdict.
std::string show_html(const Settings& settings) {
  report::ReportOptions options = report_options(settings);
  options.picture.has_verdict = false;
  report::Report report({&options, 1});
  const std::vector<comparison::Operand> operands = operands_of(settings);
  comparison::Estate estate = comparison::examine_estate(
      operands[0], {settings.stacks, settings.scenarios}, request_of(settings), report.observer());
  return report.write(estate)[0];
}

}  // namespace

Outcome run_show(const Settings& settings) {
  if (settings.format == report::Format::html) return {show_html(settings)};
  const std::vector<comparison::Operand> operands = operands_of(settings);
  const comparison::Operand& operand = operands[0];
  const comparison::StackChoice choice{settings.stacks, settings.scenarios};
  if (asks_about_one_run(settings) || settings.run) {
    return show_run(comparison::one_run_of(operand, choice), settings);
  }
  // The JSON of a file has every run, whichever is chosen.
  if (settings.format == report::Format::json && !operand.is_folder() && settings.stacks.empty() &&
      settings.scenarios.empty()) {
    return show_run(comparison::attempt_of(operand.log(), std::nullopt), settings);
  }

  std::vector<comparison::StackSide> first;  // Listed only once there is a second.
  std::vector<report::ListedRun> runs;
  const auto list = [&](const comparison::StackSide& stack) {
    std::ranges::move(report::list_runs(stack), std::back_inserter(runs));
  };
  comparison::for_each_stack(operand, choice, [&](const comparison::StackSide& stack) {
    if (first.empty()) return first.push_back(stack);
    if (runs.empty()) list(first[0]);
    list(stack);
  });
  if (runs.empty()) return show_run(comparison::one_run_of(first[0]), settings);
  return {settings.format == report::Format::json
              ? report::stack_list_json(runs, operand.passed_over())
              : report::stack_list_text(operand.path(), runs, operand.passed_over(),
                                        report_options(settings).text)};
}

}  // namespace tfgd::cli
