#pragma once

// Words for a result as a whole: its verdict, and what is said beside the findings.

#include <string>
#include <vector>

#include "check/result.h"

namespace tfgd::report {

/// "FAIL"
std::string verdict_word(check::Verdict verdict);

/// Why there is no verdict, or nothing.
std::string shortfall_text(const check::Grounds& grounds);

std::string describe(const check::Note& note, const check::Result& result);
std::string describe(const check::StaleEntry& entry);

/// "aws 5.99.1 to 6.46.0", for each provider that both runs name with other versions. Sorted.
std::vector<std::string> provider_changes(const check::Result& result);

/// Empty unless the rule was skipped.
std::string why_skipped(const check::RuleOutcome& rule, const check::Result& result);

/// A line each for the rules, the accepted findings and the stale entries.
std::vector<std::string> remarks_on_gate(const std::vector<check::RuleOutcome>& rules,
                                         std::size_t allowed, std::size_t baselined,
                                         const std::vector<check::StaleEntry>& stale);
/// A line for each run that has phases which the other lacks.
std::vector<std::string> unpaired_phases(const check::Result& result);

/// All of those, and a line for each note.
std::vector<std::string> remarks_on(const check::Result& result);

}  // namespace tfgd::report
