#pragma once

// A finding in words. Every format takes its sentences from here.

#include <string>
#include <vector>

#include "explain/explained.h"

namespace tfgd::report {

/// All of it is safe to print, and none of it has a line break.
struct FindingText {
  /// One sentence. It has no file or line, so a snapshot gives the same as its log.
  std::string message;
  std::vector<std::string> details;
  std::vector<std::string> related;  ///< The actions skipped, or the instances affected.
};

/// The finding must be of this result.
FindingText describe(const check::Finding& finding, const check::Result& result);

/// The same, with the reasons behind it.
FindingText describe(const check::Finding& finding, const explain::Explained& result);

/// "rules.yaml:4" for a broken rule; otherwise empty.
std::string rule_place(const check::Finding& finding);

}  // namespace tfgd::report
