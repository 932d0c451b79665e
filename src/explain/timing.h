#pragma once

// Where a walk's time went. A vertex is timed with its subgraph, and the time in which it waited
// for one of the `-parallelism` slots is kept apart from its work. Only instances, from 0.12, log
// when they get a slot; all the time of any other vertex counts as work.

#include <cstdint>
#include <vector>

#include "diff/canonical_run.h"

namespace tfgd::explain {

struct TimedVertex {
  graph::Vertex vertex = 0;
  std::int64_t milliseconds = 0;  ///< Of work.
  std::int64_t queued = 0;        ///< Further milliseconds, in which none of it had a slot.
  bool running = false;           ///< The log ends first, so it took at least that long.
};

/// The main graph's visited vertices, the one that worked longest first.
std::vector<TimedVertex> slowest_vertices(const diff::CanonicalPhase& phase);

/// The chain that the walk's end had to wait for, in the order in which it ran.
std::vector<TimedVertex> critical_path(const diff::CanonicalPhase& phase);

/// What a walk was doing when its log ended.
struct Standstill {
  std::vector<NameId> running;  ///< Shown names.
  std::vector<NameId> waiting;  ///< Shown names of the unvisited vertices that wait for those.
};

Standstill standstill_of(const diff::CanonicalPhase& phase);

}  // namespace tfgd::explain
