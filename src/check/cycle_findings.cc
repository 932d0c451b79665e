#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "base/sorted.h"
#include "check/finders.h"
#include "diff/build_history.h"

namespace tfgd::check {
namespace {

/// The edges of a cycle that another build cannot follow. Where that lacks a vertex, it may still
/// join the vertices on either side.
std::vector<graph::Edge> edges_lacked(const graph::Path& cycle, const diff::CanonicalPhase& phase,
                                      diff::BuildHistory& other) {
  const auto counterpart = [&](std::size_t at) {
    return other.counterpart(phase.names_of(cycle[at % (cycle.size() - 1)]));
  };
  const std::vector<graph::Edge> edges = graph::edges_of(cycle);
  std::vector<graph::Edge> lacked;
  bool has_any_vertex = false;
  for (std::size_t start = 0; start < edges.size(); ++start) {
    if (counterpart(start) == nullptr) continue;
    has_any_vertex = true;
    std::size_t end = start + 1;
    while (counterpart(end) == nullptr) ++end;
    if (!other.path(*counterpart(start), *counterpart(end)).empty()) continue;
    for (std::size_t at = start; at < end; ++at) lacked.push_back(edges[at % edges.size()]);
  }
  return has_any_vertex ? as_set(std::move(lacked)) : as_set(edges);
}

/// Releases give the vertices of one object different suffixes.
std::vector<std::string_view> addresses_on(const graph::Path& cycle,
                                           const diff::CanonicalPhase& phase) {
  std::vector<std::string_view> addresses;
  for (const graph::Vertex vertex : cycle) {
    addresses.push_back(phase.run().address(phase.names_of(vertex).canonical).base);
  }
  return as_set(std::move(addresses));
}

bool has_cycle_too(const diff::CanonicalRun& old_run, const graph::Path& cycle,
                   const diff::CanonicalPhase& phase) {
  const std::vector<std::string_view> addresses = addresses_on(cycle, phase);
  return std::ranges::any_of(old_run.phases(), [&](const diff::CanonicalPhase& old_phase) {
    if (old_phase.build().cycles.empty()) return false;
    const auto is_same = [&](const graph::Path& other) {
      return addresses_on(other, old_phase) == addresses;
    };
    diff::BuildHistory history(old_phase);
    return std::ranges::any_of(old_phase.build().cycles, is_same) ||
           edges_lacked(cycle, phase, history).empty();
  });
}

/// The old phase to hold a cycle against: its like or, since all graphs before the apply are
/// built from the same references, the plan.
const diff::CanonicalPhase* old_counterpart(const diff::CanonicalRun* old_run,
                                            model::PhaseKind kind) {
  if (old_run == nullptr) return nullptr;
  const diff::CanonicalPhase* phase = old_run->find(kind);
  if (phase == nullptr && !model::is_applying(kind)) phase = old_run->find(model::PhaseKind::plan);
  return phase != nullptr && phase->build().is_whole() ? phase : nullptr;
}

Finding cycle_finding(graph::Path cycle, const diff::CanonicalPhase& phase,
                      const diff::CanonicalRun* old_run) {
  cycle.pop_back();
  const auto text_of = [&](graph::Vertex vertex) { return phase.text_of(vertex); };
  std::rotate(cycle.begin(), std::ranges::min_element(cycle, {}, text_of), cycle.end());
  cycle.push_back(cycle.front());

  const diff::BuildHistory history(phase);
  std::vector<graph::Edge> lacked;
  if (const diff::CanonicalPhase* old_phase = old_counterpart(old_run, phase.kind())) {
    diff::BuildHistory old_history(*old_phase);
    lacked = edges_lacked(cycle, phase, old_history);
  }
  Cycle payload;
  const std::vector<graph::Edge> edges = graph::edges_of(cycle);
  for (std::size_t at = 0; at < edges.size(); ++at) {
    if (set_has(lacked, edges[at])) payload.new_links.push_back(at);
    payload.members.push_back(phase.names_of(edges[at].from).canonical);
  }
  make_set(payload.members);
  const Blame blame{history.link(history.last_added(cycle)),
                    lacked.empty() ? diff::Fate::unknown : diff::Fate::never_added};
  return {.check = Check::cycle,
          .phases = {phase.kind()},
          .subject = phase.names_of(cycle.front()).canonical,
          .payload = std::move(payload),
          .evidence = Evidence{phase.kind(), Side::new_run, history.links(cycle), blame}};
}

}  // namespace

void find_cycles(const diff::CanonicalRun& run, const diff::CanonicalRun* old_run,
                 std::vector<Finding>& findings) {
  for (const diff::CanonicalPhase& phase : run.phases()) {
    for (const graph::Path& cycle : phase.build().cycles) {
      const bool is_in_both = old_run != nullptr && has_cycle_too(*old_run, cycle, phase);
      findings.push_back(cycle_finding(cycle, phase, is_in_both ? nullptr : old_run));
      if (is_in_both) findings.back().mark_in_both();
    }
  }
}

}  // namespace tfgd::check
