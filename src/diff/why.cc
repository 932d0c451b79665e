#include "diff/why.h"

#include <fmt/core.h>

#include <range/v3/view/reverse.hpp>

#include "diff/tracer.h"
#include "graph/sorted.h"
#include "input/error.h"
#include "input/text.h"
#include "model/selection.h"

namespace tfgd {
namespace {

Group vertices_named(const Selector& selector, const Glob& glob) {
  Group vertices;
  for (const Match& match : selector.select(glob)) {
    vertices.insert(vertices.end(), match.vertices->begin(), match.vertices->end());
  }
  return as_set(std::move(vertices));
}

std::vector<EdgeHistory> history_of(const Path& path, const PhaseView& phase) {
  std::vector<EdgeHistory> histories;
  for (const Edge edge : edges_of(path)) {
    EdgeHistory& history = histories.emplace_back();
    history.from = phase.text_of(edge.from);
    history.to = phase.text_of(edge.to);
    bool follows_graph = true;
    for (const Step& step : phase.build().steps) {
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

Why trace(const PhaseView& phase, const Group& from, const Group& to, Why why) {
  Tracer tracer(phase);
  why.phase = &phase;
  why.path = history_of(tracer.path(from, to), phase);
  if (!why.path.empty()) return why;
  if (const auto removal = tracer.removal(from, to))
    why.earlier_path = history_of(removal->path, phase);
  why.reverse_path = history_of(tracer.path(to, from), phase);
  return why;
}

}  // namespace

Why explain_why(const RunView& run, const Glob& from, const Glob& to,
                std::optional<PhaseKind> kind) {
  std::vector<const Glob*> unmatched{&from, &to};
  std::vector<std::string_view> names;
  for (const PhaseView& phase : run.phases() | ranges::views::reverse) {
    if (kind && phase.kind() != kind) continue;
    const Selector selector(phase, phase.build().graph);
    const Group sources = vertices_named(selector, from);
    const Group targets = vertices_named(selector, to);
    if (!sources.empty() && !targets.empty()) {
      return trace(phase, sources, targets,
                   {.from = printable(from.text()), .to = printable(to.text())});
    }
    if (!sources.empty()) std::erase(unmatched, &from);
    if (!targets.empty()) std::erase(unmatched, &to);
    for (const Glob* glob : unmatched)
      std::ranges::copy(selector.names_like(*glob), std::back_inserter(names));
  }

  const std::string& path = run.log().path;
  if (kind && run.find(*kind) == nullptr)
    throw Error(fmt::format("{}: has no {} phase", path, name_of(*kind)));
  if (unmatched.empty()) throw Error(fmt::format("{}: no one graph has both", path));
  const std::string& missing = unmatched.front()->text();
  throw Error(fmt::format("{}: has no {}{}{}", path, printable(missing),
                          names.empty() ? "" : "; the nearest name is ",
                          nearest_name(missing, names)));
}

}  // namespace tfgd
