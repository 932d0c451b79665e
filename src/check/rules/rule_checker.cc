#include "check/rules/rule_checker.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "base/sorted.h"
#include "check/rules/claim_check.h"
#include "check/rules/name_flaws.h"
#include "check/rules/node_search.h"
#include "check/rules/sharing_check.h"
#include "model/stack.h"

namespace tfgd::check {
namespace {

struct Evaluation {
  bool applied = false;
  SkipReason skip_reason = SkipReason::no_phase;
  std::string pattern;  ///< The one for which it was skipped.
  std::vector<Finding> breaches;
  bool is_too_lean = false;

  [[nodiscard]] RuleStatus status() const {
    if (!breaches.empty()) return RuleStatus::failed;
    return applied ? RuleStatus::passed : RuleStatus::skipped;
  }

  /// An old side that is too lean for a rule says nothing of whether it held.
  [[nodiscard]] RuleStatus status_as_old() const {
    return is_too_lean ? RuleStatus::skipped : status();
  }

  /// Those that are past the listed ones may be any.
  [[nodiscard]] bool has(const Finding& finding) const {
    return std::ranges::any_of(breaches, [&](const Finding& own) {
      return own.from == kNoName || (own.from == finding.from && own.to == finding.to);
    });
  }

  void add(ClaimCheck check, model::PhaseKind phase) {
    applied = applied || check.applied;
    for (Finding& breach : check.breaches) {
      breach.phases = {phase};
      breaches.push_back(std::move(breach));
    }
  }

  void lacks_evidence(model::PhaseKind phase, diff::Layer layer, diff::Lack lack) {
    add({true, {finding_of(breach::LacksLayer{layer, lack})}}, phase);
  }

  /// A name is no use: an optional rule is skipped, and any other has this breach.
  void give_up(const Rule& rule, const model::Glob& name, SkipReason reason, Breach breach) {
    skip_reason = reason;
    pattern = name.text();
    if (!rule.is_optional) breaches.push_back(finding_of(std::move(breach)));
  }
};

/// Each glob of a list must match, unless one of them will do.
std::vector<const model::Glob*> names_in(const EdgeClaim& edge) {
  std::vector<const model::Glob*> names;
  const auto add = [&](const model::Glob& glob, bool one_will_do) {
    if (one_will_do) return names.push_back(&glob);
    for (const model::Glob& choice : glob.choices()) names.push_back(&choice);
  };
  add(edge.from, edge.sharing.has_value());
  add(edge.to, edge.sharing || edge.demand == EdgeClaim::Demand::any);
  if (!edge.sharing) return names;
  for (const model::Glob& step : *edge.sharing) add(step, true);
  return names;
}

std::vector<const model::Glob*> names_in(const Claim& claim) {
  if (const auto* edge = std::get_if<EdgeClaim>(&claim)) return names_in(*edge);
  if (const auto* node = std::get_if<NodeClaim>(&claim)) return {&node->name};
  if (const auto* evals = std::get_if<EvalClaim>(&claim)) return {&evals->node};
  std::vector<const model::Glob*> names;
  if (const auto* order = std::get_if<OrderClaim>(&claim)) {
    for (const model::Glob& name : order->names) names.push_back(&name);
    // As with an edge, the first `from` is looked for first. Baselines hold the first one missing.
    std::swap(names[0], names[1]);
  }
  return names;
}

/// The least that a log must keep for the rule.
diff::Layer layer_for(const Rule& rule) {
  if (std::holds_alternative<EvalClaim>(rule.claim)) return diff::Layer::evals;
  if (rule.step) return diff::Layer::steps;
  const auto* edge = std::get_if<EdgeClaim>(&rule.claim);
  const bool is_ordering = (edge == nullptr || !edge->direct) &&
                           std::ranges::all_of(names_in(rule.claim), &model::Glob::names_actions);
  return is_ordering ? diff::Layer::ordering : diff::Layer::graph;
}

class RuleChecker {
 public:
  /// `other` is the other side of a diff, or null.
  RuleChecker(const diff::CanonicalRun& run, const diff::CanonicalRun* other)
      : run_(run),
        other_(other),
        is_lean_(std::ranges::any_of(run.phases(), [](const diff::CanonicalPhase& phase) {
          return phase.build().is_lean();
        })) {}

