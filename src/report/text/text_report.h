#pragma once

#include <string>

#include "check/result.h"
#include "explain/narrowing.h"
#include "report/digest.h"
#include "report/text/text_writer.h"

namespace tfgd::report {

/// How much of a result the text has room for.
Extent extent_of(TextOptions options);

/// The verdict and findings, then each layer's changes.
std::string text_report(const check::Result& result, const explain::Narrowing& narrowing,
                        TextOptions options);

/// The verdict on an estate, a row for each stack, and the findings.
std::string text_report(const Digest& digest, TextOptions options);

void print_findings(TextWriter& out, const check::Result& result);

}  // namespace tfgd::report
