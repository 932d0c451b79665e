#pragma once

// Words for paths, for steps, and for what a log lacks.

#include <span>
#include <string>
#include <string_view>

#include "diff/build_history.h"
#include "diff/layer.h"

namespace tfgd::report {

/// "a -> b -> c"
std::string path_text(std::span<const diff::Link> path, const NameTable& names);
std::string path_text(const diff::Link& link, const NameTable& names);

/// "ReferenceTransformer, old.log:1479". Null is a step that the log does not show.
std::string cite(const model::Step* step, const diff::CanonicalRun& run);

std::string_view describe(model::Damage::Kind damage);

/// The cause, with the way to capture what is missing.
std::string_view explain(model::Gap gap);
std::string_view explain(const diff::Lack& lack);
/// The same for one layer of a phase; empty if the phase has it.
std::string_view explain_lack(diff::Layer layer, const model::Phase& phase);
/// "in the old log, ..."
std::string explain(const diff::NotComparable& layer);

}  // namespace tfgd::report
