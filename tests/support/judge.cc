#include "support/judge.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "base/error.h"
#include "check/finding_key.h"
#include "check/rules/rule_file.h"
#include "comparison/comparison.h"
#include "comparison/snapshot.h"
#include "diff/eval_diff.h"
#include "graph/sorting.h"
#include "report/rule_file.h"
#include "report/wording/finding_text.h"
#include "report/wording/result_text.h"
#include "source/load.h"
#include "support/bytes.h"

namespace tfgd::test {
namespace {

model::Log read(std::string_view text) {
  model::Log log = source::load_log(test::unpacked(text));
  log.path = "log";
  return log;
}

std::string spell(const check::FindingKey& key) {
  std::string text(name_of(key.check));
  for (const std::string& part : {key.subject, key.from, key.to.empty() ? "" : "-> " + key.to}) {
    if (!part.empty()) text.append(" ").append(part);
  }
  return text;
}

comparison::Request request_with(const std::string& rules) {
  comparison::Request request;
  if (!rules.empty()) check::read_rule_file(rules, "rules.yaml", request.rules);
  return request;
}

void add_to(Judgement& judgement, const explain::Explained& result) {
  for (const check::Finding& finding : result.findings) {
    const report::FindingText text = report::describe(finding, result);
    judgement.words += text.message + "\n" + joined(text.details);
    if (finding.severity == check::Severity::info) continue;
    const std::string key = spell(check::key_of(finding, result.names()));
    judgement.findings.push_back(fmt::format("{} {}", name_of(finding.severity), key));
    if (finding.severity == check::Severity::error) judgement.errors.push_back(key);
  }
  judgement.words += joined(report::remarks_on(result));
  for (const diff::PhaseDiff& phase : result.phases) {
    judgement.differs = judgement.differs || phase.differs();
    for (const diff::NotComparable& gap : phase.not_comparable) {
      judgement.not_comparable.push_back(
          fmt::format("{} {}", name_of(phase.kind()), name_of(gap.layer)));
    }
  }
}

Judgement judgement_of(const comparison::Estate& estate) {
  Judgement judgement{std::string(name_of(estate.verdict))};
  for (const comparison::StackResult& stack : estate.stacks) {
    for (const comparison::ScenarioResult& scenario : stack.scenarios) {
      add_to(judgement, scenario.result);
    }
  }
  if (estate.overall) add_to(judgement, estate.overall->scenarios.at(0).result);
  return judgement;
}

Strings arrows(const std::vector<graph::Edge>& edges, const NameTable& names) {
  Strings lines;
  for (const graph::Edge edge : graph::by_name(edges, names)) {
    lines.push_back(fmt::format("{} -> {}", names[edge.from], names[edge.to]));
  }
  return lines;
}

std::string write(std::string_view text, const comparison::SnapshotOptions& options) {
  const comparison::Operand file(read(text));
  return comparison::take_snapshot(comparison::runs_to_store(comparison::chosen_stacks(file, {})),
                                   options);
}

}  // namespace

comparison::Estate compared(std::string_view old_log, std::string_view new_log,
                            const comparison::Request& request) {
  return comparison::compare_estates(comparison::Operand(read(old_log)),
                                     comparison::Operand(read(new_log)), {}, request);
}

Judgement diff(std::string_view old_log, std::string_view new_log, const std::string& rules) {
  return judgement_of(compared(old_log, new_log, request_with(rules)));
}

Judgement check(std::string_view log, const std::string& rules) {
  const comparison::Operand file(read(log));
  return judgement_of(comparison::examine_estate(file, {}, request_with(rules)));
}

PhaseFacts phase_of(std::string_view log, std::string_view kind) {
  const model::Log parsed = read(log);
  comparison::Runs runs(false);
  const diff::CanonicalRun& run = runs.add(parsed, parsed.choose_run({}), {});
  const NameTable& names = run.shared();
  const diff::CanonicalPhase* phase = run.find(from_name<model::PhaseKind>(kind).value());
  if (phase == nullptr) throw Error(fmt::format("there is no {} phase", kind));

  const model::Build& build = phase->build();
  const model::Graph graph = phase->shown(build.graph);
  PhaseFacts facts{.edges = arrows(graph.edges, names),
                   .ordering = arrows(phase->ordering(build.graph), names),
                   .is_whole = build.is_whole(),
                   .is_walked = phase->phase().walk.has_value()};
  for (const model::Node& node : graph.nodes) facts.nodes.emplace_back(names[node.name]);
  for (const model::Step& step : build.steps) facts.steps.push_back(step.name);
  if (facts.is_walked) {
    for (const auto& [vertex, sequence] : diff::certain_sequences(*phase, *phase->phase().walk)) {
      std::string& line = facts.sequences.emplace_back(fmt::format("{}:", names[vertex]));
      for (const NameId action : *sequence) line.append(" ").append(parsed.names[action]);
    }
  }
  std::ranges::sort(facts.nodes);
  std::ranges::sort(facts.sequences);
  return facts;
}

Strings runs_of(std::string_view log) {
  Strings lines;
  for (const model::Run& run : read(log).runs) {
    std::string& line = lines.emplace_back(fmt::format("{} {}:", run.title(), run.command));
    for (const model::Phase& phase : run.phases) line.append(" ").append(name_of(phase.kind));
  }
  return lines;
}

std::vector<std::size_t> damage_of(std::string_view log) {
  std::vector<std::size_t> lines;
  for (const model::Damage& damage : read(log).damage) lines.push_back(damage.line);
  return lines;
}

std::string snapshot_of(std::string_view log) {
  return write(log, {});
}

std::string lean_of(std::string_view log) {
  return write(log, {.lean = true});
}

std::string anonymized(std::string_view log, const std::string& salt) {
  return write(log, {.salt = salt});
}

std::string rules_of(std::string_view log) {
  const model::Log parsed = read(log);
  report::RuleFileWriter writer;
  writer.add(comparison::Runs(false).add(parsed, parsed.choose_run({}), {}), "");
  return std::move(writer).finish(parsed.path);
}

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

}  // namespace tfgd::test
