#pragma once

// Orderings come from references, and not from values. So an argument that fails on an invented
// value is given another in the copy, in a way that keeps what it refers to:
//
//     subnet = local.zones[var.zone]
//     subnet = [can(local.zones[var.zone]), UNKNOWN][1]
//
// A value of unknown type suits whatever reads it. `count` and `for_each` get one instance.

#include <optional>
#include <set>
#include <vector>

#include "capture/workdir.h"

namespace tfgd::capture {

/// An argument, in terms that hold on both sides.
struct Fallback {
  Path module;  ///< From the root module.
  Words names;
  std::size_t ordinal = 0;  ///< Among those that have these names.

  friend auto operator<=>(const Fallback&, const Fallback&) = default;
};

/// Keeps every validation and condition from failing, and takes out what would reach a backend or a
/// key service.
void disarm(Workdir& workdir);

/// The argument at a byte of a file. None if there is none, or it cannot have a fallback or has
/// one.
std::optional<Fallback> fallback_at(const Workdir& workdir, const Path& file, std::size_t byte);

/// Returns the places of those that the copy has, from the root module.
std::vector<model::Place> apply_fallbacks(const Workdir& workdir,
                                          const std::set<Fallback>& fallbacks);

}  // namespace tfgd::capture
