#pragma once

// From findings to PASS, FAIL or UNKNOWN, and to the exit status.

#include <cstdint>
#include <vector>

#include "check/result.h"

namespace tfgd::check {

enum class FailOn : std::uint8_t { error, warning, any, never };
constexpr auto words_for(FailOn /*unused*/) {
  return word_list("error", "warning", "any", "never");
}

struct Gate {
  FailOn fail_on = FailOn::error;
  std::vector<model::PhaseKind> required_phases;
  bool lets_rules_skip = false;  ///< They may apply in another stack or scenario.
};

enum class ExitStatus : std::uint8_t { clean = 0, findings = 1, could_not_judge = 2 };

/// Whether rules were given, and none applied. A diff has compared something whatever they do, so
/// there a rule for another stack, product or version does not count as given.
bool skips_every_rule(const std::vector<RuleOutcome>& rules, bool is_diff);

/// Sets the result's verdict and grounds.
ExitStatus judge(Result& result, const Gate& gate);

}  // namespace tfgd::check
