#include "diff/health_findings.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "diff/tracer.h"
#include "diff/wording.h"
#include "graph/sorted.h"
#include "model/sorting.h"

namespace tfgd {
namespace {

constexpr std::size_t kNamesListed = 6;

void add_place(Finding& finding, const RunView& run, std::string_view what, LineNumber line) {
  if (line != 0) finding.details.push_back(fmt::format("{} {}", what, run.log().place(line)));
}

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
  std::ranges::rotate(cycle, std::ranges::min_element(
                                 cycle, {}, [&](Vertex vertex) { return phase.text_of(vertex); }));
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

/// What failed, in words that every version shares.
std::vector<NameId> failed_names(const PhaseView& phase, const Failure& failure) {
  std::vector<NameId> names;
  for (const Vertex vertex : failure.suspects) {
    const VertexNames& known = phase.names_of(vertex);
    names.push_back(known.action == kNoName ? known.canonical : known.action);
  }
  return as_set(std::move(names));
}

std::vector<NameId> all_failed_names(const RunView& run) {
  std::vector<NameId> names;
  for (const PhaseView& phase : run.phases()) {
    if (!phase.phase().walk) continue;
    for (const Failure& failure : phase.phase().walk->failures) {
      std::ranges::copy(failed_names(phase, failure), std::back_inserter(names));
    }
  }
  return as_set(std::move(names));
}

std::vector<std::string> skipped_actions(const PhaseView& phase, const Walk& walk) {
  std::vector<NameId> actions;
  for (const Vertex vertex : walk.skipped) actions.push_back(phase.names_of(vertex).action);
  std::erase(actions, kNoName);
  return texts(as_set(std::move(actions)), phase.run().shared());
}

void find_vertex_failures(const PhaseView& phase, const Walk& walk,
                          const std::vector<NameId>& failed_before,
                          std::vector<Finding>& findings) {
  if (walk.failures.empty()) return;
  const NameTable& names = phase.run().shared();
  std::vector<std::string> skipped = skipped_actions(phase, walk);
  for (const Failure& failure : walk.failures) {
    const std::vector<NameId> suspects = failed_names(phase, failure);
    if (!set_both(suspects, failed_before).empty()) continue;
    Finding finding{.check = Check::failure, .phases = {phase.kind()}};
    finding.subject = list_of(texts(suspects, names), kNamesListed);
    finding.message = fmt::format("{}{} fails{}{}", suspects.size() > 1 ? "at least one of " : "",
                                  suspects.empty() ? "a vertex" : finding.subject,
                                  failure.action.empty() ? "" : " in ", failure.action);
    add_place(finding, phase.run(), "the error is at", failure.line);
    // The log does not say which of several failures held up what, so they are listed once.
    finding.related = std::exchange(skipped, {});
    if (!finding.related.empty()) {
      finding.details.push_back("skipped: " + list_of(finding.related, kNamesListed));
    }
    findings.push_back(std::move(finding));
  }
}

/// How a run came to a bad end that no vertex is to blame for, if it did.
std::optional<Finding> describe_bad_end(const RunView& view) {
  const Run& run = view.run();
  const Phase& last = run.phases.back();
  Finding finding{.check = Check::failure, .phases = {last.kind}};
  finding.subject = name_of(run.ending);
  LineNumber line = run.ending_line;
  if (run.ending == Ending::crash || run.ending == Ending::provider_crash) {
    finding.message = fmt::format(
        "{} crashes", run.ending == Ending::crash ? title_of(run.product) : "a provider");
  } else if (last.build.graph_gap == Gap::aborted && !last.build.steps.empty()) {
    finding.subject = last.build.steps.back().name;
    finding.message =
        fmt::format("the {} graph is left unfinished, in {}", name_of(last.kind), finding.subject);
    line = last.build.steps.back().line;
  } else if (last.build.rejected && last.build.cycles.empty()) {
    finding.subject = "invalid";
    finding.message = fmt::format("the {} graph is rejected as invalid", name_of(last.kind));
    line = last.line;
  } else if (run.ending == Ending::unfinished) {
    finding.message = fmt::format(
        "the plan ends unfinished after the {} graph; the reason is in "
        "the command's output, not its log",
        name_of(last.kind));
  } else {
    return std::nullopt;
  }
  add_place(finding, view, "see", line);
  return finding;
}

}  // namespace

void find_missing_evidence(const RunView& run, std::string_view label,
                           std::vector<Finding>& findings) {
  const bool is_cut = run.run().ending == Ending::cut;
  Finding finding{.check = Check::incomplete_log, .subject = std::string(label)};
  const bool has_gated = std::ranges::any_of(run.run().phases, is_gated, &Phase::kind);
  Gap gap = Gap::none;
  for (const Phase& phase : run.run().phases) {
    const bool has_no_dumps = phase.build.graph_gap == Gap::quiet && !has_gated;
    if (phase.build.is_whole() || phase.build.graph_gap == Gap::aborted) continue;
    if (!is_gated(phase.kind) && !has_no_dumps) continue;
    finding.phases.push_back(phase.kind);
    if (gap == Gap::none) gap = phase.build.graph_gap;
  }
  make_set(finding.phases);
  if (gap != Gap::none) {
    finding.message = fmt::format("the {} lacks part of the {} graph: {}", label,
                                  list_of(finding.phases), explain(gap));
  } else if (is_cut) {
    finding.phases = {run.run().phases.back().kind};
    finding.message = fmt::format("the {} ends before its run does: {}", label, explain(Gap::cut));
  } else {
    return;
  }
  if (is_cut) add_place(finding, run, "it ends at", run.run().ending_line);
  if (!run.log().damage.empty()) {
    finding.details.push_back(fmt::format("`tfgraphdiff show` lists {}",
                                          count_of(run.log().damage.size(), "damaged place")));
  }
  findings.push_back(std::move(finding));
}

void find_cycles(const RunView& run, const RunView* old_run, std::vector<Finding>& findings) {
  for (const PhaseView& phase : run.phases()) {
    for (const Path& cycle : phase.build().cycles) {
      if (old_run != nullptr && has_cycle_too(*old_run, cycle, phase)) continue;
      findings.push_back(describe_cycle(cycle, phase, old_run));
    }
  }
}

void find_failures(const RunView& run, const RunView* old_run, std::vector<Finding>& findings) {
  const auto failed_before =
      old_run == nullptr ? std::vector<NameId>() : all_failed_names(*old_run);
  for (const PhaseView& phase : run.phases()) {
    if (phase.phase().walk)
      find_vertex_failures(phase, *phase.phase().walk, failed_before, findings);
  }
  std::optional<Finding> end = describe_bad_end(run);
  const std::optional<Finding> old_end =
      old_run == nullptr ? std::nullopt : describe_bad_end(*old_run);
  if (end && !(old_end && old_end->key() == end->key())) findings.push_back(*std::move(end));
}

}  // namespace tfgd
