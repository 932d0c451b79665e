#pragma once

#include <string>
#include <vector>

#include "diff/narrowing.h"
#include "diff/result.h"
#include "report/page.h"

namespace tfgd {

/// The verdict and findings, then each layer's changes.
std::string text_report(const Result& result, const Narrowing& narrowing, TextOptions options);

void print_findings(Page& page, const std::vector<Finding>& findings);

/// "FAIL"
std::string verdict_word(Verdict verdict);

/// What is said beside the findings: rules, accepted findings, unpaired phases and notes.
std::vector<std::string> remarks_on(const Result& result);

}  // namespace tfgd
