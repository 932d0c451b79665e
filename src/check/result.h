#pragma once

// The one result from which every format is written. Its ids are in the runs' shared table.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "check/finding.h"
#include "check/notes.h"
#include "diff/run_diff.h"
#include "model/setback.h"

namespace tfgd::check {

enum class Verdict : std::uint8_t { pass, fail, unknown };
constexpr auto words_for(Verdict /*unused*/) {
  return word_list("pass", "fail", "unknown");
}

/// Why there is too little to go on for a pass.
enum class Shortfall : std::uint8_t {
  none,
  required_phase,
  no_gated_phase,
  nothing_shared,     ///< Graphs were compared, but no resource exists in both.
  both_stop_short,    ///< One fault keeps both runs from a graph that should be compared.
  nothing_inspected,  ///< A check found no resource in a gated graph, and applied no rule.
  every_rule_skipped,
  runs_disagree,
  dead_plan
};

/// What the verdict rests on. It is fixed when the result is judged, so narrowing cannot alter it.
struct Grounds {
  std::size_t errors = 0;
  std::size_t warnings = 0;
  Shortfall shortfall = Shortfall::none;
  std::vector<model::PhaseKind> missing;  ///< The required phases that are not there.
  bool is_diff = false;
  bool differs = false;  ///< Only under `--fail-on any`.
};

/// A finding that another check's finding stands in for, until that one is accepted.
struct HeldBack {
  Check by = Check::scope_differs;
  Finding finding;
};

/// What a check of one log looked at.
struct Inspection {
  std::size_t resources = 0;             ///< That exist.
  std::vector<model::PhaseKind> phases;  ///< The gated ones with a whole graph, as a sorted set.
};

struct Result : diff::RunDiff {
  const diff::CanonicalRun* old_run = nullptr;  ///< Null when one log is examined alone.
  const diff::CanonicalRun* new_run = nullptr;
  std::string stack;  ///< The label by which rules and baselines know it; may be empty.
  bool is_one_of_many = false;
  bool has_one_configuration = false;  ///< Known from the capture, since no log can show it.
  bool has_rivals = false;             ///< It is not known which of a log's runs is this stack's.
  bool follows_dead_plan = false;      ///< Of a log that is examined alone; see note::DeadPlan.
  /// The error as Terraform printed it, where it was watched and not only its log read.
  std::optional<model::Setback> reported_error;
  std::vector<Coverage> coverage;  ///< Of the phases that count as compared. Narrowing leaves it.
  std::size_t compared_resources = 0;
  std::optional<Inspection> inspection;
  bool both_stop_short = false;
  std::vector<Finding> findings;
  std::vector<HeldBack> held_back;
  std::vector<RuleOutcome> rules;
  std::vector<Note> notes;

  std::size_t allowed = 0;    ///< Findings that the rule file accepts.
  std::size_t baselined = 0;  ///< Findings that the baseline accepts.
  std::vector<StaleEntry> stale;

  Verdict verdict = Verdict::unknown;
  Grounds grounds;
  Severity failing_severity = Severity::error;

  [[nodiscard]] const NameTable& names() const { return new_run->shared(); }
  [[nodiscard]] const diff::CanonicalRun& run(Side side) const {
    return side == Side::old_run ? *old_run : *new_run;
  }
  [[nodiscard]] const diff::CanonicalRun& run(LogRole log) const {
    return log == LogRole::old_log ? *old_run : *new_run;
  }
  /// The phases in the coverage, as a sorted set.
  [[nodiscard]] std::vector<model::PhaseKind> compared() const;
  [[nodiscard]] std::size_t count(RuleStatus status) const;
  [[nodiscard]] bool has(Check check) const;
};

}  // namespace tfgd::check
