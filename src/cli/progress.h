#pragma once

// What a command that plans says on standard error while it runs.

#include <functional>

#include "gate/job.h"

namespace tfgd::cli {

/// On a terminal there is one line, which is written over, and erased when the last copy of the
/// result goes. Elsewhere each stack that ends gets a line.
std::function<void(const gate::Event&)> progress_printer();

}  // namespace tfgd::cli
