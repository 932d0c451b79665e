#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/limits.h"
#include "base/sorted.h"
#include "base/text.h"
#include "source/snapshot/stored_phase.h"

namespace tfgd::source {
namespace {

model::Gap gap_at(const Stored& object, const char* key) {
  const auto gap = enum_named<model::Gap>(object.value(key, "none"));
  if (gap == model::Gap::lean) refuse_value(name_of(gap));  // It is never stored, only implied.
  return gap;
}

model::Graph read_graph(std::string_view text, const NameReader& names) {
  model::Graph graph;
  for (const std::string_view group : split(text, ' ')) {
    if (contains(group, ":")) {
      const NameId type = group.starts_with(':') ? kNoName : names.handle(before(group, ":"));
      for (const NameId name : names.handles(after(group, ":"))) {
        graph.nodes.push_back({name, type});
      }
    } else if (!group.empty()) {
      const NameId from = names.handle(before(group, ">"));
      for (const NameId to : names.handles(after(group, ">"))) graph.edges.push_back({from, to});
    }
  }
  if (graph.nodes.size() > kMostVertices) {
    throw Error(fmt::format("has a graph past the limit of {} vertices", kMostVertices));
  }
  graph.normalize();
  return graph;
}

model::Graph read_finished_graph(const Stored& phase, model::PhaseKind kind, NameReader& names) {
  if (model::is_gated(kind) && !phase.contains("waits_for")) {
    refuse_snapshot("a phase lacks waits_for");
  }
  model::Graph graph = read_graph(string_in(phase.at("graph")), names);
  for (const auto& [from, targets] : map_at(phase, "waits_for")) {
    const NameId from_id = names.name(from);
    for (const NameId to : names.names(list_in(targets))) graph.edges.push_back({from_id, to});
  }
  graph.normalize();
  const auto joins_nodes = [&](graph::Edge edge) {
    return graph.has(edge.from) && graph.has(edge.to);
  };
  if (!std::ranges::all_of(graph.edges, joins_nodes)) refuse_snapshot("an edge joins no nodes");
  return graph;
}

void read_step(const Stored& value, const NameReader& names, model::Build& build) {
  if (value.is_string()) {
    build.steps.push_back({.name = printable(string_in(value)), .delta = model::Delta()});
    return;
  }
  model::Step& step = build.steps.emplace_back(model::Step{printable(string_in(value.at("name")))});
  if (value.contains("milliseconds")) step.milliseconds = number_in(value["milliseconds"]);
  const std::string graph = value.value("graph", "");
  if (graph == "finished") {
    step.delta = model::delta_between(build.after_step(build.steps.size() - 1), build.graph);
  } else if (graph != "missing") {
    model::Delta& delta = step.delta.emplace();
    if (value.contains("adds")) delta.added = read_graph(string_in(value["adds"]), names);
    if (value.contains("removes")) delta.removed = read_graph(string_in(value["removes"]), names);
  }
}

void read_origins(const Stored& object, const NameReader& names, model::Build& build) {
  const model::Graph references = read_graph(object.value("references", ""), names);
  for (const model::Node& node : references.nodes) build.references.try_emplace(node.name);
  for (const auto [from, to] : references.edges) build.references[from].vertices.push_back(to);
  const model::Graph stored = read_graph(object.value("stored_dependencies", ""), names);
  for (const graph::Edge edge : stored.edges) build.stored_dependencies.try_emplace(edge);
  for (const NameId vertex : names.handles(object.value("untargeted", ""))) {
    build.untargeted.try_emplace(vertex);
  }
}

model::Walk read_walk(const Stored& object, const NameReader& names) {
  model::Walk walk{.gap = gap_at(object, "gap")};
  walk.evals.source = enum_named<model::EvalSource>(string_in(object.at("evals")));
  for (const auto& [actions, vertices] : map_at(object, "sequences")) {
    const std::vector<NameId> sequence = names.handles(actions);
    for (const NameId vertex : names.handles(string_in(vertices))) {
      walk.evals.sequences[vertex] = sequence;
      walk.visits.push_back({vertex});
    }
  }
  for (const NameId vertex : names.handles(object.value("uncertain", ""))) {
    walk.visits.push_back({vertex});
  }
  if (object.contains("unattributed")) {
    for (const std::string_view entry : split(string_in(object["unattributed"]), ',')) {
      walk.evals.unattributed[names.handle(before(entry, "*"))] =
          number_in(Stored::parse(after(entry, "*")));
    }
  }
  for (const Stored& failure : list_at(object, "failures")) {
    walk.failures.push_back({.suspects = as_set(names.handles(string_in(failure.at("suspects")))),
                             .action = printable(string_in(failure.at("action"))),
                             .running = names.handles(failure.value("running", "")),
                             .is_panic = failure.value("panic", false)});
  }
  walk.skipped = as_set(names.handles(object.value("skipped", "")));
  return walk;
}

/// What full and lean phases have in common.
model::Phase read_outcome(const Stored& object, NameReader& names) {
  model::Phase phase{enum_named<model::PhaseKind>(string_in(object.at("phase")))};
  phase.build.graph_gap = gap_at(object, "graph_gap");
  phase.build.rejected = object.value("rejected", false);
  for (const Stored& cycle : list_at(object, "cycles")) {
    const graph::Path& path = phase.build.cycles.emplace_back(names.names(list_in(cycle)));
    if (path.size() < 2 || path.front() != path.back()) refuse_snapshot("a cycle is not closed");
  }

  if (object.contains("walk")) phase.walk = read_walk(object["walk"], names);
  if (object.contains("shadow")) {
    const Stored& shadow = object["shadow"];
    phase.shadow =
        model::Shadow{.walk = read_walk(shadow.at("walk"), names),
                      .verdict = enum_named<model::ShadowVerdict>(string_in(shadow.at("verdict")))};
    if (shadow.contains("graph"))
      phase.shadow->graph = read_graph(string_in(shadow["graph"]), names);
  }
  return phase;
}

}  // namespace

model::Phase read_phase(const Stored& object, NameReader& names) {
  model::Phase phase = read_outcome(object, names);
  phase.build.graph = read_finished_graph(object, phase.kind, names);
  phase.build.steps_gap = gap_at(object, "steps_gap");
  for (const Stored& step : list_in(object.at("steps"))) read_step(step, names, phase.build);
  read_origins(object, names, phase.build);
  return phase;
}

model::Phase read_lean_phase(const Stored& object, NameReader& names) {
  model::Phase phase = read_outcome(object, names);
  phase.build.steps_gap = model::Gap::lean;
  if (object.contains("stopped_in")) {
    phase.build.steps.push_back({.name = printable(string_in(object["stopped_in"]))});
  }
  const auto mark = [](model::Walk& walk) {
    if (walk.gap == model::Gap::none) walk.gap = model::Gap::lean;
  };
  if (phase.walk) mark(*phase.walk);
  if (phase.shadow) mark(phase.shadow->walk);
  return phase;
}

}  // namespace tfgd::source