  Evaluation evaluate(const Rule& rule) {
    Evaluation evaluation;
    const auto* edge = std::get_if<EdgeClaim>(&rule.claim);
    if (edge != nullptr && edge->sharing) {
      if (is_for_this_version(rule, evaluation)) check_sharing(rule, *edge, evaluation);
      return evaluation;
    }
    const Terms terms = terms_of(rule);
    if (!is_for_this_version(rule, evaluation) || !has_enough_detail(rule, evaluation) ||
        !finds_its_names(rule, terms, evaluation)) {
      return evaluation;
    }

    const std::vector<const diff::CanonicalPhase*> phases = phases_for(rule);
    if (const auto* evals = std::get_if<EvalClaim>(&rule.claim)) {
      check_walks(rule, *evals, phases, terms, evaluation);
    } else {
      check_graphs(rule, graphs_for(rule, phases, evaluation), terms, evaluation);
    }
    if (evaluation.status() == RuleStatus::skipped && !phases.empty()) {
      explain_skip(rule, terms, evaluation);
    } else {
      evaluation.skip_reason = SkipReason::no_phase;
    }
    return evaluation;
  }

 private:
  Terms terms_of(const Rule& rule) {
    if (!inventory_) inventory_.emplace(run_, other_);
    return {*inventory_, rule.population, rule.is_optional};
  }

  void check_sharing(const Rule& rule, const EdgeClaim& claim, Evaluation& evaluation) {
    if (!rule.is_built_in && !finds_its_names(rule, terms_of(rule), evaluation)) return;
    evaluation.skip_reason = SkipReason::no_pair;
    if (!sharing_) sharing_.emplace(run_);
    if (!sharing_->has_ends(claim, rule.population)) return;
    if (std::optional<ClaimCheck> check = sharing_->check(claim, rule.population)) {
      evaluation.add(*std::move(check), model::PhaseKind::plan);
    } else if (run_.run().scenario != model::Scenario::destroy) {  // The others then tell.
      evaluation.is_too_lean = true;
      if (!rule.is_built_in) evaluation.breaches.push_back(finding_of(breach::NoReferences{}));
    }
  }

  bool is_for_this_version(const Rule& rule, Evaluation& evaluation) const {
    const std::optional<model::Version> version = model::parse_version(run_.run().version);
    if (rule.versions && !version) {
      evaluation.breaches.push_back(finding_of(breach::NoVersion{}));
      return false;
    }
    evaluation.skip_reason = SkipReason::other_release;
    return (!rule.product || rule.product == run_.run().product) &&
           (!rule.versions || rule.versions->has(*version));
  }

  /// A lean snapshot has nothing but the ordering of the resources that exist.
  bool has_enough_detail(const Rule& rule, Evaluation& evaluation) const {
    if (!is_lean_) return true;
    if (const diff::Layer layer = layer_for(rule); layer != diff::Layer::ordering) {
      evaluation.breaches.push_back(finding_of(breach::LacksLayer{layer, model::Gap::lean}));
    } else if (rule.population == Population::declared && !names_in(rule.claim).empty()) {
      evaluation.breaches.push_back(finding_of(breach::NoDeclarations{}));
    }
    evaluation.is_too_lean = !evaluation.breaches.empty();
    return !evaluation.is_too_lean;
  }

  /// A name that stands for nothing would make the rule hold by accident.
  bool finds_its_names(const Rule& rule, const Terms& terms, Evaluation& evaluation) const {
    if (const auto* node = std::get_if<NodeClaim>(&rule.claim))
      return finds_its_node(rule, *node, terms, evaluation);
    for (const model::Glob* name : names_in(rule.claim)) {
      if (terms.inventory.has(*name)) continue;
      evaluation.give_up(rule, *name, SkipReason::unmatched, unmatched(*name, terms));
      return false;
    }
    return true;
  }

  bool finds_its_node(const Rule& rule, const NodeClaim& claim, const Terms& terms,
                      Evaluation& evaluation) const {
    const model::Glob& name = claim.name;
    const NodeSearch search(name, terms);
    if (search.is_known()) {
      if (claim.forbidden || !search.is_switched_off()) return true;
      evaluation.give_up(rule, name, SkipReason::switched_off, breach::SwitchedOff{name.text()});
      return false;
    }
    if (!claim.forbidden || name.note() == "destroy") {
      evaluation.give_up(rule, name, SkipReason::unmatched, unmatched(name, terms));
      return false;
    }
    // That there is no such thing is the very point of most no_node rules, if there could be one.
    const std::optional<breach::Unmatchable::Flaw> flaw = flaw_of(name);
    if (flaw)
      evaluation.give_up(rule, name, SkipReason::unmatched,
                         breach::Unmatchable{name.text(), *flaw});
    return !flaw;
  }

