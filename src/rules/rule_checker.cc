#include "rules/rule_checker.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <memory>

#include "graph/sorted.h"
#include "input/text.h"
#include "rules/claim_check.h"

namespace tfgd {
namespace {

struct Evaluation {
  bool applied = false;
  std::string skip_reason;
  std::vector<Finding> breaches;

  [[nodiscard]] RuleStatus status() const {
    if (!breaches.empty()) return RuleStatus::failed;
    return applied ? RuleStatus::passed : RuleStatus::skipped;
  }

  void add(ClaimCheck check, PhaseKind phase) {
    applied = applied || check.applied;
    for (Finding& breach : check.breaches) {
      breach.phases = {phase};
      breaches.push_back(std::move(breach));
    }
  }

  void lacks_evidence(PhaseKind phase, std::string_view layer, std::string_view reason) {
    add({true,
         {{.change = fmt::format("no {}", layer),
           .message = fmt::format("it needs the {} layer, but {}", layer, reason)}}},
        phase);
  }
};

/// The globs that must name something, or the rule would hold by accident.
std::vector<const Glob*> required_names(const Claim& claim) {
  std::vector<const Glob*> globs;
  if (const auto* edges = std::get_if<EdgeClaims>(&claim)) {
    for (const EdgeClaim& edge : *edges) globs.insert(globs.end(), {&edge.from, &edge.to});
  } else if (const auto* node = std::get_if<NodeClaim>(&claim)) {
    // That there is no such thing is the very point of most no_node rules.
    if (!node->forbidden || node->name.note() == "destroy") globs.push_back(&node->name);
  } else if (const auto* evals = std::get_if<EvalClaim>(&claim)) {
    globs.push_back(&evals->node);
  }
  return globs;
}

class RuleChecker {
 public:
  explicit RuleChecker(const RunView& run) : run_(run), inventory_(run) {}

  Evaluation evaluate(const Rule& rule) {
    Evaluation evaluation;
    if (!is_for_this_version(rule, evaluation) || !finds_its_names(rule, evaluation))
      return evaluation;

    const std::vector<const PhaseView*> phases = phases_for(rule);
    if (const auto* evals = std::get_if<EvalClaim>(&rule.claim)) {
      check_walks(rule, *evals, phases, evaluation);
    } else {
      check_graphs(rule, scenes_for(rule, phases, evaluation), evaluation);
    }
    evaluation.skip_reason =
        phases.empty() ? "the log has no phase for it" : "no phase has all that it names";
    return evaluation;
  }

 private:
  bool is_for_this_version(const Rule& rule, Evaluation& evaluation) const {
    const std::optional<Version> version = parse_version(run_.run().version);
    if (rule.versions && !version) {
      evaluation.breaches.push_back(
          {.message = "it is for some versions only, and the log has no version banner"});
      return false;
    }
    evaluation.skip_reason = fmt::format("it is not for {}", run_.run().title());
    return (!rule.product || rule.product == run_.run().product) &&
           (!rule.versions || rule.versions->has(*version));
  }

  bool finds_its_names(const Rule& rule, Evaluation& evaluation) {
    for (const Glob* glob : required_names(rule.claim)) {
      if (inventory_.has(*glob)) continue;
      evaluation.skip_reason = fmt::format("{} matches nothing", printable(glob->text()));
      if (rule.is_optional) return false;
      const std::string_view nearest = inventory_.nearest_to(*glob);
      evaluation.breaches.push_back(
          {.from = printable(glob->text()),
           .change = "matches nothing",
           .message = fmt::format("{}{}{}", evaluation.skip_reason,
                                  nearest.empty() ? "" : "; the nearest name is ", nearest)});
      return false;
    }
    return true;
  }

  [[nodiscard]] std::vector<const PhaseView*> phases_for(const Rule& rule) const {
    const auto* node = std::get_if<NodeClaim>(&rule.claim);
    const auto is_default = [&](PhaseKind kind) {
      // A cycle stops a run in the first graph that has it.
      if (std::holds_alternative<AcyclicClaim>(rule.claim)) return true;
      return node != nullptr && node->name.note() == "destroy" ? is_applying(kind) : is_gated(kind);
    };
    std::vector<const PhaseView*> phases;
    for (const PhaseView& phase : run_.phases()) {
      if (rule.phases.empty() ? is_default(phase.kind()) : set_has(rule.phases, phase.kind())) {
        phases.push_back(&phase);
      }
    }
    return phases;
  }

  std::vector<Scene*> scenes_for(const Rule& rule, const std::vector<const PhaseView*>& phases,
                                 Evaluation& evaluation) {
    std::vector<Scene*> scenes;
    std::vector<std::string_view> steps;
    for (const PhaseView* phase : phases) {
      const Gap gap = rule.step ? phase->build().steps_gap : phase->build().graph_gap;
      if (gap != Gap::none) {
        const bool is_needed = !rule.phases.empty() || is_gated(phase->kind());
        if (is_needed)
          evaluation.lacks_evidence(phase->kind(), rule.step ? "steps" : "graph", explain(gap));
        continue;
      }
      const std::optional<std::size_t> step =
          rule.step ? phase->find_step(*rule.step) : std::nullopt;
      if (rule.step && !step) {
        for (const Step& other : phase->build().steps) steps.push_back(other.name);
        continue;
      }
      std::unique_ptr<Scene>& scene = scenes_[{phase, step}];
      if (!scene) scene = std::make_unique<Scene>(*phase, step);
      scenes.push_back(scene.get());
    }
    if (rule.step && scenes.empty() && !steps.empty() && !rule.is_optional) {
      evaluation.breaches.push_back(
          {.change = "no such step",
           .message = fmt::format("there is no step {}; the nearest is {}", *rule.step,
                                  nearest_step(*rule.step, steps))});
    }
    return scenes;
  }

