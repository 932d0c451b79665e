#pragma once

#include <vector>

#include "diff/phase_diff.h"

namespace tfgd::diff {

/// Of two graphs in shown names.
Changes diff_graphs(const model::Graph& before, const model::Graph& after);

/// For `PhaseDiff::rerouted`. Sweeps the new graph.
std::vector<graph::Edge> rerouted_edges(const PhaseDiff& phase);

/// The nodes of both whose Go type was changed or, if `raw`, merely renamed.
std::vector<TypeChange> diff_types(const model::Graph& before, const model::Graph& after,
                                   const NameTable& names, bool raw);

}  // namespace tfgd::diff