  [[nodiscard]] breach::Unmatched unmatched(const model::Glob& name, const Terms& terms) const {
    return {name.text(), std::string(terms.inventory.nearest_to(name)), is_lean_};
  }

  static void explain_skip(const Rule& rule, const Terms& terms, Evaluation& evaluation) {
    evaluation.skip_reason = SkipReason::no_phase_with_names;
    for (const model::Glob* name : names_in(rule.claim)) {
      if (!terms.is_switched_off(*name)) continue;
      evaluation.skip_reason = SkipReason::switched_off;
      evaluation.pattern = name->text();
      return;
    }
  }

  [[nodiscard]] std::vector<const diff::CanonicalPhase*> phases_for(const Rule& rule) const {
    const auto* node = std::get_if<NodeClaim>(&rule.claim);
    const auto is_default = [&](model::PhaseKind kind) {
      // A cycle stops a run in the first graph that has it.
      if (std::holds_alternative<AcyclicClaim>(rule.claim)) return true;
      return node != nullptr && node->name.note() == "destroy" ? model::is_applying(kind)
                                                               : model::is_gated(kind);
    };
    std::vector<const diff::CanonicalPhase*> phases;
    for (const diff::CanonicalPhase& phase : run_.phases()) {
      if (rule.phases.empty() ? is_default(phase.kind()) : set_has(rule.phases, phase.kind())) {
        phases.push_back(&phase);
      }
    }
    return phases;
  }

  std::vector<IndexedGraph*> graphs_for(const Rule& rule,
                                        const std::vector<const diff::CanonicalPhase*>& phases,
                                        Evaluation& evaluation) {
    std::vector<IndexedGraph*> graphs;
    std::vector<std::string_view> steps;
    for (const diff::CanonicalPhase* phase : phases) {
      const diff::Layer layer = rule.step ? diff::Layer::steps : diff::Layer::graph;
      if (const auto lack = diff::lack_of(layer_for(rule), phase->phase())) {
        const bool is_needed = !rule.phases.empty() || model::is_gated(phase->kind());
        if (is_needed) evaluation.lacks_evidence(phase->kind(), layer, *lack);
        continue;
      }
      const std::optional<std::size_t> step =
          rule.step ? phase->find_step(*rule.step) : std::nullopt;
      if (rule.step && !step) {
        for (const model::Step& other : phase->build().steps) steps.push_back(other.name);
        continue;
      }
      graphs.push_back(&index(*phase, step));
    }
    if (rule.step && graphs.empty() && !steps.empty() && !rule.is_optional) {
      evaluation.breaches.push_back(finding_of(
          breach::NoSuchStep{*rule.step, std::string(diff::nearest_step(*rule.step, steps))}));
    }
    return graphs;
  }

  IndexedGraph& index(const diff::CanonicalPhase& phase, std::optional<std::size_t> step) {
    std::unique_ptr<IndexedGraph>& indexed = graphs_[{&phase, step}];
    if (!indexed) indexed = std::make_unique<IndexedGraph>(phase, step);
    return *indexed;
  }

  void check_graphs(const Rule& rule, const std::vector<IndexedGraph*>& graphs, const Terms& terms,
                    Evaluation& evaluation) {
    if (const auto* edge = std::get_if<EdgeClaim>(&rule.claim)) {
      check_edges(*edge, graphs, terms, evaluation);
    } else if (const auto* node = std::get_if<NodeClaim>(&rule.claim)) {
      check_nodes(rule, *node, graphs, terms, evaluation);
    } else {
      const auto* order = std::get_if<OrderClaim>(&rule.claim);
      for (IndexedGraph* indexed : graphs) {
        evaluation.add(
            order != nullptr ? check_order(*order, *indexed, terms) : check_acyclic(*indexed),
            indexed->phase().kind());
      }
    }
  }

  void check_edges(const EdgeClaim& claim, const std::vector<IndexedGraph*>& graphs,
                   const Terms& terms, Evaluation& evaluation) {
    std::ranges::move(find_switched_off_targets(claim, terms),
                      std::back_inserter(evaluation.breaches));
    const diff::CanonicalPhase* plan = run_.find(model::PhaseKind::plan);
    const bool asks_plan =
        claim.demand == EdgeClaim::Demand::any && plan != nullptr && plan->build().is_whole();
    for (IndexedGraph* indexed : graphs) {
      evaluation.add(check_edge(claim, *indexed, asks_plan ? &index(*plan, {}) : nullptr, terms),
                     indexed->phase().kind());
    }
    // Nothing waits for a resource without instances, and it waits for nothing.
    if (claim.demand == EdgeClaim::Demand::none && !graphs.empty() && !evaluation.applied)
      evaluation.applied = terms.is_switched_off(claim.from) || terms.is_switched_off(claim.to);
  }

