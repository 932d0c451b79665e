#pragma once

#include "diff/result.h"

namespace tfgd {

/// Of two snapshots in shown names.
Changes diff_graphs(const Snapshot& before, const Snapshot& after);

/// The nodes of both whose Go type was changed or, if `raw`, merely renamed.
std::vector<TypeChange> diff_types(const Snapshot& before, const Snapshot& after,
                                   const NameTable& names, bool raw);

}  // namespace tfgd
