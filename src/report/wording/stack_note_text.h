#pragma once

#include <string>

#include "comparison/stack_notes.h"

namespace tfgd::report {

std::string describe(const comparison::StackNote& note);

}
