#pragma once

// A cause in words: what changed, and what can be done about it.

#include <string>

#include "explain/causes/cause.h"

namespace tfgd::report {

/// One sentence, which follows that of the cause's first finding and may call its chief "it".
/// Empty if it would add nothing to that.
std::string explain(const explain::Cause& cause, const check::Result& result);

/// Empty unless one follows from the cause.
std::string remedy_for(const explain::Cause& cause, const check::Result& result);

}  // namespace tfgd::report
