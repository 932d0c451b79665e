#pragma once

// What a report says beside the findings. None of it bears on the verdict.

#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "check/finding.h"

namespace tfgd::check {
namespace note {

struct SeveralRuns {
  LogRole log = LogRole::only_log;
};

struct NoVersion {
  LogRole log = LogRole::only_log;
};

/// A release that is newer than any known one.
struct NewerVersion {
  LogRole log = LogRole::only_log;
};

struct Damaged {
  LogRole log = LogRole::only_log;
};

/// A cycle or failure of the old run, as if that had been examined alone.
struct OldFault {
  Finding finding;
};

/// Both runs are targeted, and one log does not say at what.
struct UnnamedTargets {};

/// The new plan destroys something, and the old log does not give its plan.
struct UnknownOldPlan {};

/// Earlier runs, by index, that may be other stacks and order the same resources differently.
struct Rivals {
  LogRole log = LogRole::only_log;
  std::vector<std::size_t> runs;
};

/// An earlier run, by index, that died before its plan graph, and may be another stack.
struct DeadPlan {
  std::size_t run = 0;
};

/// A pack's rule might apply, but the log lacks the references that would tell.
struct PackUnchecked {};
/// Only this log was made with mock providers.
struct MockAgainstReal {
  LogRole log = LogRole::new_log;
};
/// --phase names one that the runs do not share.
struct PhaseNotShared {
  model::PhaseKind phase = model::PhaseKind::plan;
};

/// --step names one that none of the phases shown has.
struct StepNotShown {
  std::string step;
};

struct Focused {
  bool matches_anything = false;
};

/// Findings that --phase or --focus left out.
struct Hidden {
  std::size_t findings = 0;
};

}  // namespace note

using Note = std::variant<note::SeveralRuns, note::NoVersion, note::NewerVersion, note::Damaged,
                          note::OldFault, note::UnnamedTargets, note::UnknownOldPlan, note::Rivals,
                          note::DeadPlan, note::PackUnchecked, note::MockAgainstReal,
                          note::PhaseNotShared, note::StepNotShown, note::Focused, note::Hidden>;

/// An `allow` or baseline entry that matched no finding.
struct StaleEntry {
  enum class Kind : std::uint8_t { allowance, baseline };

  Kind kind = Kind::allowance;
  std::string place;               ///< Its file and, in a rule file, its line.
  std::vector<std::string> parts;  ///< Its check, and the other parts of its key; safe to print.
};

}  // namespace tfgd::check
