#pragma once

// The layers' changes as text: alike ones grouped, and the telling ones first.

#include "diff/result.h"
#include "report/page.h"

namespace tfgd {

void print_ordering(Page& page, const OrderingDiff& ordering, const NameTable& names);
void print_graph_changes(Page& page, const Changes& changes, const std::vector<TypeChange>& retyped,
                         const NameTable& names);
/// `in_detail` lists each step's nodes and edges too.
void print_steps(Page& page, const PhaseDiff& phase, bool in_detail);
void print_evals(Page& page, const EvalDiff& evals, const NameTable& names);

/// "+3 -1 nodes, +2 edges"
std::string summarize(const Changes& changes);
/// All layers of a phase in one line.
std::string summarize(const PhaseDiff& phase);

}  // namespace tfgd
