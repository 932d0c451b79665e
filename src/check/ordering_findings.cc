#include "check/ordering_findings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "base/error.h"
#include "base/sorted.h"
#include "check/ordering_sets.h"
#include "diff/breaks.h"
#include "diff/build_history.h"
#include "diff/instance_diff.h"
#include "diff/ordering_diff.h"
#include "graph/sorting.h"

namespace tfgd::check {
namespace {

/// Explains orderings that hold on one side and not on the other.
class Explainer {
 public:
  Explainer(Side side, diff::BuildHistory& holder, diff::BuildHistory& other)
      : side_(side),
        holder_(holder),
        other_(other),
        breaks_(holder.phase(), other.phase(), diff::BreakFinder::Anchor::waits) {}

  /// `path` is the holder's.
  void explain(const graph::Path& path, const graph::Group& other_from,
               const graph::Group& other_to, Finding& finding) {
    if (path.empty()) return;
    const graph::Edge broken = holder_.last_added(breaks_.find_on(path, other_from));
    Blame blame{holder_.link(broken)};
    if (const auto removal = other_.removal(other_from, other_to)) {
      blame.fate = removal->fate;
      blame.culprit = removal->link;
    } else if (other_.phase().build().steps_gap == model::Gap::none) {
      blame.fate = diff::Fate::never_added;
      find_twin(broken, blame);
    } else {
      blame.gap = other_.phase().build().steps_gap;
    }
    if (finding.check == Check::ordering_reversed && blame.fate != diff::Fate::reversed) {
      find_reverse(other_from, other_to, blame);
    }
    finding.evidence =
        Evidence{holder_.phase().kind(), side_, holder_.links(path), std::move(blame)};
  }

 private:
  /// The step that should have added the edge on the other side, and what it lacked to do so.
  void find_twin(graph::Edge broken, Blame& blame) {
    if (blame.broken.step == nullptr) return;
    const std::optional<std::size_t> step = other_.phase().find_step(blame.broken.step->name);
    if (!step) return;
    blame.twin = &other_.phase().build().steps[*step];
    for (const graph::Vertex end : {broken.to, broken.from}) {
      const diff::VertexNames& names = holder_.phase().names_of(end);
      if (other_.counterpart(names) == nullptr) blame.missing_end = names.shown;
    }
  }

  void find_reverse(const graph::Group& other_from, const graph::Group& other_to, Blame& blame) {
    const graph::Path path = other_.path(other_to, other_from);
    if (path.empty()) return;
    blame.reverse_path = other_.links(path);
    blame.reversed_by = other_.link(other_.last_added(path));
  }

  Side side_;
  diff::BuildHistory& holder_;
  diff::BuildHistory& other_;
  diff::BreakFinder breaks_;
};

class OrderingFindings {
 public:
  OrderingFindings(const diff::PhaseDiff& phase, std::size_t most_explained,
                   std::vector<Finding>& out)
      : phase_(phase),
        run_(phase.new_phase->run()),
        most_explained_(most_explained),
        out_(out),
        old_history_(*phase.old_phase),
        new_history_(*phase.new_phase) {}

  void add_lost(std::vector<HeldBack>& held_back) {
    const diff::OrderingDiff& ordering = phase_.ordering;
    Explained explained;
    for (const graph::Edge pair :
         reportable(set_either(ordering.lost.nearest, ordering.reversed))) {
      const bool is_reversed = set_has(ordering.reversed, pair);
      Finding& finding = out_.emplace_back(
          finding_of(is_reversed ? Check::ordering_reversed : Check::ordering_lost, pair,
                     change_among(ordering.lost, pair)));
      widen(finding, ordering.lost);
      if (is_worth_explaining(finding, explained)) explain(Side::old_run, finding);
      if (!is_reversed) continue;
      held_back.push_back({Check::ordering_reversed, finding});
      held_back.back().finding.check = Check::ordering_lost;
    }
  }

  void add_added(std::vector<HeldBack>& held_back) {
    const diff::OrderingDiff& ordering = phase_.ordering;
    Explained explained;
    for (const graph::Edge pair : reportable(ordering.added.nearest)) {
      Finding finding = finding_of(Check::ordering_added, pair, change_among(ordering.added, pair));
      widen(finding, ordering.added);
      if (!phase_.new_phase->build().cycles.empty()) {
        held_back.push_back({Check::cycle, std::move(finding)});
      } else if (set_has(ordering.reversed, pair.reversed())) {
        held_back.push_back({Check::ordering_reversed, std::move(finding)});
      } else {
        if (is_worth_explaining(finding, explained)) explain(Side::new_run, finding);
        out_.push_back(std::move(finding));
      }
    }
  }

