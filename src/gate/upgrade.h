#pragma once

#include "comparison/estate.h"
#include "gate/job.h"

namespace tfgd::gate {

/// Finds the stacks, plans both sides of each that is affected, and judges them as one.
comparison::Estate upgrade(const Job& job, comparison::Request request,
                           comparison::StackObserver observer = {});

}  // namespace tfgd::gate
