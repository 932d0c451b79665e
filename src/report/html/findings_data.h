#pragma once

// What the page holds of one stack's findings: their words, and where in the graphs they are.

#include <cstddef>

#include "base/json_text.h"
#include "explain/explained.h"

namespace tfgd::report {

/// The `findings`, `causes` and `warnings` of a `Stack` in page/data.js. Findings are listed, the
/// gravest first, until they take `most_bytes`.
Json findings_data(const explain::Explained& result, std::size_t most_bytes);

}  // namespace tfgd::report
