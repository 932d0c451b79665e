#include "diff/breaks.h"

#include <algorithm>

#include "base/sorted.h"

namespace tfgd::diff {
namespace {

/// About a second's work. Only tens of thousands of separate changes in one long chain reach it.
constexpr std::uint64_t kMostVisits = 50'000'000;

/// What a vertex goes by in any build: versions differ in whether instances have their own.
NameId name_in_any_build(const VertexNames& names) {
  return names.action == kNoName ? names.canonical : names.action;
}

graph::Digraph facing(const graph::Digraph& graph, BreakFinder::Anchor anchor) {
  return anchor == BreakFinder::Anchor::waits ? graph : graph.reversed();
}

}  // namespace

BreakFinder::BreakFinder(const CanonicalPhase& holder, const CanonicalPhase& other, Anchor anchor)
    : holder_(holder),
      other_(other),
      direction_(anchor),
      holder_graph_(facing(holder.graph(), anchor)),
      other_graph_(facing(other.graph(), anchor)),
      reached_(holder_graph_.size()),
      kept_(holder.run().shared().size()) {
  for (const model::Node& node : other.build().graph.nodes) {
    other_names_.push_back(name_in_any_build(other.names_of(node.name)));
  }
  make_set(other_names_);
}

std::optional<graph::Edge> BreakFinder::find(NameId anchor, NameId far_end) {
  if (anchor != anchor_) search_from(anchor);
  const auto ends = holder_.actions().find(far_end);
  if (ends == holder_.actions().end() || kept_[far_end] == search_) return std::nullopt;
  for (const graph::Vertex end : ends->second) {
    const Reached& reached = reached_[end];
    if (reached.search != search_ || reached.is_intact) continue;
    graph::Edge broken = reached.broken;
    if (twin_ && broken.from == searched_->front()) broken.from = *twin_;
    return direction_ == Anchor::waits ? broken : broken.reversed();
  }
  return std::nullopt;
}

std::span<const graph::Vertex> BreakFinder::find_on(const graph::Path& path,
                                                    const graph::Group& other_sources) {
  if (!std::ranges::equal(other_sources, marked_from_)) {
    ++search_;
    anchor_ = kNoName;
    searched_ = other_searched_ = nullptr;
    mark_kept(other_sources);
  }
  std::size_t start = 0;
  for (std::size_t at = 1; at + 1 < path.size(); ++at) {
    if (is_intact(path[at], start + 1 == at, holder_.names_of(path[at - 1]).resource)) start = at;
  }
  std::size_t end = start + 1;
  while (end + 1 < path.size() &&
         !set_has(other_names_, name_in_any_build(holder_.names_of(path[end])))) {
    ++end;
  }
  return std::span(path).subspan(start, end - start + 1);
}

void BreakFinder::search_from(NameId anchor) {
  const auto sources = holder_.actions().find(anchor);
  const auto other_sources = other_.actions().find(anchor);
  const bool is_in_both =
      sources != holder_.actions().end() && other_sources != other_.actions().end();
  anchor_ = anchor;
  if (is_in_both && is_like_last(sources->second, other_sources->second)) {
    twin_ = sources->second[0];
    return;
  }
  ++search_;
  twin_.reset();
  searched_ = other_searched_ = nullptr;
  if (!is_in_both || visits_ > kMostVisits) return;
  searched_ = &sources->second;
  other_searched_ = &other_sources->second;
  mark_kept(other_sources->second);

  std::vector<graph::Vertex> queue = sources->second;
  for (const graph::Vertex source : queue) reached_[source] = {search_, true};
  for (std::size_t at = 0; at < queue.size(); ++at) {
    const graph::Vertex vertex = queue[at];
    const Reached here = reached_[vertex];
    const NameId resource = holder_.names_of(vertex).resource;
    for (const graph::Vertex next : holder_graph_.successors(vertex)) {
      if (reached_[next].search == search_) continue;
      reached_[next] = {search_, is_intact(next, here.is_intact, resource),
                        here.is_intact ? graph::Edge{vertex, next} : here.broken};
      queue.push_back(next);
    }
  }
  visits_ += queue.size();
}

bool BreakFinder::is_like_last(const graph::Group& sources,
                               const graph::Group& other_sources) const {
  const auto is_alike = [](const graph::Digraph& graph, const graph::Group* last,
                           const graph::Group& next) {
    return last != nullptr && last->size() == 1 && next.size() == 1 &&
           std::ranges::equal(graph.successors(last->front()), graph.successors(next.front()));
  };
  return is_alike(holder_graph_, searched_, sources) &&
         is_alike(other_graph_, other_searched_, other_sources);
}

void BreakFinder::mark_kept(const graph::Group& sources) {
  marked_from_ = sources;
  const std::vector<graph::Vertex> kept = other_search_.reachable(sources);
  for (const graph::Vertex vertex : kept) {
    kept_[name_in_any_build(other_.names_of(vertex))] = search_;
  }
  visits_ += kept.size();
}

bool BreakFinder::is_intact(graph::Vertex vertex, bool follows_intact, NameId before) const {
  const VertexNames& names = holder_.names_of(vertex);
  const NameId name = name_in_any_build(names);
  if (kept_[name] == search_) return true;
  if (!follows_intact) return false;
  // Against the edges, the change is in the first vertex that is still there to have changed.
  if (direction_ == Anchor::is_awaited) return !set_has(other_names_, name);
  // A resource and its `(prepare)` vertex are one.
  return names.action == kNoName && names.resource != kNoName && names.resource == before;
}

}  // namespace tfgd::diff