  void check_graphs(const Rule& rule, const std::vector<Scene*>& scenes, Evaluation& evaluation) {
    const auto* node = std::get_if<NodeClaim>(&rule.claim);
    if (node != nullptr && !node->forbidden) {
      check_node(rule, node->name, scenes, evaluation);
      return;
    }
    for (Scene* scene : scenes) {
      const PhaseKind kind = scene->phase().kind();
      if (const auto* edges = std::get_if<EdgeClaims>(&rule.claim)) {
        check_chain(*edges, rule.is_optional, *scene, evaluation);
      } else {
        evaluation.add(node != nullptr ? check_no_node(node->name, *scene) : check_acyclic(*scene),
                       kind);
      }
    }
  }

  /// An apply graph holds only what changes, so a link reaches past the names that it may lack.
  void check_chain(const EdgeClaims& links, bool is_optional, Scene& scene,
                   Evaluation& evaluation) {
    const auto may_be_absent = [&](const Glob& name) {
      return !name.capture_names().empty() || scene.selector().select(name).empty();
    };
    for (std::size_t at = 0; at < links.size(); ++at) {
      EdgeClaim claim = links[at];
      for (std::size_t back = at;; claim.to = links[--back].to) {
        ClaimCheck check = check_edge(claim, is_optional || back < at, scene, inventory_);
        const bool is_broken = !check.breaches.empty();
        evaluation.add(std::move(check), scene.phase().kind());
        if (is_broken || back == 0 || !may_be_absent(claim.to)) break;
      }
    }
  }

  /// An apply graph holds only what changes, so unless phases are named, any one will do.
  static void check_node(const Rule& rule, const Glob& name, const std::vector<Scene*>& scenes,
                         Evaluation& evaluation) {
    const auto has_it = [&](const Scene* scene) { return !scene->selector().select(name).empty(); };
    const bool is_satisfied = rule.phases.empty() && std::ranges::any_of(scenes, has_it);
    for (const Scene* scene : scenes) {
      ClaimCheck check{true};
      if (!is_satisfied && !has_it(scene)) {
        check.breaches.push_back(
            {.from = printable(name.text()),
             .message = fmt::format("{} is not in the graph", printable(name.text()))});
      }
      evaluation.add(std::move(check), scene->phase().kind());
    }
  }

  static void check_walks(const Rule& rule, const EvalClaim& claim,
                          const std::vector<const PhaseView*>& phases, Evaluation& evaluation) {
    for (const PhaseView* view : phases) {
      const Phase& phase = view->phase();
      if (phase.walk && phase.walk->gap == Gap::none) {
        evaluation.add(check_evals(claim, *view, *phase.walk), phase.kind);
      } else if (phase.walk || !rule.phases.empty() || !evaluation.applied) {
        evaluation.lacks_evidence(phase.kind, "evals", phase.why_no_evals());
      }
    }
  }

  const RunView& run_;
  Inventory inventory_;
  std::map<std::pair<const PhaseView*, std::optional<std::size_t>>, std::unique_ptr<Scene>> scenes_;
};

std::string_view describe_in_old(RuleStatus status) {
  if (status == RuleStatus::passed) return "the rule held on the old log";
  return status == RuleStatus::failed ? "the rule did not hold on the old log either"
                                      : "the rule did not apply to the old log";
}

}  // namespace

void check_rules(const std::vector<Rule>& rules, Result& result) {
  RuleChecker checker(*result.new_run);
  std::optional<RuleChecker> old_checker;
  if (result.old_run != nullptr) old_checker.emplace(*result.old_run);

  for (const Rule& rule : rules) {
    Evaluation evaluation = checker.evaluate(rule);
    const RuleStatus status = evaluation.status();
    result.rules.push_back(
        {rule.name, status, status == RuleStatus::skipped ? evaluation.skip_reason : ""});
    if (status != RuleStatus::failed) continue;

    const std::string_view in_old =
        old_checker ? describe_in_old(old_checker->evaluate(rule).status()) : "";
    for (Finding& finding : evaluation.breaches) {
      finding.check = Check::rule;
      finding.severity = rule.severity;
      finding.subject = rule.name;
      finding.message = fmt::format("{}: {}", rule.name, finding.message);
      finding.file = rule.file;
      finding.line = rule.line;
      if (!in_old.empty()) finding.details.emplace_back(in_old);
      result.findings.push_back(std::move(finding));
    }
  }
  merge_findings(result.findings);
}

}  // namespace tfgd
