#pragma once

#include <cstdint>
#include <vector>

#include "diff/result.h"

namespace tfgd {

void find_slower_steps(const PhaseDiff& phase, std::vector<Finding>& findings);

struct TimedVertex {
  Vertex vertex = 0;
  std::int64_t milliseconds = 0;
};

/// The main graph's visited vertices, each timed with its subgraph, the slowest first.
std::vector<TimedVertex> slowest_vertices(const PhaseView& phase);

/// The chain that the walk's end had to wait for, in the order in which it ran.
std::vector<TimedVertex> critical_path(const PhaseView& phase);

/// What a walk was doing when its log ended.
struct Standstill {
  std::vector<NameId> running;  ///< Shown names.
  std::vector<NameId> waiting;  ///< Shown names of the unvisited vertices that wait for those.
};

Standstill standstill_of(const PhaseView& phase);

}  // namespace tfgd
