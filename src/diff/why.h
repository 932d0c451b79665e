#pragma once

#include <optional>
#include <string>
#include <vector>

#include "diff/finding.h"
#include "model/glob.h"
#include "model/view.h"

namespace tfgd {

struct EdgeEvent {
  bool added = true;
  std::string step;
  LineNumber line = 0;
};

/// An edge, and every step that added or removed it.
struct EdgeHistory {
  std::string from;
  std::string to;
  std::vector<EdgeEvent> events;
};

/// Why one thing waits for another in one phase, or does not.
struct Why {
  const PhaseView* phase = nullptr;
  std::string from;
  std::string to;
  std::vector<EdgeHistory> path;
  // Without a path:
  std::vector<EdgeHistory> earlier_path;  ///< As it last ran, if it ever did.
  std::vector<EdgeHistory> reverse_path;
};

/// Uses the last phase that has both, unless one is named. Throws if there is none.
Why explain_why(const RunView& run, const Glob& from, const Glob& to,
                std::optional<PhaseKind> kind);

}  // namespace tfgd