  void add_uncovered(const std::vector<UncoveredLoss>& losses) {
    std::size_t explained = 0;
    for (const auto& [pair, path] : losses) {
      Finding& finding = out_.emplace_back(
          finding_of(Check::ordering_lost, pair,
                     OrderingChange{.compared = pair, .is_behind_accepted = true}));
      if (!path.empty() && explained++ < most_explained_) explain(Side::old_run, finding, path);
    }
  }

  void add_narrowed() {
    std::size_t explained = 0;
    for (const auto& [actions, waiters, awaited, example, pairs] :
         diff::find_narrowed_orderings(*phase_.old_phase, *phase_.new_phase)) {
      std::vector<NameId> keyed =
          set_minus(set_either(waiters, awaited), as_set<NameId>({actions.from, actions.to}));
      Finding& finding = out_.emplace_back(
          finding_of(Check::instance_ordering_lost, actions,
                     InstanceOrderingLost{waiters, awaited, example, pairs, std::move(keyed)}));
      if (explained++ < most_explained_) explain_instances(actions, example, finding);
    }
  }

  /// What is switched off under invented values may be switched on by a module's users.
  void add_declared() {
    const diff::Groups& before = phase_.old_phase->compared_actions();
    const diff::Groups& after = phase_.new_phase->compared_actions();
    const auto is_off_and_own = [&](NameId name) {
      const model::Place* place = run_.place_of(name);
      const bool is_on = diff::exists(run_.existence(name)) &&
                         diff::exists(phase_.old_phase->run().existence(name));
      return !is_on && (place == nullptr || place->download().empty());
    };
    const diff::OrderingDiff ordering =
        diff::diff_ordering(phase_.old_phase->graph(), before, phase_.new_phase->graph(), after);
    std::size_t explained = 0;
    for (const graph::Edge pair : reportable(ordering.lost.nearest)) {
      const NameId off = is_off_and_own(pair.from) ? pair.from : pair.to;
      if (!is_off_and_own(off)) continue;
      Finding& finding = out_.emplace_back(
          finding_of(Check::declared_ordering_lost, pair, DeclaredOrderingLost{off}));
      if (explained++ >= most_explained_) continue;
      explainer(Side::old_run)
          .explain(old_history_.path(before.at(pair.from), before.at(pair.to)), after.at(pair.from),
                   after.at(pair.to), finding);
    }
  }

  /// Of an `OrderingChange`. Without a path, takes the shortest.
  void explain(Side side, Finding& finding, graph::Path path = {}) {
    const graph::Edge pair = std::get<OrderingChange>(finding.payload).compared;
    diff::BuildHistory& holder = side == Side::old_run ? old_history_ : new_history_;
    const diff::BuildHistory& other = side == Side::old_run ? new_history_ : old_history_;
    const diff::Groups& held = holder.phase().compared_actions();
    const diff::Groups& others = other.phase().compared_actions();
    if (path.empty()) path = holder.path(held.at(pair.from), held.at(pair.to));
    explainer(side).explain(path, others.at(pair.from), others.at(pair.to), finding);
  }

 private:
  Explainer& explainer(Side side) {
    const bool is_old = side == Side::old_run;
    return explainers_
        .try_emplace(side, side, is_old ? old_history_ : new_history_,
                     is_old ? new_history_ : old_history_)
        .first->second;
  }

  /// Sorted by name. How a resource's own objects wait for each other has no name to go by.
  [[nodiscard]] std::vector<graph::Edge> reportable(std::vector<graph::Edge> pairs) const {
    std::erase_if(pairs, [&](graph::Edge pair) {
      return run_.action_of(pair.from) == run_.action_of(pair.to);
    });
    return graph::by_name(std::move(pairs), run_.shared());
  }

  [[nodiscard]] Finding finding_of(Check check, graph::Edge pair, Payload payload) const {
    return {.check = check,
            .severity = model::is_gated(phase_.kind()) ? info_of(check).severity : Severity::info,
            .phases = {phase_.kind()},
            .from = run_.action_of(pair.from),
            .to = run_.action_of(pair.to),
            .payload = std::move(payload)};
  }

  /// Makes a finding stand for its pair's set, if that has one.
  void widen(Finding& finding, const graph::NearestPairs& pairs) {
    auto& change = std::get<OrderingChange>(finding.payload);
    const auto set = pairs.sets.find(change.compared);
    if (set == pairs.sets.end()) return;
    const auto [first, is_new] = first_targets_.try_emplace(set->second);
    if (is_new) first->second = graph::first_by_name(*set->second, run_.shared());
    finding.to = change.compared.to = first->second;
    change.targets = set->second;
    change.implied = 0;
  }

  struct Explained {
    std::size_t pairs = 0;
    std::size_t sets = 0;
  };

  /// Sets come by the thousand, and alike.
  [[nodiscard]] bool is_worth_explaining(const Finding& finding, Explained& explained) const {
    constexpr std::size_t kMostSets = 8;
    return finding.count() == 1 ? explained.pairs++ < most_explained_
                                : explained.sets++ < kMostSets;
  }

