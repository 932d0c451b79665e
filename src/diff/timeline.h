#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "diff/result.h"

namespace tfgd {

enum class TimelineTopic : std::uint8_t { finding, step, eval };
template <>
inline constexpr auto kNames<TimelineTopic> = word_list("finding", "step", "eval");

enum class Presence : std::uint8_t { absent, present, unknown };
template <>
inline constexpr auto kNames<Presence> = word_list("absent", "present", "unknown");

/// A difference from the first run, and the runs that have it.
struct TimelineRow {
  TimelineTopic topic = TimelineTopic::finding;
  std::string text;
  std::vector<PhaseKind> phases;
  std::vector<Presence> presence;  ///< By run. Unknown where the layer was not comparable.
  Check check = Check::rule;       ///< Of a finding.
  Severity severity = Severity::info;

  [[nodiscard]] std::size_t first_present() const;
  /// The first later run that lacks it, or the number of runs.
  [[nodiscard]] std::size_t first_gone() const;
};

struct Timeline {
  std::vector<const RunView*> runs;
  std::vector<Verdict> verdicts;  ///< Of each run but the first, against the first.
  std::vector<TimelineRow> rows;
};

/// `results` compare the first run with each later one, and have been judged.
Timeline make_timeline(const std::vector<Result>& results);

}  // namespace tfgd
