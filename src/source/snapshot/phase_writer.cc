#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/lists.h"
#include "base/sorted.h"
#include "source/snapshot/stored_phase.h"

namespace tfgd::source {
namespace {

/// "a>b,c d>e", for the mark '>'.
void append_groups(std::string& text, const Listing& listing, char mark) {
  for (const auto& [key, unsorted] : listing) {
    std::vector<std::string_view> handles = unsorted;
    std::ranges::sort(handles);
    text += fmt::format("{}{}{}{}", text.empty() ? "" : " ", key, mark, fmt::join(handles, ","));
  }
}

void set_gap(Json& object, const char* key, model::Gap gap) {
  if (gap != model::Gap::none && gap != model::Gap::lean) object[key] = name_of(gap);
}

std::string write_graph(const model::Graph& graph, NameWriter& names) {
  Listing nodes;
  Listing edges;
  for (const model::Node& node : graph.nodes) {
    nodes[names.word(node.type)].push_back(names.handle(node.name));
  }
  for (const graph::Edge edge : graph.edges) {
    edges[names.handle(edge.from)].push_back(names.handle(edge.to));
  }
  std::string text;
  append_groups(text, nodes, ':');
  append_groups(text, edges, '>');
  return text;
}

/// The edges that decide a verdict are spelled out, for whoever reviews a change to the file.
void write_finished_graph(const model::Phase& phase, NameWriter& names, Json& object) {
  const model::Graph& graph = phase.build.graph;
  object["graph"] =
      write_graph(model::is_gated(phase.kind) ? model::Graph{graph.nodes, {}} : graph, names);
  if (!model::is_gated(phase.kind)) return;
  Listing edges;
  for (const graph::Edge edge : graph.edges) {
    edges[names.name(edge.from)].push_back(names.name(edge.to));
  }
  object["waits_for"] = write_listing(edges);
}

/// What the log says of where edges came from, and of what `-target` took away.
void write_origins(const model::Build& build, NameWriter& names, Json& object) {
  model::Graph references;
  for (const auto& [from, referred] : build.references) {
    references.nodes.push_back({from});
    for (const NameId to : referred.vertices) references.edges.push_back({from, to});
  }
  model::Graph stored;
  for (const auto& [edge, line] : build.stored_dependencies) stored.edges.push_back(edge);
  const std::vector<NameId> untargeted = keys_in(build.untargeted);
  set_unless_empty(object, "references", write_graph(references, names));
  set_unless_empty(object, "stored_dependencies", write_graph(stored, names));
  set_unless_empty(object, "untargeted", names.handle_set(untargeted));
}

Json write_steps(const model::Build& build, NameWriter& names) {
  Json steps = Json::array();
  for (const model::Step& step : build.steps) {
    Json object{{"name", step.name}};
    if (step.milliseconds >= model::kShortStep) object["milliseconds"] = step.milliseconds;
    if (!step.delta) {
      object["graph"] = "missing";
    } else if (&step == &build.steps.back() && build.is_whole()) {
      object["graph"] = "finished";  // The reduction's delta is large, and follows from that.
    } else {
      set_unless_empty(object, "adds", write_graph(step.delta->added, names));
      set_unless_empty(object, "removes", write_graph(step.delta->removed, names));
    }
    steps.push_back(object.size() == 1 ? Json(step.name) : std::move(object));
  }
  return steps;
}

Json write_sequences(const model::Evals& evals, NameWriter& names) {
  std::map<std::string, std::vector<NameId>> vertices_by_actions;
  for (const auto& [vertex, sequence] : evals.sequences) {
    std::string actions;
    for (const NameId action : sequence) {
      actions.append(actions.empty() ? "" : ",").append(names.word(action));
    }
    vertices_by_actions[actions].push_back(vertex);
  }
  Json sequences = Json::object();
  for (const auto& [actions, vertices] : vertices_by_actions) {
    add_member(sequences, actions, names.handle_set(vertices));
  }
  return sequences;
}

Json write_walk(const model::Walk& walk, NameWriter& names) {
  Json object{{"evals", name_of(walk.evals.source)}};
  set_gap(object, "gap", walk.gap);
  set_unless_empty(object, "sequences", write_sequences(walk.evals, names));

  std::vector<NameId> uncertain;
  for (const model::Visit& visit : walk.visits) {
    if (!walk.evals.sequences.contains(visit.vertex)) uncertain.push_back(visit.vertex);
  }
  set_unless_empty(object, "uncertain", names.handle_set(uncertain));
  std::vector<std::string> counts;
  counts.reserve(walk.evals.unattributed.size());
  for (const auto& [action, count] : walk.evals.unattributed) {
    counts.push_back(fmt::format("{}*{}", names.word(action), count));
  }
  set_unless_empty(object, "unattributed", fmt::format("{}", fmt::join(as_set(counts), ",")));

  for (const model::Failure& failure : walk.failures) {
    Json entry{{"suspects", names.handle_set(failure.suspects)}, {"action", failure.action}};
    set_unless_empty(entry, "running", names.handle_list(failure.running));
    if (failure.is_panic) entry["panic"] = true;
    object["failures"].push_back(std::move(entry));
  }
  set_unless_empty(object, "skipped", names.handle_set(walk.skipped));
  return object;
}

}  // namespace

Json write_phase(const model::Phase& phase, NameWriter& names) {
  const model::Build& build = phase.build;
  Json object{{"phase", name_of(phase.kind)}};
  set_gap(object, "graph_gap", build.graph_gap);
  set_gap(object, "steps_gap", build.steps_gap);
  if (build.rejected) object["rejected"] = true;
  for (const graph::Path& cycle : build.cycles) object["cycles"].push_back(names.names(cycle));
  if (!build.is_lean()) {
    write_finished_graph(phase, names, object);
    object["steps"] = write_steps(build, names);
    write_origins(build, names, object);
  } else if (!build.steps.empty()) {
    object["stopped_in"] = build.steps.back().name;
  }
  if (phase.walk) object["walk"] = write_walk(*phase.walk, names);
  if (phase.shadow) {
    Json& shadow = object["shadow"] = {{"verdict", name_of(phase.shadow->verdict)}};
    if (phase.shadow->graph) {
      shadow["graph"] = build.is_lean() ? "" : write_graph(*phase.shadow->graph, names);
    }
    shadow["walk"] = write_walk(phase.shadow->walk, names);
  }
  return object;
}

}  // namespace tfgd::source
