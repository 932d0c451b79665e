#pragma once

// What the page holds of one result, from the whole down to one run's phase. page/data.js has the
// types, and each function is in the file of its name.

#include <cstddef>
#include <string>

#include "base/json_text.h"
#include "explain/explained.h"
#include "report/graph/picture.h"
#include "report/html/page_names.h"
#include "report/html/phase_pair.h"

namespace tfgd::report {

/// A `Stack`, without a label or scenario. The result must not have been narrowed.
Json stack_data(const explain::Explained& result, const PictureOptions& options);
/// "8 resources in 3 graphs": the headline of a log that is only shown.
std::string contents_text(const diff::CanonicalRun& run);

/// Its `findings`, `causes` and `warnings`: their words, and where in the graphs they are. Findings
/// are listed, the gravest first, until they take `most_bytes`.
Json findings_data(const explain::Explained& result, std::size_t most_bytes);

/// Its `Graphs`, with where the page opens; null if the runs have none. Linear in the vertices and
/// edges that any step had.
Json graphs_data(const check::Result& result, const PictureOptions& options);

/// A `PhaseData`: the whole graph at every step, and how the runs differ in it. Lists of changes
/// that the page cannot work out from the graph have at most `most_listed` items.
Json phase_data(const PhasePair& phase, const check::Result& result, std::size_t most_listed,
                PageNames& names);

/// A `SideData`: the steps, the finished graph and the walk. `other` is the run that it is compared
/// with, or else its own.
Json side_data(const diff::CanonicalPhase& phase, const diff::CanonicalRun& other,
               PageNames& names);

}  // namespace tfgd::report
