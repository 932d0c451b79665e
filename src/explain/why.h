#pragma once

// Why one thing waits for another, or does not: the answer to `why LOG FROM TO`.

#include <optional>
#include <string>
#include <vector>

#include "diff/canonical_run.h"
#include "explain/reasons.h"
#include "model/glob.h"

namespace tfgd::explain {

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
  const diff::CanonicalPhase* phase = nullptr;
  std::string from;
  std::string to;
  std::vector<EdgeHistory> path;
  // Without a path:
  std::vector<EdgeHistory> earlier_path;  ///< As it last ran, if it ever did.
  std::vector<EdgeHistory> reverse_path;

  Reasons reasons;           ///< For the edges of `path`, or else of `reverse_path`.
  std::vector<NameId> ends;  ///< The resources that were named, where a name is of only one.
};

/// Uses the last phase that has both, unless one is named. Throws if there is none.
Why explain_why(const diff::CanonicalRun& run, const model::Glob& waiter,
                const model::Glob& awaited, std::optional<model::PhaseKind> kind);

}  // namespace tfgd::explain