  static void check_nodes(const Rule& rule, const NodeClaim& claim,
                          const std::vector<IndexedGraph*>& graphs, const Terms& terms,
                          Evaluation& evaluation) {
    const NodeSearch search(claim.name, terms);
    std::vector<std::vector<Finding>> present;
    for (const IndexedGraph* indexed : graphs) {
      // The apply of a saved plan has no plan graph, so it answers for the unchanged instances too.
      const bool stands_for_plan = indexed->phase().kind() == model::PhaseKind::plan ||
                                   (rule.phases.empty() && !terms.inventory.has_plan());
      present.push_back(search.find(*indexed, stands_for_plan && !rule.step));
    }
    // An apply graph holds only what changes, so unless phases are named, any one will do.
    const bool is_somewhere =
        std::ranges::any_of(present, [](const auto& found) { return !found.empty(); });
    if (!is_somewhere && claim.forbidden && search.may_be_hidden()) return;
    for (std::size_t at = 0; at < graphs.size(); ++at) {
      ClaimCheck check{true};
      if (claim.forbidden) {
        check.breaches = std::move(present[at]);
      } else if (present[at].empty() && !(is_somewhere && rule.phases.empty())) {
        check.breaches.push_back(finding_of(breach::NodeAbsent{claim.name.text()}));
      }
      evaluation.add(std::move(check), graphs[at]->phase().kind());
    }
  }

  static void check_walks(const Rule& rule, const EvalClaim& claim,
                          const std::vector<const diff::CanonicalPhase*>& phases,
                          const Terms& terms, Evaluation& evaluation) {
    for (const diff::CanonicalPhase* view : phases) {
      const model::Phase& phase = view->phase();
      const std::optional<diff::Lack> lack = diff::lack_of(diff::Layer::evals, phase);
      if (!lack) {
        evaluation.add(check_evals(claim, *view, *phase.walk, terms), phase.kind);
      } else if (phase.walk || !rule.phases.empty() || !evaluation.applied) {
        evaluation.lacks_evidence(phase.kind, diff::Layer::evals, *lack);
      }
    }
  }

  const diff::CanonicalRun& run_;
  const diff::CanonicalRun* other_;
  bool is_lean_;
  // Made when first needed: a pack needs only the second.
  std::optional<Inventory> inventory_;
  std::optional<SharingCheck> sharing_;
  std::map<std::pair<const diff::CanonicalPhase*, std::optional<std::size_t>>,
           std::unique_ptr<IndexedGraph>>
      graphs_;
};

}  // namespace

void check_rules(const std::vector<Rule>& rules, Result& result) {
  if (rules.empty()) return;
  RuleChecker checker(*result.new_run, result.old_run);
  std::optional<RuleChecker> old_checker;
  bool misses_a_pack = false;

  for (const Rule& rule : rules) {
    if (rule.stack && !model::matches_label(*rule.stack, result.stack)) {
      result.rules.push_back({rule.name, RuleStatus::skipped, SkipReason::other_stack});
      continue;
    }
    Evaluation evaluation = checker.evaluate(rule);
    const RuleStatus status = evaluation.status();
    result.rules.push_back(
        {rule.name, status, evaluation.skip_reason, evaluation.pattern, rule.is_built_in});
    misses_a_pack = misses_a_pack || (rule.is_built_in && evaluation.is_too_lean);
    if (status != RuleStatus::failed) continue;

    std::optional<Evaluation> before;
    if (result.old_run != nullptr) {
      if (!old_checker) old_checker.emplace(*result.old_run, result.new_run);
      before = old_checker->evaluate(rule);
    }
    for (Finding& finding : evaluation.breaches) {
      auto& payload = std::get<RuleBreach>(finding.payload);
      payload = {std::move(payload.breach),
                 rule.name,
                 rule.file,
                 rule.line,
                 before ? std::optional(before->status_as_old()) : std::nullopt,
                 rule.reason};
      // A change is not to blame for a race that was there, or may have been.
      const bool is_inherited =
          rule.is_built_in && before && (before->is_too_lean || before->has(finding));
      finding.severity = is_inherited ? std::min(rule.severity, Severity::warning) : rule.severity;
      result.findings.push_back(std::move(finding));
    }
  }
  if (misses_a_pack) result.notes.emplace_back(note::PackUnchecked{});
  merge_findings(result.findings, result.names());
}

}  // namespace tfgd::check
