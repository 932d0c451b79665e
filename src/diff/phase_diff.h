#pragma once

// How one phase differs between two runs, in four layers. Ids are in the runs' shared table.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "diff/canonical_run.h"
#include "diff/layer.h"

namespace tfgd::diff {

/// Names are those of `CanonicalPhase::compared_actions`.
struct OrderingDiff {
  graph::NearestPairs lost;
  graph::NearestPairs added;
  std::vector<graph::Edge> reversed;  ///< Lost, and now the other way round; nearest on a side.
  std::uint64_t uncompared = 0;       ///< Orderings of actions that only one side has.
  std::uint64_t compared = 0;         ///< Orderings that hold on either side among `actions`.
  std::vector<NameId> actions;        ///< Those that both sides have, as a sorted set.
};

struct TypeChange {
  NameId node = kNoName;
  NameId old_type = kNoName;
  NameId new_type = kNoName;
};

enum class StepChange : std::uint8_t { same, added, removed, renamed, moved, changed };
constexpr auto words_for(StepChange /*unused*/) {
  return word_list("same", "added", "removed", "renamed", "moved", "changed");
}

/// One row of the two pipelines, side by side. A moved step stands at its new place.
struct StepRow {
  StepChange change = StepChange::same;
  std::optional<std::size_t> old_index;
  std::optional<std::size_t> new_index;
  std::string old_name;
  std::string new_name;
  /// What one side's step did that leaves its graph unlike the other's.
  Changes only_old;
  Changes only_new;
  bool orders_actions = false;  ///< One of those is an edge between two actions.

  [[nodiscard]] const std::string& name() const { return new_index ? new_name : old_name; }
};

/// One row of two sequences, side by side. An empty name is a gap.
struct EvalRow {
  std::string old_action;
  std::string new_action;

  friend auto operator<=>(const EvalRow&, const EvalRow&) = default;
};

/// Vertices whose sequences differ in the same way.
struct SequenceDiff {
  std::vector<NameId> vertices;
  std::vector<EvalRow> rows;
};

/// An action that occurs more or less often among the vertices that could not be compared.
struct CountDiff {
  std::string action;
  std::int64_t old_count = 0;
  std::int64_t new_count = 0;
};

struct EvalDiff {
  std::vector<SequenceDiff> sequences;
  std::vector<CountDiff> counts;
  bool common_only = false;  ///< One log has eval nodes, and the other action lines.
};

struct PhaseDiff {
  const CanonicalPhase* old_phase = nullptr;
  const CanonicalPhase* new_phase = nullptr;
  OrderingDiff ordering;
  Changes graph;
  /// The removed edges whose ends are still ordered, by another path: a sorted set.
  std::vector<graph::Edge> rerouted;
  std::vector<TypeChange> retyped;
  std::vector<StepRow> steps;
  EvalDiff evals;
  std::vector<NotComparable> not_comparable;

  [[nodiscard]] model::PhaseKind kind() const { return new_phase->kind(); }
  [[nodiscard]] bool compares(Layer layer) const;
  [[nodiscard]] std::size_t changed_steps() const;
  [[nodiscard]] bool differs() const;
};

}  // namespace tfgd::diff
