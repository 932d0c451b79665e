#include "diff/timing.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "diff/wording.h"
#include "graph/sorted.h"

namespace tfgd {
namespace {

constexpr std::int64_t kSlowerFactor = 5;
constexpr std::int64_t kSlowerBy = 2000;

std::int64_t duration_of(const Step& step) {
  return step.milliseconds < kShortStep ? 0 : step.milliseconds;
}

/// How far off a duration may be: a clock of whole seconds may show 2 for 1.001.
std::int64_t uncertainty(const PhaseView& phase) {
  return std::max(phase.run().run().clock_resolution - 1, 0);
}

/// The visits of the main graph's vertices, each extended to the end of its subgraph's.
std::map<Vertex, Visit> main_visits(const PhaseView& phase) {
  if (!phase.phase().walk) return {};
  std::map<Vertex, Visit> visits;
  for (const Visit& visit : phase.phase().walk->visits) {
    if (phase.build().graph.has(visit.vertex)) visits[visit.vertex] = visit;
  }
  for (const Visit& visit : phase.phase().walk->visits) {
    const auto owner = visits.find(visit.owner);
    if (owner == visits.end()) continue;
    owner->second.end = std::max(owner->second.end, visit.end);
    owner->second.running = owner->second.running || visit.running;
  }
  // Every subgraph has a vertex of this name, so its times say nothing of the main graph's.
  std::erase_if(visits, [&](const auto& entry) { return phase.text_of(entry.first) == "root"; });
  return visits;
}

}  // namespace

void find_slower_steps(const PhaseDiff& phase, std::vector<Finding>& findings) {
  for (const StepRow& row : phase.steps) {
    if (!row.old_index || !row.new_index) continue;
    const Step& before = phase.old_phase->build().steps[*row.old_index];
    const Step& after = phase.new_phase->build().steps[*row.new_index];
    const std::int64_t old_most = duration_of(before) + uncertainty(*phase.old_phase);
    const std::int64_t new_least = duration_of(after) - uncertainty(*phase.new_phase);
    if (new_least < old_most * kSlowerFactor || new_least - old_most < kSlowerBy) continue;

    Finding& finding = findings.emplace_back(Finding{.check = Check::slower,
                                                     .severity = Severity::warning,
                                                     .phases = {phase.kind()},
                                                     .subject = after.name});
    const std::int64_t old_limit = std::max<std::int64_t>(kShortStep, old_most + 1);
    finding.message = fmt::format(
        "{} takes {}; it took {}", after.name, seconds(after.milliseconds),
        duration_of(before) == 0 ? "under " + seconds(old_limit) : seconds(before.milliseconds));
    for (const auto& [side, view, step] : {std::tuple("old", phase.old_phase, &before),
                                           std::tuple("new", phase.new_phase, &after)}) {
      if (step->line == 0) continue;
      finding.details.push_back(fmt::format("{}: {}", side, view->run().log().place(step->line)));
    }
  }
}

std::vector<TimedVertex> slowest_vertices(const PhaseView& phase) {
  std::vector<TimedVertex> vertices;
  for (const auto& [vertex, visit] : main_visits(phase)) {
    vertices.push_back({vertex, visit.end - visit.start});
  }
  std::ranges::stable_sort(vertices, std::greater(), &TimedVertex::milliseconds);
  return vertices;
}

std::vector<TimedVertex> critical_path(const PhaseView& phase) {
  std::map<Vertex, Visit> visits = main_visits(phase);
  std::vector<Vertex> candidates;
  candidates.reserve(visits.size());
  for (const auto& [vertex, visit] : visits) candidates.push_back(vertex);

  std::vector<TimedVertex> path;
  while (!candidates.empty()) {
    // A vertex starts when the last of its dependencies ends. Lines break the ties of a slow clock.
    const Vertex last = std::ranges::max(candidates, {}, [&](Vertex vertex) {
      return std::pair(visits[vertex].end, visits[vertex].line);
    });
    path.push_back({last, visits[last].end - visits[last].start});
    visits.erase(last);
    candidates.clear();
    std::ranges::copy_if(phase.graph().successors(last), std::back_inserter(candidates),
                         [&](Vertex vertex) { return visits.contains(vertex); });
  }
  std::ranges::reverse(path);
  return path;
}

Standstill standstill_of(const PhaseView& phase) {
  const std::map<Vertex, Visit> visits = main_visits(phase);
  Standstill standstill;
  std::vector<Vertex> running;
  for (const auto& [vertex, visit] : visits) {
    if (visit.running) running.push_back(vertex);
  }
  if (running.empty()) return standstill;
  for (const Visit& visit : phase.phase().walk->visits) {
    if (visit.running) standstill.running.push_back(phase.names_of(visit.vertex).shown);
  }
  const Digraph dependents = phase.graph().reversed();
  for (const Vertex vertex : Search(dependents).reachable(running)) {
    if (!visits.contains(vertex)) standstill.waiting.push_back(phase.names_of(vertex).shown);
  }
  make_set(standstill.running);
  make_set(standstill.waiting);
  return standstill;
}

}  // namespace tfgd
