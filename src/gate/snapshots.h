#pragma once

#include <functional>
#include <string>
#include <vector>

#include "comparison/stack_result.h"
#include "gate/job.h"

namespace tfgd::gate {

/// One stack in one workspace, as `capture` leaves it.
struct Captured {
  std::string label;
  Path file;             ///< A relative path for its snapshot.
  std::string snapshot;  ///< Empty if the state allows none of the scenarios.
  std::vector<comparison::StackNote> notes;
  std::vector<comparison::Obstacle> obstacles;
};

/// Plans each stack with the job's new release. `keep` gets it at once, on one thread at a time.
void capture_stacks(const Job& job, bool is_lean, const std::function<void(Captured)>& keep);

}  // namespace tfgd::gate
