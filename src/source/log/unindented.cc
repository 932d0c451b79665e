#include "source/log/unindented.h"

#include <algorithm>
#include <span>

#include "base/sorted.h"
#include "dialect/node_types.h"

namespace tfgd::source {
namespace {

class Restorer {
 public:
  Restorer(std::vector<DumpLine>& lines, const NameTable& names, const Dump& previous)
      : lines_(lines), names_(names), previous_(previous) {}

  Reading run() {
    std::vector<NameId> nodes;
    nodes.reserve(lines_.size());
    for (DumpLine& line : lines_) {
      nodes.push_back(line.node.name);
      line.indent = 1;
    }
    make_set(nodes);
    std::ranges::sort(nodes, {}, [&](NameId name) { return names_[name]; });

    std::size_t end = lines_.size();
    for (; !nodes.empty(); nodes.pop_back()) {
      std::size_t start = end;
      while (start > 0 && name_at(start - 1) != nodes.back()) --start;
      if (start == 0) return Reading::damaged;
      end = claim_with_copies(start - 1, end, nodes.size() > 1 ? nodes[nodes.size() - 2] : kNoName);
    }
    if (end != 0) return Reading::damaged;
    return guessed_ && has_copies_ ? Reading::doubtful : Reading::certain;
  }

 private:
  [[nodiscard]] NameId name_at(std::size_t at) const { return lines_[at].node.name; }

  /// Marks the node at `start`, whose dependencies run to `end`, and any copies of it that stand
  /// before it. Returns where the first of them starts.
  std::size_t claim_with_copies(std::size_t start, std::size_t end, NameId node_before) {
    const std::size_t size = end - start;
    for (std::size_t found = 1;; ++found, start -= size) {
      lines_[start].indent = 0;
      const auto block = std::span(lines_).subspan(start, size);
      if (start < size || !std::ranges::equal(std::span(lines_).subspan(start - size, size), block,
                                              {}, &DumpLine::node, &DumpLine::node)) {
        return start;
      }
      if (!is_copy(start - size, start, node_before, found)) return start;
      has_copies_ = true;
    }
  }

  /// Whether lines that repeat a node's are another vertex, rather than the end of the
  /// dependencies of the node before.
  bool is_copy(std::size_t start, std::size_t end, NameId node_before, std::size_t found) {
    if (start == 0) return true;
    for (std::size_t at = name_at(start - 1) == node_before ? start + 1 : start; at < end; ++at) {
      if (names_[name_at(at)] <= names_[name_at(at - 1)]) return true;
    }
    const model::Node& node = lines_[start].node;
    if (previous_.graph.has(node.name) && previous_.reading != Reading::doubtful) {
      const auto copies = previous_.copies.find(node.name);
      return copies != previous_.copies.end() && found < copies->second;
    }
    guessed_ = true;
    // From Terraform 1.10 a destroy plan names all instances of a resource alike.
    has_copies_ = has_copies_ ||
                  (node.type != kNoName && names_[node.name].ends_with(model::kDestroySuffix) &&
                   dialect::types::plans_instance_destruction(names_[node.type]));
    return false;
  }

  std::vector<DumpLine>& lines_;
  const NameTable& names_;
  const Dump& previous_;
  bool guessed_ = false;
  bool has_copies_ = false;
};

}  // namespace

Reading restore_indentation(std::vector<DumpLine>& lines, const NameTable& names,
                            const Dump& previous) {
  return Restorer(lines, names, previous).run();
}

}  // namespace tfgd::source
