#pragma once

// What the page holds of one result: a stack, in one scenario.

#include <string>

#include "base/json_text.h"
#include "explain/explained.h"
#include "report/graph/picture.h"

namespace tfgd::report {

/// "8 resources in 3 graphs": the headline of a log that is only shown.
std::string contents_text(const diff::CanonicalRun& run);

/// A `Stack` of page/data.js, without a label or scenario. The result must not have been narrowed.
Json stack_data(const explain::Explained& result, const PictureOptions& options);

}  // namespace tfgd::report
