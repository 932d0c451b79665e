#include "explain/timing.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <limits>
#include <map>
#include <utility>

#include "base/lists.h"
#include "base/sorted.h"

namespace tfgd::explain {
namespace {

/// From one millisecond to another.
using Interval = std::pair<std::int64_t, std::int64_t>;

/// The time that at least one of the intervals covers.
std::int64_t covered_by(std::vector<Interval> intervals) {
  std::ranges::sort(intervals);
  std::int64_t total = 0;
  std::int64_t reached = std::numeric_limits<std::int64_t>::min();
  for (const auto& [start, end] : intervals) {
    total += std::max<std::int64_t>(end - std::max(start, reached), 0);
    reached = std::max(reached, end);
  }
  return total;
}

/// The time in which some of a subgraph's vertices waited for a slot, and none had one.
std::int64_t time_queued(const std::vector<const model::Visit*>& visits) {
  std::vector<Interval> visited;
  std::vector<Interval> worked;
  for (const model::Visit* visit : visits) {
    visited.emplace_back(visit->start, visit->end);
    worked.emplace_back(visit->start + visit->queued, visit->end);
  }
  return covered_by(std::move(visited)) - covered_by(std::move(worked));
}

TimedVertex timed(const model::Visit& visit) {
  return {visit.vertex, visit.end - visit.start - visit.queued, visit.queued, visit.running};
}

/// The visits of the main graph's vertices, each extended to the end of its subgraph's.
std::map<graph::Vertex, model::Visit> main_visits(const diff::CanonicalPhase& phase) {
  if (!phase.phase().walk) return {};
  std::map<graph::Vertex, model::Visit> visits;
  for (const model::Visit& visit : phase.phase().walk->visits) {
    if (phase.build().graph.has(visit.vertex)) visits[visit.vertex] = visit;
  }
  std::map<graph::Vertex, std::vector<const model::Visit*>> subgraphs;
  for (const model::Visit& visit : phase.phase().walk->visits) {
    const auto owner = visits.find(visit.owner);
    if (owner == visits.end()) continue;
    subgraphs[visit.owner].push_back(&visit);
    owner->second.end = std::max(owner->second.end, visit.end);
    owner->second.running = owner->second.running || visit.running;
  }
  for (const auto& [owner, members] : subgraphs) visits[owner].queued = time_queued(members);
  // Every subgraph has a vertex of this name, so its times say nothing of the main graph's.
  std::erase_if(visits, [&](const auto& entry) { return phase.text_of(entry.first) == "root"; });
  return visits;
}

}  // namespace

std::vector<TimedVertex> slowest_vertices(const diff::CanonicalPhase& phase) {
  std::vector<TimedVertex> vertices;
  for (const auto& [vertex, visit] : main_visits(phase)) {
    vertices.push_back(timed(visit));
  }
  std::ranges::stable_sort(vertices, std::greater(), &TimedVertex::milliseconds);
  return vertices;
}

std::vector<TimedVertex> critical_path(const diff::CanonicalPhase& phase) {
  std::map<graph::Vertex, model::Visit> visits = main_visits(phase);
  std::vector<graph::Vertex> candidates = keys_in(visits);

  std::vector<TimedVertex> path;
  while (!candidates.empty()) {
    // A vertex starts when the last of its dependencies ends. Lines break the ties of a slow clock.
    const graph::Vertex last = std::ranges::max(candidates, {}, [&](graph::Vertex vertex) {
      return std::pair(visits[vertex].end, visits[vertex].line);
    });
    path.push_back(timed(visits[last]));
    visits.erase(last);
    candidates.clear();
    std::ranges::copy_if(phase.graph().successors(last), std::back_inserter(candidates),
                         [&](graph::Vertex vertex) { return visits.contains(vertex); });
  }
  std::ranges::reverse(path);
  return path;
}

Standstill standstill_of(const diff::CanonicalPhase& phase) {
  const std::map<graph::Vertex, model::Visit> visits = main_visits(phase);
  Standstill standstill;
  std::vector<graph::Vertex> running;
  for (const auto& [vertex, visit] : visits) {
    if (visit.running) running.push_back(vertex);
  }
  if (running.empty()) return standstill;
  for (const model::Visit& visit : phase.phase().walk->visits) {
    if (visit.running) standstill.running.push_back(phase.names_of(visit.vertex).shown);
  }
  const graph::Digraph dependents = phase.graph().reversed();
  for (const graph::Vertex vertex : graph::Search(dependents).reachable(running)) {
    if (!visits.contains(vertex)) standstill.waiting.push_back(phase.names_of(vertex).shown);
  }
  make_set(standstill.running);
  make_set(standstill.waiting);
  return standstill;
}

}  // namespace tfgd::explain
