#include "source/log/failures.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "base/sorted.h"

namespace tfgd::source {
namespace {

class Outcomes {
 public:
  Outcomes(const model::Walk& walk, const model::Graph& graph, Owners& owners,
           std::size_t name_count)
      : graph_(graph),
        owners_(owners),
        dependents_(graph::Digraph(name_count, graph.edges).reversed()),
        visited_(name_count) {
    for (const model::Visit& visit : walk.visits) visited_[visit.vertex] = true;
    // Subgraphs have a root too, so that name may be both visited and skipped.
    for (const NameId vertex : walk.skipped) visited_[vertex] = false;
  }

  [[nodiscard]] NameId in_main_graph(NameId vertex) const {
    return graph_.has(vertex) ? vertex : owners_.of(vertex);
  }

  [[nodiscard]] bool let_others_run(NameId vertex) const {
    const NameId main = in_main_graph(vertex);
    if (main == kNoName) return false;
    return std::ranges::any_of(dependents_.successors(main), [&](graph::Vertex dependent) {
      return visited_[dependent] && !dependents_.successors(dependent).empty();
    });
  }

  /// Visited vertices that hold up a skipped one, and let nothing else run.
  [[nodiscard]] std::vector<NameId> last_before(const std::vector<NameId>& skipped) const {
    std::vector<NameId> vertices;
    for (const graph::Edge edge : graph_.edges) {
      if (set_has(skipped, edge.from) && visited_[edge.to]) vertices.push_back(edge.to);
    }
    make_set(vertices);
    std::erase_if(vertices, [&](NameId vertex) { return let_others_run(vertex); });
    return vertices;
  }

  [[nodiscard]] std::vector<NameId> held_up_by(const std::vector<model::Failure>& failures) const {
    std::vector<NameId> failed;
    for (const model::Failure& failure : failures) {
      for (const NameId suspect : failure.suspects) failed.push_back(in_main_graph(suspect));
    }
    std::erase(failed, kNoName);
    std::vector<NameId> waiting = graph::Search(dependents_).reachable(failed);
    std::erase_if(waiting, [&](NameId vertex) { return visited_[vertex]; });
    return as_set(std::move(waiting));
  }

 private:
  const model::Graph& graph_;
  Owners& owners_;
  graph::Digraph dependents_;
  std::vector<bool> visited_;
};

/// For a vertex that may have had any of several failures: what those agree on. No line of the
/// others is certain after that.
model::Failure guess_failure_of(NameId vertex, std::vector<model::Failure>& open) {
  std::optional<model::Failure> own;
  for (model::Failure& other : open) {
    if (set_has(other.suspects, vertex)) {
      if (!own) own = model::Failure{{vertex}, other.action, other.line, other.running};
      if (other.action != own->action) own->action.clear();
      if (other.line != own->line) own->line = 0;
    }
    other.line = 0;
  }
  return own.value_or(model::Failure{{vertex}});
}

/// A vertex fails once, so as many failures as suspects leave no doubt about any.
void name_each_if_all_failed(std::vector<model::Failure>& failures) {
  std::vector<NameId> suspects;
  for (const model::Failure& failure : failures) suspects = set_either(suspects, failure.suspects);
  const auto is_certain = [](const model::Failure& failure) {
    return failure.suspects.size() == 1;
  };
  if (suspects.size() != failures.size() || std::ranges::all_of(failures, is_certain)) return;

  std::vector<model::Failure> named;
  std::vector<model::Failure> open = failures;
  while (!suspects.empty()) {
    // One that is certain leaves fewer to choose from for the others.
    const auto certain = std::ranges::find_if(open, is_certain);
    const NameId vertex = certain == open.end() ? suspects.front() : certain->suspects[0];
    named.push_back(
        certain == open.end()
            ? guess_failure_of(vertex, open)
            : model::Failure{{vertex}, certain->action, certain->line, certain->running});
    for (model::Failure& other : open) std::erase(other.suspects, vertex);
    std::erase(suspects, vertex);
  }
  std::ranges::sort(named, {}, &model::Failure::suspects);
  failures = std::move(named);
}

/// The culprits, and whatever else must have failed for the rest to be skipped.
std::vector<model::Failure> infer_failures(const std::vector<NameId>& skipped,
                                           const std::vector<Culprit>& culprits,
                                           const Outcomes& outcomes) {
  std::vector<model::Failure> failures = culprits;
  std::vector<NameId> suspects =
      outcomes.last_before(set_minus(skipped, outcomes.held_up_by(culprits)));
  if (failures.empty() || !suspects.empty()) failures.push_back({std::move(suspects)});
  return failures;
}

/// A culprit's error is the first that follows it and may be its own.
void narrow_to_culprits(std::vector<model::Failure>& failures,
                        const std::vector<Culprit>& culprits) {
  for (const Culprit& culprit : culprits) {
    if (std::ranges::find(failures, culprit.suspects, &model::Failure::suspects) !=
        failures.end()) {
      continue;
    }
    const auto own = std::ranges::find_if(failures, [&](const model::Failure& failure) {
      return failure.line > culprit.line &&
             (failure.suspects.empty() || set_has(failure.suspects, culprit.suspects[0]));
    });
    if (own != failures.end()) own->suspects = culprit.suspects;
  }
}

/// From 1.1 an instance's error is logged again for the vertex that expanded it.
void drop_repeats(std::vector<model::Failure>& failures, const Outcomes& outcomes) {
  std::set<std::vector<NameId>> seen;
  std::erase_if(failures, [&](const model::Failure& failure) {
    if (!seen.insert(failure.suspects).second) return true;
    if (failure.suspects.size() == 1) seen.insert({outcomes.in_main_graph(failure.suspects[0])});
    return false;
  });
}

}  // namespace

void settle_failures(model::Walk& walk, const std::vector<Culprit>& culprits,
                     const model::Graph& graph, Owners& owners, std::size_t name_count) {
  make_set(walk.skipped);
  if (walk.failures.empty() && walk.skipped.empty()) return;
  const Outcomes outcomes(walk, graph, owners, name_count);

  // From 0.14 to 1.0 a vertex fails without a word.
  if (walk.failures.empty()) walk.failures = infer_failures(walk.skipped, culprits, outcomes);
  for (model::Failure& failure : walk.failures) {
    std::vector<NameId> left = failure.suspects;
    std::erase_if(left, [&](NameId vertex) { return outcomes.let_others_run(vertex); });
    if (!left.empty()) failure.suspects = std::move(left);
  }
  narrow_to_culprits(walk.failures, culprits);
  name_each_if_all_failed(walk.failures);
  drop_repeats(walk.failures, outcomes);
  for (model::Failure& failure : walk.failures) {
    std::erase_if(failure.running, [&](NameId other) { return set_has(failure.suspects, other); });
  }
  // To 0.8 no line says what was skipped.
  if (walk.skipped.empty()) walk.skipped = outcomes.held_up_by(walk.failures);
}

}  // namespace tfgd::source
