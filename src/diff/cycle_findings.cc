#include "diff/cycle_findings.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "diff/tracer.h"
#include "graph/sorted.h"

namespace tfgd {
namespace {

/// The edges of a cycle that another build cannot follow. Where that lacks a vertex, it may still
/// join the vertices on either side.
std::vector<Edge> edges_lacked(const Path& cycle, const PhaseView& phase, Tracer& other) {
  const auto counterpart = [&](std::size_t at) {
    return other.counterpart(phase.names_of(cycle[at % (cycle.size() - 1)]));
  };
  const std::vector<Edge> edges = edges_of(cycle);
  std::vector<Edge> lacked;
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

bool has_cycle_too(const RunView& old_run, const Path& cycle, const PhaseView& phase) {
  return std::ranges::any_of(old_run.phases(), [&](const PhaseView& old_phase) {
    if (old_phase.build().cycles.empty()) return false;
    Tracer tracer(old_phase);
    return edges_lacked(cycle, phase, tracer).empty();
  });
}

/// The old phase to hold a cycle against: its like or, since all graphs before the apply are
/// built from the same references, the plan.
const PhaseView* old_counterpart(const RunView* old_run, PhaseKind kind) {
  if (old_run == nullptr) return nullptr;
  const PhaseView* phase = old_run->find(kind);
  if (phase == nullptr && !is_applying(kind)) phase = old_run->find(PhaseKind::plan);
  return phase != nullptr && phase->build().is_whole() ? phase : nullptr;
}

Finding describe_cycle(Path cycle, const PhaseView& phase, const RunView* old_run) {
  cycle.pop_back();
  const auto text_of = [&](Vertex vertex) { return phase.text_of(vertex); };
  std::rotate(cycle.begin(), std::ranges::min_element(cycle, {}, text_of), cycle.end());
  cycle.push_back(cycle.front());

  const Tracer tracer(phase);
  std::vector<Edge> lacked;
  if (const PhaseView* old_phase = old_counterpart(old_run, phase.kind())) {
    Tracer old_tracer(*old_phase);
    lacked = edges_lacked(cycle, phase, old_tracer);
  }
  Finding finding{.check = Check::cycle, .phases = {phase.kind()}};
  finding.evidence = Evidence{phase.kind(), Side::new_run, tracer.links(cycle)};
  finding.subject = phase.run().shared()[phase.names_of(cycle.front()).canonical];
  finding.message = fmt::format("there is a cycle: {}", path_text(finding.evidence->path));
  for (const Edge edge : edges_of(cycle)) {
    const Link link = tracer.link(edge);
    const bool is_new = set_has(lacked, edge);
    finding.details.push_back(fmt::format("{}, added by {}{}", path_text({link}), tracer.cite(link),
                                          is_new ? "  (not in old)" : ""));
    if (is_new) finding.related.push_back(path_text({link}));
  }
  const Link closing = tracer.link(tracer.last_added(cycle));
  finding.evidence->blame = Blame{closing, lacked.empty() ? Fate::unknown : Fate::never_added};
  finding.details.push_back(fmt::format("closed by {}", tracer.cite(closing)));
  return finding;
}

}  // namespace

void find_cycles(const RunView& run, const RunView* old_run, std::vector<Finding>& findings) {
  for (const PhaseView& phase : run.phases()) {
    for (const Path& cycle : phase.build().cycles) {
      if (old_run != nullptr && has_cycle_too(*old_run, cycle, phase)) continue;
      findings.push_back(describe_cycle(cycle, phase, old_run));
    }
  }
}

}  // namespace tfgd
