#pragma once

// What makes a cause the same one in another scenario, or its like in another stack.

#include <string>

#include "explain/causes/cause.h"

namespace tfgd::explain {

/// Stays the same while a cause does, wherever its lines move and however many findings it has.
/// SARIF's fingerprints are made of it.
std::string identity_of(const Cause& cause, const check::Result& result);

/// Causes that come from one shared module differ only in the call that they lie within.
struct Likeness {
  std::string module;  ///< The innermost call that holds all that is named, with its final dot.
  std::string key;     ///< Of the cause and its first finding, within that call.
};

Likeness likeness_of(const Cause& cause, const check::Result& result);

}  // namespace tfgd::explain
