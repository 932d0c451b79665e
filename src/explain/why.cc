#include "explain/why.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <range/v3/view/reverse.hpp>
#include <string_view>
#include <utility>

#include "base/error.h"
#include "base/sorted.h"
#include "base/text.h"
#include "diff/build_history.h"
#include "diff/selection.h"

namespace tfgd::explain {
namespace {

graph::Group vertices_named(const diff::Selector& selector, const model::Glob& glob) {
  graph::Group vertices;
  for (const diff::Match& match : selector.select(glob)) {
    vertices.insert(vertices.end(), match.vertices->begin(), match.vertices->end());
  }
  return as_set(std::move(vertices));
}

std::vector<EdgeHistory> history_of(const graph::Path& path, const diff::CanonicalPhase& phase) {
  std::vector<EdgeHistory> histories;
  for (const graph::Edge edge : graph::edges_of(path)) {
    EdgeHistory& history = histories.emplace_back();
    history.from = phase.text_of(edge.from);
    history.to = phase.text_of(edge.to);
    bool follows_graph = true;
    for (const model::Step& step : phase.build().steps) {
      if (step.delta && follows_graph) {
        const bool added = set_has(step.delta->added.edges, edge);
        if (added || set_has(step.delta->removed.edges, edge)) {
          history.events.push_back({added, step.name, step.line});
        }
      }
      follows_graph = step.delta.has_value();
    }
  }
  return histories;
}

Why trace(const diff::CanonicalPhase& phase, const graph::Group& from, const graph::Group& to,
          Why why) {
  diff::BuildHistory tracer(phase);
  why.phase = &phase;
  for (const graph::Group* group : {&from, &to}) {
    const NameId resource = phase.names_of(group->front()).resource;
    const bool is_one = std::ranges::all_of(
        *group, [&](graph::Vertex vertex) { return phase.names_of(vertex).resource == resource; });
    if (is_one && resource != kNoName && (why.ends.empty() || why.ends[0] != resource)) {
      why.ends.push_back(resource);
    }
  }
  const graph::Path path = tracer.path(from, to);
  const graph::Path shown = path.empty() ? tracer.path(to, from) : path;
  why.reasons = reasons_for_edges(phase, tracer.links(shown));
  why.path = history_of(path, phase);
  if (!why.path.empty()) return why;
  if (const auto removal = tracer.removal(from, to))
    why.earlier_path = history_of(removal->path, phase);
  why.reverse_path = history_of(shown, phase);
  return why;
}

/// A plan graph has one vertex for a resource. Its instances are in the subgraph that this expands
/// to.
std::optional<Why> trace_instances(const diff::CanonicalPhase& phase, const model::Glob& from,
                                   const model::Glob& to) {
  if (!phase.phase().walk || !from.has_keys() || !to.has_keys()) return std::nullopt;
  for (const auto& [owner, expansion] : phase.phase().walk->expansions) {
    const diff::Selector selector(phase, expansion);
    const graph::Group sources = vertices_named(selector, from);
    const graph::Group targets = vertices_named(selector, to);
    if (sources.empty() || targets.empty()) continue;
    const graph::Digraph digraph = phase.graph_of(expansion);
    graph::Search search(digraph);
    Why why{.from = printable(from.text()), .to = printable(to.text())};
    why.phase = &phase;
    why.path = history_of(search.shortest_path(sources, targets), phase);
    if (why.path.empty())
      why.reverse_path = history_of(search.shortest_path(targets, sources), phase);
    return why;
  }
  return std::nullopt;
}

/// Terraform's errors say `aws_vpc.a (expand)` for the resource as a whole.
model::Glob as_meant(const model::Glob& name) {
  const model::Address address = model::parse_address(name.text());
  return address.is_resource_or_data() && address.role == model::Role::expand ? name.object()
                                                                              : name;
}

/// A destroy graph has only destructions, so two plain names there mean those.
std::optional<Why> trace_destructions(const diff::CanonicalPhase& phase, const model::Glob& from,
                                      const model::Glob& to) {
  if (phase.kind() != model::PhaseKind::destroy || !from.note().empty() || !to.note().empty())
    return std::nullopt;
  const model::Glob waiter(model::destruction_of(from.text()));
  const model::Glob awaited(model::destruction_of(to.text()));
  const diff::Selector selector(phase, phase.build().graph);
  const graph::Group sources = vertices_named(selector, waiter);
  const graph::Group targets = vertices_named(selector, awaited);
  if (sources.empty() || targets.empty()) return std::nullopt;
  return trace(phase, sources, targets,
               {.from = printable(waiter.text()), .to = printable(awaited.text())});
}

}  // namespace

Why explain_why(const diff::CanonicalRun& run, const model::Glob& waiter,
                const model::Glob& awaited, std::optional<model::PhaseKind> kind) {
  const model::Glob from = as_meant(waiter);
  const model::Glob to = as_meant(awaited);
  std::vector<const model::Glob*> unmatched{&from, &to};
  std::vector<std::string_view> names;
  for (const diff::CanonicalPhase& phase : run.phases() | ranges::views::reverse) {
    if (kind && phase.kind() != kind) continue;
    if (std::optional<Why> why = trace_destructions(phase, from, to)) return *std::move(why);
    const diff::Selector selector(phase, phase.build().graph);
    const graph::Group sources = vertices_named(selector, from);
    const graph::Group targets = vertices_named(selector, to);
    if (!sources.empty() && !targets.empty()) {
      return trace(phase, sources, targets,
                   {.from = printable(from.text()), .to = printable(to.text())});
    }
    if (std::optional<Why> why = trace_instances(phase, from, to)) return *std::move(why);
    if (!sources.empty()) std::erase(unmatched, &from);
    if (!targets.empty()) std::erase(unmatched, &to);
    for (const model::Glob* glob : unmatched)
      std::ranges::copy(selector.names_like(*glob), std::back_inserter(names));
  }

  const std::string& path = run.log().path;
  if (kind && run.find(*kind) == nullptr)
    throw Error(fmt::format("{}: has no {} phase", path, name_of(*kind)));
  if (unmatched.empty()) throw Error(fmt::format("{}: no one graph has both", path));
  const std::string& missing = unmatched.front()->text();
  throw Error(fmt::format("{}: has no {}{}{}", path, printable(missing),
                          names.empty() ? "" : "; the nearest name is ",
                          model::nearest_name(missing, names)));
}

}  // namespace tfgd::explain
