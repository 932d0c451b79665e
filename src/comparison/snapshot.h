#pragma once

// Taking a snapshot, as one call.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "comparison/operand.h"
#include "source/snapshot/snapshot_file.h"

namespace tfgd::comparison {

struct SnapshotOptions {
  std::optional<std::string> salt;  ///< With one, even an empty one, names are anonymized.
  bool lean = false;
};

/// The runs that a verdict on the stacks looks at: in each scenario its rivals, a plan that died,
/// the chosen one, and a later attempt that failed. They point into the stacks' logs. Throws if a
/// file could not be read.
std::vector<source::StoredRun> runs_to_store(std::span<const StackSide> stacks);

/// The text of the file. Takes at least one run, each from the `runs` of its log, in the order in
/// which they ran.
std::string take_snapshot(std::span<const source::StoredRun> runs, const SnapshotOptions& options);

}  // namespace tfgd::comparison
