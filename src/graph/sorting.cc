#include "graph/sorting.h"

#include <algorithm>

#include "base/lists.h"

namespace tfgd::graph {
namespace {

struct NameOrder {
  const NameTable& names;

  bool operator()(NameId left, NameId right) const { return names[left] < names[right]; }
  bool operator()(Edge left, Edge right) const {
    return left.from == right.from ? (*this)(left.to, right.to) : (*this)(left.from, right.from);
  }
};

}  // namespace

std::vector<NameId> by_name(std::vector<NameId> ids, const NameTable& names) {
  std::ranges::sort(ids, NameOrder{names});
  return ids;
}

std::vector<Edge> by_name(std::vector<Edge> edges, const NameTable& names) {
  std::ranges::sort(edges, NameOrder{names});
  return edges;
}

NameId first_by_name(const std::vector<NameId>& ids, const NameTable& names) {
  return std::ranges::min(ids, NameOrder{names});
}

Edge first_by_name(const std::vector<Edge>& edges, const NameTable& names) {
  return std::ranges::min(edges, NameOrder{names});
}

std::vector<std::string> texts(const std::vector<NameId>& ids, const NameTable& names) {
  return mapped<std::string>(by_name(ids, names), [&](NameId id) { return names[id]; });
}

}  // namespace tfgd::graph
