#include "support/judge.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/load.h"
#include "diff/compare.h"
#include "diff/eval_diff.h"
#include "diff/verdict.h"
#include "input/error.h"
#include "model/sorting.h"
#include "rules/acceptance.h"
#include "rules/rule_checker.h"
#include "rules/rule_file.h"
#include "snapshot/snapshot_file.h"

namespace tfgd::test {
namespace {

Log read(std::string_view text) {
  Log log = load_log(unpack_memory(text, {}));
  log.path = "log";
  return log;
}

RunView default_run(const Log& log, NameTable& names, const RunView* successor = nullptr) {
  return {log, log.choose_run({}), names, {.successor = successor, .stands_for_log = true}};
}

std::string describe(const Finding& finding) {
  std::string text(name_of(finding.check));
  const std::string to = finding.to.empty() ? "" : "-> " + finding.to;
  for (const std::string& part : {finding.subject, finding.from, to}) {
    if (!part.empty()) text.append(" ").append(part);
  }
  return text;
}

Judgement conclude(Result result, const std::string& rules) {
  RuleSet set;
  if (!rules.empty()) read_rule_file(rules, "rules.yaml", set);
  check_rules(set.rules, result);
  apply_policy(set, result);
  judge(result, {});

  Judgement judgement{std::string(name_of(result.verdict))};
  for (const Finding& finding : result.findings) {
    judgement.words += finding.message + "\n" + joined(finding.details);
    if (finding.severity == Severity::info) continue;
    judgement.findings.push_back(
        fmt::format("{} {}", name_of(finding.severity), describe(finding)));
    if (finding.severity == Severity::error) judgement.errors.push_back(describe(finding));
  }
  judgement.words += joined(result.notes) + joined(result.stale);
  for (const PhaseDiff& phase : result.phases) {
    judgement.differs = judgement.differs || phase.differs();
    for (const NotComparable& gap : phase.not_comparable) {
      judgement.not_comparable.push_back(
          fmt::format("{} {}", name_of(phase.kind()), name_of(gap.layer)));
    }
  }
  return judgement;
}

Strings arrows(const std::vector<Edge>& edges, const NameTable& names) {
  Strings lines;
  for (const Edge edge : by_name(edges, names)) {
    lines.push_back(fmt::format("{} -> {}", names[edge.from], names[edge.to]));
  }
  return lines;
}

std::string write(std::string_view text, const std::optional<std::string>& salt) {
  const Log log = read(text);
  return write_snapshot(log, log.runs[log.choose_run({})], salt);
}

}  // namespace

Judgement diff(std::string_view old_log, std::string_view new_log, const std::string& rules) {
  const Log before = read(old_log);
  const Log after = read(new_log);
  NameTable names;
  const RunView new_run = default_run(after, names);
  const RunView old_run = default_run(before, names, &new_run);
  return conclude(compare_runs(old_run, new_run), rules);
}

Judgement check(std::string_view log, const std::string& rules) {
  const Log parsed = read(log);
  NameTable names;
  const RunView run = default_run(parsed, names);
  return conclude(examine_run(run), rules);
}

PhaseFacts phase_of(std::string_view log, std::string_view kind) {
  const Log parsed = read(log);
  NameTable names;
  const RunView run = default_run(parsed, names);
  const PhaseView* phase = run.find(from_name<PhaseKind>(kind).value());
  if (phase == nullptr) throw Error(fmt::format("there is no {} phase", kind));

  const Build& build = phase->build();
  const Snapshot graph = phase->shown(build.graph);
  PhaseFacts facts{.edges = arrows(graph.edges, names),
                   .ordering = arrows(phase->ordering(build.graph), names),
                   .is_whole = build.is_whole(),
                   .is_walked = phase->phase().walk.has_value()};
  for (const Node& node : graph.nodes) facts.nodes.emplace_back(names[node.name]);
  for (const Step& step : build.steps) facts.steps.push_back(step.name);
  if (facts.is_walked) {
    for (const auto& [vertex, sequence] : certain_sequences(*phase, *phase->phase().walk)) {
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
  for (const Run& run : read(log).runs) {
    std::string& line = lines.emplace_back(fmt::format("{} {}:", run.title(), run.command));
    for (const Phase& phase : run.phases) line.append(" ").append(name_of(phase.kind));
  }
  return lines;
}

std::vector<std::size_t> damage_of(std::string_view log) {
  std::vector<std::size_t> lines;
  for (const Damage& damage : read(log).damage) lines.push_back(damage.line);
  return lines;
}

std::string snapshot_of(std::string_view log) {
  return write(log, std::nullopt);
}

std::string anonymized(std::string_view log, const std::string& salt) {
  return write(log, salt);
}

std::string rules_of(std::string_view log) {
  const Log parsed = read(log);
  NameTable names;
  return write_rule_file(default_run(parsed, names));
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
