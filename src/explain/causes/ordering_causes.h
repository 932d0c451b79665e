#pragma once

// Why two actions are ordered on one side only. The plan graphs are asked first, whatever the
// phase: an apply graph also depends on what is to change, and its destructions run the other way.

#include <map>
#include <optional>
#include <tuple>

#include "diff/breaks.h"
#include "explain/causes/inputs.h"

namespace tfgd::explain {

/// Pairs with one `from` are cheap in a row.
class OrderingCauses {
 public:
  explicit OrderingCauses(const Inputs& inputs) : inputs_(inputs) {}

  /// For a finding whose pair of actions is ordered on `side`.
  Reason explain(const check::Finding& finding, Side side);
  /// If it is a reference that orders the pair's resources on that side only.
  std::optional<Reason> by_reference(graph::Edge pair, Side side);

 private:
  std::optional<diff::Link> find_break(model::PhaseKind kind, Side side,
                                       diff::BreakFinder::Anchor anchor, graph::Edge pair);
  /// For a loss behind an accepted one, whose shortest path is that one's.
  [[nodiscard]] Reason by_own_path(const check::Finding& loss) const;
  [[nodiscard]] std::optional<Reason> by_flag(graph::Edge pair) const;
  [[nodiscard]] Reason by_step(const diff::Link& broken, graph::Edge pair, Side side) const;
  [[nodiscard]] bool destroys(NameId action) const {
    return inputs_.result().new_run->address(action).destroys();
  }

  struct Searches {
    Searches(const diff::CanonicalPhase& holder, const diff::CanonicalPhase& other,
             diff::BreakFinder::Anchor anchor)
        : finder(holder, other, anchor), history(holder) {}

    diff::BreakFinder finder;
    diff::BuildHistory history;
  };

  const Inputs& inputs_;
  std::map<std::tuple<model::PhaseKind, Side, diff::BreakFinder::Anchor>, Searches> searches_;
};

}  // namespace tfgd::explain
