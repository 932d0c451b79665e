#pragma once

// Recovers a dump whose indentation a web page has dropped.
//
// Every name is a node, so the sorted names are the node lines, in order. No node depends on
// itself, so each one's line is the last occurrence of its name before the next node's line.
// Reading backwards therefore leaves no choice, unless vertices share a name:
//
//     a        a         a
//     b    is    b   or  b      if the step before had two vertices named b
//     b        b         b

#include <vector>

#include "source/log/dump.h"

namespace tfgd::source {

/// Sets the indent of dependency lines to 1. O(n log n), for sorting the distinct names.
Reading restore_indentation(std::vector<DumpLine>& lines, const NameTable& names,
                            const Dump& previous);

}  // namespace tfgd::source
