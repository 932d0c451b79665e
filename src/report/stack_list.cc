#include "report/stack_list.h"

#include <set>
#include <utility>

#include "check/examine.h"
#include "comparison/runs.h"
#include "report/json/json_parts.h"
#include "report/wording/estate_text.h"
#include "report/wording/finding_text.h"
#include "report/wording/phrases.h"

namespace tfgd::report {
namespace {

void describe_run(const model::Log& log, std::size_t index, ListedRun& listed) {
  const model::Run& run = log.runs[index];
  listed.title = run.title();
  listed.command = run.command;
  listed.run = index + 1;
  for (const model::Phase& phase : run.phases) listed.phases.push_back(phase.kind);
  comparison::Runs runs(false);
  const check::Result health = check::inspect_run(runs.add(log, index, {.stands_for_log = true}));
  for (const check::Finding& finding : health.findings) {
    listed.faults.push_back(describe(finding, health).message);
  }
}

}  // namespace

std::vector<ListedRun> list_runs(const comparison::StackSide& stack) {
  std::vector<ListedRun> runs;
  for (const comparison::Attempt& attempt : stack.attempts) {
    ListedRun& listed = runs.emplace_back(ListedRun{stack.title()});
    if (attempt.scenario) listed.scenario = name_of(*attempt.scenario);
    if (attempt.log) listed.file = attempt.log->path;
    if (attempt.run) {
      describe_run(*attempt.log, *attempt.run, listed);
    } else {
      listed.faults.push_back(describe(
          attempt.setback.value_or(comparison::Setback{comparison::Setback::Kind::no_graph})));
    }
  }
  return runs;
}

std::string stack_list_text(const std::string& path, const std::vector<ListedRun>& runs,
                            std::size_t passed_over, TextOptions options) {
  TextWriter out(options);
  std::set<std::string_view> stacks;
  std::vector<std::vector<std::string>> rows;
  for (const ListedRun& run : runs) {
    stacks.insert(run.stack);
    const bool is_numbered = run.file == path && run.run != 0;
    rows.push_back({run.stack, run.title, run.scenario.empty() ? run.command : run.scenario,
                    run.run == 0 ? "no graph" : list_of(run.phases),
                    is_numbered ? fmt::format("run {}", run.run) : run.file});
  }
  out.line("{}  {}", out.paint(Ink::bold, path), count_of(stacks.size(), "stack"));
  out.table(rows, "  ");
  out.gap();
  for (const ListedRun& run : runs) {
    for (const std::string& fault : run.faults) {
      out.line("{}: {}", out.paint(Ink::yellow, run.stack), fault);
    }
  }
  if (passed_over > 0) out.line("note: {}", passed_over_text(passed_over));
  out.line("{}", out.paint(Ink::faint, "--stack NAME shows all about one stack"));
  return std::move(out).take();
}

std::string stack_list_json(const std::vector<ListedRun>& runs, std::size_t passed_over) {
  Json report{{"format", kReportFormat}, {"passed_over", passed_over}};
  for (const ListedRun& run : runs) {
    Json& object = report["stacks"].emplace_back(
        Json{{"stack", run.stack}, {"phases", json_of(run.phases)}, {"faults", run.faults}});
    if (!run.scenario.empty()) object["scenario"] = run.scenario;
    if (!run.file.empty()) object["file"] = run.file;
    if (run.run != 0) {
      object.update({{"run", run.run}, {"release", run.title}, {"command", run.command}});
    }
  }
  return json_text(report);
}

}  // namespace tfgd::report
