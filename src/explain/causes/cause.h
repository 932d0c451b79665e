#pragma once

// A cause is a reason that findings share. One `depends_on` between two modules gives a finding for
// every pair of their resources, and has one cause:
//
//     b.1 ──┐                                        ┌──▶ a.1
//           ├──▶ module.b (expand) ╌╌▶ module.a ─────┤           `module.b (expand)` dropped
//     b.2 ──┘                                        └──▶ a.2    its reference to `module.a`

#include <cstddef>
#include <string>
#include <vector>

#include "check/result.h"
#include "explain/reasons.h"

namespace tfgd::explain {

/// Its side and edge are those of its first finding.
struct Cause : Reason {
  std::vector<std::size_t> findings;  ///< Their positions in the result, so the gravest first.
};

/// Stays the same while a cause does: in another scenario, wherever its lines move, and however
/// many findings it has. SARIF's fingerprints are made of it.
std::string identity_of(const Cause& cause, const check::Result& result);

/// Causes that come from one shared module differ only in the call that they lie within.
struct Likeness {
  std::string module;  ///< The innermost call that holds all that is named, with its final dot.
  std::string key;     ///< Of the cause and its first finding, within that call.
};

Likeness likeness_of(const Cause& cause, const check::Result& result);

}  // namespace tfgd::explain
