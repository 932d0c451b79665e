#include "check/accept/implied_pairs.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/sorted.h"

namespace tfgd::check {
namespace {

bool has_any_of(const graph::Group& sorted, const graph::Group& few) {
  return std::ranges::any_of(few, [&](graph::Vertex vertex) { return set_has(sorted, vertex); });
}

}  // namespace

ImpliedPairs::ImpliedPairs(const graph::Digraph& graph, const std::vector<graph::Edge>& pairs,
                           VerticesOf vertices_of)
    : search_(graph), vertices_of_(std::move(vertices_of)) {
  NameId last = kNoName;
  for (const auto [from, to] : as_set(pairs)) {
    if (std::exchange(last, from) != from) fans_.push_back({vertices_of_(from)});
    std::ranges::copy(vertices_of_(to), std::back_inserter(fans_.back().to));
  }
}

bool ImpliedPairs::has(graph::Edge pair) {
  if (fans_.empty()) return false;
  if (std::exchange(source_, pair.from) != pair.from) {
    const graph::Group below = search_.closure_of(vertices_of_(pair.from));
    graph::Group ends;
    for (const Fan& fan : fans_) {
      if (has_any_of(below, fan.from)) std::ranges::copy(fan.to, std::back_inserter(ends));
    }
    beyond_ = search_.closure_of(as_set(std::move(ends)));
  }
  return has_any_of(beyond_, vertices_of_(pair.to));
}

}  // namespace tfgd::check
