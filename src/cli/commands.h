#pragma once

#include <span>

#include "diff/verdict.h"

namespace tfgd {

/// Does all that a command line asks, and reports any error on standard error.
ExitStatus run_command_line(std::span<const char* const> arguments);

}  // namespace tfgd
