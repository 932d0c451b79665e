#pragma once

// The objects that several JSON reports have in common. docs/json.md lists their keys.

#include <nlohmann/json.hpp>
#include <vector>

#include "base/json_text.h"
#include "explain/explained.h"

namespace tfgd::report {

inline constexpr int kReportFormat = 1;

/// Sorted by name.
Json json_of(const std::vector<NameId>& ids, const NameTable& names);
Json json_of(const std::vector<graph::Edge>& edges, const NameTable& names);

Json json_of(const std::vector<model::PhaseKind>& phases);
Json json_of(const diff::CanonicalRun& run);
Json json_of(const model::Place& place);
Json json_of(const check::Finding& finding, const explain::Explained& result);
Json json_of(const std::vector<check::Coverage>& coverage);
/// Adds "nodes" and "edges", each with "added" and "removed".
void add_changes(Json& object, const diff::Changes& changes, const NameTable& names);
Json json_of(const diff::OrderingDiff& ordering, const NameTable& names);
Json json_of(const diff::EvalDiff& evals, const NameTable& names);

/// Null for the 0 of a snapshot.
Json line_or_null(LineNumber line);

}  // namespace tfgd::report
