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

/// What stays the same while a cause does, wherever its lines move and however many findings it
/// has. SARIF's fingerprints are made of it, so it never follows a change of wording.
std::string identity_of(const explain::Cause& cause, const check::Result& result);

}  // namespace tfgd::report
