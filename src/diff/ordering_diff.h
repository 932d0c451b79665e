#pragma once

#include <string>
#include <vector>

#include "diff/result.h"

namespace tfgd {

/// Compares the actions that both graphs have. Pairs are of action names.
OrderingDiff diff_ordering(const Digraph& old_graph, const Groups& old_actions,
                           const Digraph& new_graph, const Groups& new_actions);

/// An ordering that still holds between two actions, but not for all the instances that it did.
struct NarrowedOrdering {
  Edge actions;
  std::vector<NameId> no_longer_waiting;  ///< Instances of the first.
  std::vector<NameId> no_longer_awaited;  ///< Instances of the second.
};

std::vector<NarrowedOrdering> find_narrowed_orderings(const PhaseView& old_phase,
                                                      const PhaseView& new_phase);

}  // namespace tfgd
