#pragma once

// The layer that decides the verdict: which actions wait for which, by any path.

#include <vector>

#include <cstdint>
#include "diff/phase_diff.h"

namespace tfgd::diff {

/// The phase's compared actions, without those of resources that are only declared. Where its run
/// cannot tell, `other` decides.
Groups existing_actions(const CanonicalPhase& phase, const CanonicalRun& other);

/// Two sides' groups as parallel lists, for the names that both have.
struct SharedGroups {
  SharedGroups(const Groups& old_side, const Groups& new_side);

  /// Turns pairs of indices into pairs of names. A sorted list stays sorted.
  void name_ends(std::vector<graph::Edge>& pairs) const;
  void name_ends(graph::NearestPairs& pairs) const;

  std::vector<NameId> names;
  std::vector<graph::Group> old_groups;
  std::vector<graph::Group> new_groups;
};

/// Compares the actions that both graphs have. Pairs are of action names.
OrderingDiff diff_ordering(const graph::Digraph& old_graph, const Groups& old_actions,
                           const graph::Digraph& new_graph, const Groups& new_actions,
                           graph::Listing listing = graph::Listing::sets);

/// Before the apply, to wait for one instance is to wait for its whole resource. So where that has
/// been split by `moved` blocks, no ordering is lost while one of the parts is still awaited.
void forgive_splits(const CanonicalPhase& old_phase, const CanonicalPhase& new_phase,
                    OrderingDiff& diff);

}  // namespace tfgd::diff
