#pragma once

// In which of several runs each difference from the first one comes, and goes.

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <variant>
#include "check/result.h"

namespace tfgd::explain {

/// A finding, as the first run that has it gives it.
struct SeenFinding {
  const check::Finding* finding = nullptr;
  const check::Result* result = nullptr;
};

struct PipelineChange {
  std::string step;  ///< By its old name, if it was renamed.
  diff::StepChange change = diff::StepChange::added;
  std::string new_name;  ///< Only if it was renamed.

  friend auto operator<=>(const PipelineChange&, const PipelineChange&) = default;
};

struct EvalCountChange {
  bool grew = false;
  std::string action;

  friend auto operator<=>(const EvalCountChange&, const EvalCountChange&) = default;
};

/// The alternatives of `TimelineRow::difference`.
enum class TimelineTopic : std::uint8_t { finding, step, eval };
constexpr auto words_for(TimelineTopic /*unused*/) {
  return word_list("finding", "step", "eval");
}

enum class Presence : std::uint8_t { absent, present, unknown };
constexpr auto words_for(Presence /*unused*/) {
  return word_list("absent", "present", "unknown");
}

/// A difference from the first run, and the runs that have it.
struct TimelineRow {
  std::variant<SeenFinding, PipelineChange, EvalCountChange> difference;
  std::vector<model::PhaseKind> phases;
  std::vector<Presence> presence;  ///< By run. Unknown where the layer was not comparable.

  [[nodiscard]] TimelineTopic topic() const {
    return static_cast<TimelineTopic>(difference.index());
  }
  /// Info, unless it is a finding.
  [[nodiscard]] check::Severity severity() const;
  [[nodiscard]] std::size_t first_present() const;
  /// The first later run that lacks it, or the number of runs.
  [[nodiscard]] std::size_t first_gone() const;
};

struct Timeline {
  std::vector<const diff::CanonicalRun*> runs;
  std::vector<check::Verdict> verdicts;  ///< Of each run but the first, against the first.
  std::vector<TimelineRow> rows;

  /// The first two runs of one product, by index, whose releases came in the opposite order.
  [[nodiscard]] std::optional<std::pair<std::size_t, std::size_t>> out_of_order() const;
};

/// `results` compare the first run with each later one, and have been judged. The timeline
/// points into them.
Timeline make_timeline(const std::vector<check::Result>& results);

}  // namespace tfgd::explain
