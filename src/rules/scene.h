#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/paths.h"
#include "graph/reachability.h"
#include "model/selection.h"

namespace tfgd {

/// One graph that rules are held against, with all that they may ask of it worked out once.
class Scene {
 public:
  /// The finished graph, or the one after a step.
  Scene(const PhaseView& phase, std::optional<std::size_t> step);
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;
  ~Scene() = default;

  [[nodiscard]] const PhaseView& phase() const { return phase_; }
  [[nodiscard]] const Digraph& graph() const { return graph_; }
  [[nodiscard]] const Selector& selector() const { return selector_; }
  [[nodiscard]] const Reachability& reachability() const { return reachability_; }
  Path path(const Group& from, const Group& to) { return search_.shortest_path(from, to); }

  /// The actions that the vertices wait for with no other action between.
  std::vector<std::string> nearest_actions(const Group& from);

 private:
  Scene(const PhaseView& phase, const Snapshot& snapshot);

  const PhaseView& phase_;
  Digraph graph_;
  Selector selector_;
  Reachability reachability_;
  Search search_;
};

/// Everything that a run names in any phase, step or walk.
class Inventory {
 public:
  explicit Inventory(const RunView& run) : run_(run) {}

  /// Whether the glob matches some name, `(destroy)` aside.
  bool has(const Glob& glob);
  /// What it captures from each such name.
  std::vector<Glob::Captures> find(const Glob& glob);
  std::string_view nearest_to(const Glob& glob);

 private:
  void take_stock(const PhaseView& phase);
  const std::vector<std::string_view>& names_like(const Glob& glob);

  const RunView& run_;
  std::vector<std::string_view> resources_;
  std::vector<std::string_view> instances_;
  std::vector<std::string_view> vertices_;
};

}  // namespace tfgd
