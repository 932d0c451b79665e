#pragma once

// The losses that stand behind an accepted one.
//
//     app ──▶ db ──▶ vpc        Only the nearest loss, db -> vpc, is a finding. If app had no
//      └──────────────▲         reference of its own, its loss follows, and is accepted with that.
//                               If it had one and has dropped it too, that is a second change.
//
// To tell them apart, take the old graph before its transitive reduction, and cut the edges that
// the accepted losses dropped. What still holds there, and not in the new graph, is not covered.

#include <vector>

#include "diff/phase_diff.h"

namespace tfgd::check {

struct UncoveredLoss {
  graph::Edge pair;  ///< Of compared actions.
  graph::Path path;  ///< In the old build, avoiding the accepted losses; empty if that is unknown.
};

/// `accepted` is a sorted set of nearest lost pairs. Where the old log lacks the unreduced graph,
/// they cover nothing, and every pair behind them is listed. Searches the graph for each distinct
/// source.
std::vector<UncoveredLoss> uncovered_losses(const diff::PhaseDiff& phase,
                                            const std::vector<graph::Edge>& accepted);

}  // namespace tfgd::check
