#pragma once

// The objects that several JSON reports have in common. docs/json.md lists their keys.

#include <nlohmann/json.hpp>
#include <vector>

#include "diff/result.h"
#include "snapshot/json_text.h"

namespace tfgd {

inline constexpr int kReportFormat = 1;

/// Sorted by name.
Json json_of(const std::vector<NameId>& ids, const NameTable& names);
Json json_of(const std::vector<Edge>& edges, const NameTable& names);

Json json_of(const std::vector<PhaseKind>& phases);
Json json_of(const RunView& run);
Json json_of(const Finding& finding);
Json json_of(const std::vector<Finding>& findings);
/// Adds "nodes" and "edges", each with "added" and "removed".
void add_changes(Json& object, const Changes& changes, const NameTable& names);
Json json_of(const OrderingDiff& ordering, const NameTable& names);
Json json_of(const EvalDiff& evals, const NameTable& names);

/// Null for the 0 of a snapshot.
Json line_or_null(LineNumber line);

}  // namespace tfgd
