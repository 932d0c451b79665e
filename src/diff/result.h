#pragma once

// The one result from which every format is written. Its ids are in the runs' shared table.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "diff/finding.h"
#include "model/view.h"

namespace tfgd {

enum class Layer : std::uint8_t { ordering, graph, steps, evals };
template <>
inline constexpr auto kNames<Layer> = word_list("ordering", "graph", "steps", "evals");

struct NotComparable {
  Layer layer = Layer::ordering;
  std::string reason;
};

struct OrderingDiff {
  NearestPairs lost;
  NearestPairs added;
  std::vector<Edge> reversed;    ///< Lost, and now the other way round; nearest on a side.
  std::uint64_t uncompared = 0;  ///< Orderings of actions that only one side has.
};

struct TypeChange {
  NameId node = kNoName;
  NameId old_type = kNoName;
  NameId new_type = kNoName;
};

enum class StepChange : std::uint8_t { same, added, removed, renamed, moved, changed };
template <>
inline constexpr auto kNames<StepChange> = word_list("same", "added", "removed", "renamed", "moved",
                                                     "changed");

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
  const PhaseView* old_phase = nullptr;
  const PhaseView* new_phase = nullptr;
  OrderingDiff ordering;
  Changes graph;
  std::vector<TypeChange> retyped;
  std::vector<StepRow> steps;
  EvalDiff evals;
  std::vector<NotComparable> not_comparable;

  [[nodiscard]] PhaseKind kind() const { return new_phase->kind(); }
  [[nodiscard]] bool compares(Layer layer) const;
  [[nodiscard]] std::size_t changed_steps() const;
  [[nodiscard]] bool differs() const;
};

enum class Verdict : std::uint8_t { pass, fail, unknown };
template <>
inline constexpr auto kNames<Verdict> = word_list("pass", "fail", "unknown");

enum class RuleStatus : std::uint8_t { passed, failed, skipped };
template <>
inline constexpr auto kNames<RuleStatus> = word_list("passed", "failed", "skipped");

struct RuleOutcome {
  std::string name;
  RuleStatus status = RuleStatus::skipped;
  std::string reason;  ///< Why it was skipped.
};

struct Result {
  const RunView* old_run = nullptr;  ///< Null when rules are checked on one log.
  const RunView* new_run = nullptr;
  std::vector<PhaseDiff> phases;
  std::vector<PhaseKind> only_old;
  std::vector<PhaseKind> only_new;
  std::vector<Finding> findings;
  std::vector<RuleOutcome> rules;
  std::vector<std::string> notes;

  std::size_t allowed = 0;         ///< Findings that the rule file accepts.
  std::size_t baselined = 0;       ///< Findings that the baseline accepts.
  std::vector<std::string> stale;  ///< Entries of either that matched nothing.

  Verdict verdict = Verdict::unknown;
  std::string headline;  ///< The verdict's grounds, in one line.
  Severity failing_severity = Severity::error;

  [[nodiscard]] const NameTable& names() const { return new_run->shared(); }
  /// The phases whose ordering was compared.
  [[nodiscard]] std::vector<PhaseKind> compared() const;
  [[nodiscard]] std::size_t count(RuleStatus status) const;
};

}  // namespace tfgd
