#include "source/log/build_audit.h"

#include <algorithm>
#include <optional>

#include "base/sorted.h"
#include "dialect/step_roles.h"
#include "graph/reachability.h"
#include "source/log/namesakes.h"

namespace tfgd::source {
namespace {

bool is_readable(const DumpPtr& dump) {
  return dump && dump->reading != Reading::damaged;
}

std::vector<model::Step> steps_as_deltas(const LoggedBuild& logged) {
  std::vector<model::Step> steps;
  const model::Graph nothing;
  const model::Graph* last = &nothing;
  for (const LoggedStep& step : logged.steps) {
    steps.push_back({step.name, step.line, step.milliseconds, std::nullopt});
    if (!is_certain(step.dump)) continue;
    const model::Graph* graph = &step.dump->graph;
    steps.back().delta = graph == last ? model::Delta() : model::delta_between(*last, *graph);
    last = graph;
  }
  return steps;
}

/// Terraform refuses to walk a graph that has not exactly one vertex that nothing waits for.
bool has_one_top(const model::Graph& graph, std::size_t name_count) {
  std::vector<bool> awaited(name_count);
  for (const graph::Edge edge : graph.edges) awaited[edge.to] = true;
  return std::ranges::count_if(graph.nodes,
                               [&](model::Node node) { return !awaited[node.name]; }) == 1;
}

/// The edges that join two vertices of the graph, and that it lacks.
std::vector<graph::Edge> missing_from(const model::Graph& graph,
                                      const std::vector<graph::Edge>& edges) {
  std::vector<graph::Edge> missing = set_minus(edges, graph.edges);
  std::erase_if(missing,
                [&](graph::Edge edge) { return !graph.has(edge.from) || !graph.has(edge.to); });
  return missing;
}

/// Whether the graph holds, by some path, all that the rest of the log says it must.
bool agrees_with_log(const model::Graph& graph, const model::Build& build,
                     const BuildEvidence& evidence, const model::Walk* walk, NameTable& names) {
  std::vector<graph::Edge> required;
  bool has_earlier_dump = false;
  for (auto step = build.steps.rbegin();
       step != build.steps.rend() && dialect::steps::keeps_orderings(step->name); ++step) {
    if (!step->delta) continue;
    // After a step without a dump, a delta holds the work of both.
    const auto earlier =
        std::find_if(std::next(step), build.steps.rend(), [](const model::Step& other) {
          return other.delta || !dialect::steps::keeps_orderings(other.name);
        });
    if (earlier == build.steps.rend() || !earlier->delta) break;
    has_earlier_dump = true;
    const model::Delta& delta = *step->delta;
    const bool only_reduces =
        step->name == dialect::steps::kReduction && earlier == std::next(step);
    if (!delta.removed.nodes.empty() || (only_reduces && !delta.added.empty())) return false;
    required.insert(required.end(), delta.removed.edges.begin(), delta.removed.edges.end());
  }
  const auto require = [&](const std::vector<graph::Edge>& edges) {
    std::ranges::copy(missing_from(graph, edges), std::back_inserter(required));
  };
  if (!has_earlier_dump) require(evidence.references.edges(names));
  if (walk != nullptr && !evidence.logged.is_legacy) require(walk->edges);
  return required.empty() || graph::Reachability(graph::Digraph(names.size(), graph.edges))
                                 .unreachable(required)
                                 .empty();
}

/// Why the steps do not end in a finished graph.
model::Gap why_unfinished(const BuildEvidence& evidence, model::Log& log) {
  if (evidence.logged.steps.empty()) return model::Gap::quiet;
  if (evidence.if_unfinished != model::Gap::aborted) return evidence.if_unfinished;
  // Terraform writes a dump all at once, and the last steps of a build cannot fail.
  const LoggedStep& last = evidence.logged.steps.back();
  if (last.dump && last.dump->reading == Reading::damaged) return model::Gap::damaged;
  if (last.dump ||
      (last.name != dialect::steps::kReduction && !dialect::steps::closes_graph(last.name))) {
    return model::Gap::aborted;
  }
  log.add_damage(last.line, model::Damage::Kind::step_without_end);
  return model::Gap::damaged;
}

/// The finished graph with its namesakes merged, if they can be and the result is sound.
std::optional<model::Graph> without_namesakes(const BuildEvidence& evidence, NameTable& names) {
  if (evidence.rejected_graph || !is_certain(evidence.logged.steps.back().dump))
    return std::nullopt;
  std::optional<model::Graph> merged = merge_triggers(evidence.logged, evidence.references, names);
  if (!merged || !has_one_top(*merged, names.size())) return std::nullopt;
  const std::vector<graph::Edge> required = missing_from(*merged, evidence.references.edges(names));
  const graph::Digraph digraph(names.size(), merged->edges);
  return graph::Reachability(digraph).unreachable(required).empty() ? merged : std::nullopt;
}

model::Gap audit_graph(const model::Build& build, const BuildEvidence& evidence,
                       const model::Walk* walk, model::Log& log) {
  const model::Graph* graph = finished_graph(evidence.logged);
  const bool stopped = walk == nullptr && !evidence.rejected_graph;
  if (graph == nullptr || (stopped && evidence.if_unfinished == model::Gap::cut &&
                           build.steps.back().name != dialect::steps::kReduction)) {
    if (stopped && evidence.if_unfinished == model::Gap::cut) return model::Gap::cut;
    return why_unfinished(evidence, log);
  }
  const Dump& dump = *evidence.logged.steps.back().dump;
  if (!dump.copies.empty()) return model::Gap::ambiguous;
  if (dump.reading == Reading::doubtful &&
      (walk == nullptr || !set_minus(graph->edges, walk->edges).empty())) {
    return model::Gap::ambiguous;
  }
  if ((evidence.rejected_graph || has_one_top(*graph, log.names.size())) &&
      agrees_with_log(*graph, build, evidence, walk, log.names)) {
    return model::Gap::none;
  }
  log.add_damage(build.steps.back().line, model::Damage::Kind::contradicted_graph);
  return model::Gap::damaged;
}

model::Gap audit_steps(const model::Build& build, const LoggedBuild& logged) {
  if (logged.detail == LoggedBuild::Detail::untraced) return model::Gap::untraced;
  if (!build.is_whole()) return build.graph_gap;
  const bool has_all =
      logged.detail == LoggedBuild::Detail::every_step &&
      std::ranges::all_of(build.steps, [](const model::Step& step) { return !!step.delta; });
  return has_all ? model::Gap::none : model::Gap::damaged;
}

/// What is certain of a graph whose dump is missing or cannot be trusted.
model::Graph proven_part(const BuildEvidence& evidence, const model::Walk* walk, NameTable& names) {
  model::Graph graph;
  const auto& steps = evidence.logged.steps;
  const auto last =
      std::ranges::find_if(steps.rbegin(), steps.rend(), is_readable, &LoggedStep::dump);
  if (last != steps.rend()) graph.nodes = last->dump->graph.nodes;
  if (last == steps.rbegin() && last != steps.rend() && !last->dump->copies.empty() &&
      is_certain(last->dump)) {
    graph.edges = last->dump->graph.edges;
  }

  std::vector<graph::Edge> edges = evidence.references.edges(names);
  if (walk != nullptr) {
    // Each subgraph has a root of its own, which the scheduler does not tell from the main one.
    std::ranges::copy_if(walk->edges, std::back_inserter(edges),
                         [&](graph::Edge edge) { return names[edge.from] != "root"; });
  }
  for (const graph::Edge edge : edges) {
    graph.nodes.insert(graph.nodes.end(), {{edge.from}, {edge.to}});
    graph.edges.push_back(edge);
  }
  graph.normalize();
  return graph;
}

}  // namespace

const model::Graph* finished_graph(const LoggedBuild& logged) {
  const bool is_closed =
      std::ranges::any_of(logged.steps, dialect::steps::closes_graph, &LoggedStep::name);
  return is_closed && is_readable(logged.steps.back().dump) ? &logged.steps.back().dump->graph
                                                            : nullptr;
}

model::Build audit_build(const BuildEvidence& evidence, const model::Walk* walk, model::Log& log) {
  model::Build build;
  build.steps = steps_as_deltas(evidence.logged);
  build.rejected = evidence.rejected_graph != nullptr;
  build.graph_gap = audit_graph(build, evidence, walk, log);
  build.steps_gap = audit_steps(build, evidence.logged);

  if (build.graph_gap == model::Gap::ambiguous) {
    // The steps stay ambiguous. Terraform found no cycle, so any in the merged graph is not real.
    if (std::optional<model::Graph> merged = without_namesakes(evidence, log.names)) {
      build.graph = *std::move(merged);
      build.graph_gap = model::Gap::none;
      return build;
    }
  }
  if (build.is_whole()) {
    build.graph = *finished_graph(evidence.logged);
  } else if (is_certain(evidence.rejected_graph)) {
    build.graph = evidence.rejected_graph->graph;
  } else {
    build.graph = proven_part(evidence, walk, log.names);
  }
  // A graph that was walked had none, whatever names its vertices share.
  if (walk == nullptr && (build.rejected || build.is_whole())) {
    build.cycles = graph::shortest_cycles(graph::Digraph(log.names.size(), build.graph.edges));
  }
  return build;
}

}  // namespace tfgd::source
