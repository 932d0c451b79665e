#pragma once

// The library from text to verdict, with results as strings that a test can spell out.

#include <functional>
#include <string>
#include <string_view>

#include "support/logs.h"

namespace tfgd::comparison {
struct Estate;
struct Request;
}  // namespace tfgd::comparison

namespace tfgd::test {

/// The call that the executable makes.
comparison::Estate compared(std::string_view old_log, std::string_view new_log,
                            const comparison::Request& request);

/// Of all stacks together.
struct Judgement {
  std::string verdict;
  /// Errors and warnings, as "error ordering-lost A -> B" or "error failure SUBJECT".
  Strings findings;
  Strings errors;  ///< Of those findings, without the severity.
  /// The messages of all findings, their details, and the notes.
  std::string words;
  bool differs = false;  ///< In any layer of any phase.
  /// "apply evals", for each layer that could not be compared.
  Strings not_comparable;
};

Judgement diff(std::string_view old_log, std::string_view new_log, const std::string& rules = "");
Judgement check(std::string_view log, const std::string& rules);

/// One phase of the run that a diff would use, in canonical names.
struct PhaseFacts {
  Strings nodes;
  Strings edges;     ///< "A -> B"
  Strings ordering;  ///< "A -> B"
  Strings steps;
  Strings sequences;  ///< "VERTEX: ACTION ACTION", where certain.
  bool is_whole = false;
  bool is_walked = false;
};

PhaseFacts phase_of(std::string_view log, std::string_view kind);
/// For each run, "VERSION COMMAND: PHASE PHASE".
Strings runs_of(std::string_view log);
/// The numbers of the lines at which the log is damaged.
std::vector<std::size_t> damage_of(std::string_view log);

std::string snapshot_of(std::string_view log);
std::string lean_of(std::string_view log);
std::string anonymized(std::string_view log, const std::string& salt);
std::string rules_of(std::string_view log);

/// The message of the Error that `action` throws; empty if it throws none.
std::string error_of(const std::function<void()>& action);

}  // namespace tfgd::test