  void explain_instances(graph::Edge actions, graph::Edge instances, Finding& finding) {
    const auto ends = [&](const diff::CanonicalPhase& phase) {
      const auto end = [&](NameId action, NameId instance) {
        graph::Group vertices = phase.actions().at(action);
        std::erase_if(vertices, [&](graph::Vertex vertex) {
          return phase.names_of(vertex).instance != instance;
        });
        return vertices;
      };
      return std::pair(end(actions.from, instances.from), end(actions.to, instances.to));
    };
    const auto [old_from, old_to] = ends(*phase_.old_phase);
    const auto [new_from, new_to] = ends(*phase_.new_phase);
    explainer(Side::old_run)
        .explain(old_history_.path(old_from, old_to), new_from, new_to, finding);
  }

  static OrderingChange change_among(const graph::NearestPairs& pairs, graph::Edge pair) {
    return {pairs.nearest.size() > 1 ? 0 : pairs.implied, pair};
  }

  const diff::PhaseDiff& phase_;
  const diff::CanonicalRun& run_;
  std::size_t most_explained_;
  std::vector<Finding>& out_;
  diff::BuildHistory old_history_;
  diff::BuildHistory new_history_;
  std::map<Side, Explainer> explainers_;
  std::map<graph::Targets, NameId> first_targets_;  ///< By name.
};

void require_listable(const Result& result) {
  std::uint64_t pairs = 0;
  for (const Finding& finding : result.findings) pairs += finding.count();
  for (const diff::PhaseDiff& phase : result.phases) {
    pairs = std::max({pairs, phase.ordering.lost.count(), phase.ordering.added.count()});
  }
  if (pairs <= graph::kMostNearestPairs) return;
  throw Error(fmt::format(
      "there are {} nearest orderings to list, past the limit of {}; without --all, the formats "
      "other than json sum them up",
      pairs, graph::kMostNearestPairs));
}

/// Traces those of a phase's first findings that have come out of a set.
void explain_first(const diff::PhaseDiff& phase, std::size_t most, std::vector<Finding>& findings) {
  OrderingFindings finder(phase, most, findings);
  std::size_t seen = 0;
  for (Finding& finding : findings) {
    const auto* change = finding.as<OrderingChange>();
    if (change == nullptr || finding.phases.front() != phase.kind()) continue;
    if (seen++ == most) return;
    const bool is_of_phase = set_has(phase.ordering.actions, change->compared.from) &&
                             set_has(phase.ordering.actions, change->compared.to);
    if (finding.evidence || change->is_behind_accepted || !is_of_phase) continue;
    finder.explain(finding.check == Check::ordering_added ? Side::new_run : Side::old_run, finding);
  }
}

}  // namespace

void find_ordering_changes(const diff::PhaseDiff& phase, std::size_t most_explained,
                           Result& result) {
  if (!phase.compares(diff::Layer::ordering)) return;
  OrderingFindings finder(phase, most_explained, result.findings);
  // Around a cycle everything waits for everything, in a graph that was never walked.
  const model::Phase& old_phase = phase.old_phase->phase();
  const bool has_order = old_phase.build.cycles.empty() || old_phase.walk;
  if (has_order) finder.add_lost(result.held_back);
  finder.add_added(result.held_back);
  if (has_order && model::is_applying(phase.kind())) finder.add_narrowed();
  const bool is_mock = result.old_run->run().is_mock && result.new_run->run().is_mock;
  if (has_order && is_mock && phase.kind() == model::PhaseKind::plan) finder.add_declared();
}

void list_every_pair(Result& result, std::size_t most_explained) {
  require_listable(result);
  for (diff::PhaseDiff& phase : result.phases) {
    for (graph::NearestPairs* changed : {&phase.ordering.lost, &phase.ordering.added}) {
      changed->nearest = changed->every_pair();
      changed->sets.clear();
    }
  }
  if (std::ranges::all_of(result.findings, [](const Finding& one) { return one.count() == 1; }))
    return;

  std::vector<Finding> singles;
  for (const Finding& finding : std::exchange(result.findings, {})) {
    for (const NameId target : targets_of(finding)) {
      singles.push_back(finding.count() == 1 ? finding
                                             : part_of(finding, {target}, result.names()));
    }
  }
  merge_findings(singles, result.names());
  for (const diff::PhaseDiff& phase : result.phases) explain_first(phase, most_explained, singles);
  result.findings = std::move(singles);
}

void find_uncovered_losses(const diff::PhaseDiff& phase, const std::vector<UncoveredLoss>& losses,
                           std::vector<Finding>& findings) {
  if (!losses.empty()) OrderingFindings(phase, kMostExplained, findings).add_uncovered(losses);
}

}  // namespace tfgd::check
