#pragma once

#include <memory>

#include "report/formats.h"
#include "report/items.h"

namespace tfgd::report {

/// How much of a result the text has room for.
Extent extent_of(TextOptions options);

/// The verdict, a row for each of several stacks, the findings, and the layers of a lone stack.
std::unique_ptr<Writer> text_writer(const ReportOptions& options);

void print_findings(TextWriter& out, const explain::Explained& result);

}  // namespace tfgd::report
