#pragma once

#include "input/line_source.h"
#include "model/log.h"

namespace tfgd {

/// Reads a log of any version to its end, in one pass. A log with no sign of Terraform in it has
/// no runs. Throws only past a limit or on bytes that cannot be had.
Log parse_log(LineSource& source);

}  // namespace tfgd
