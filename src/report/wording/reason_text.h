#pragma once

// Reasons in words, and the remedies that follow from them.

#include <string>
#include <vector>

#include "explain/reasons.h"

namespace tfgd::report {

/// One sentence, without the line of the log.
std::string sentence_for(const explain::Reason& reason, const diff::CanonicalRun& run);

/// A sentence for each, with its line of the log.
std::vector<std::string> lines_for(const explain::Reasons& reasons, const diff::CanonicalRun& run);

/// What is known to undo the first of the reasons that has a remedy; empty if none has.
std::string remedy_for(const explain::Reasons& reasons, const diff::CanonicalRun& run);

}  // namespace tfgd::report
