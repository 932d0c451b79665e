#pragma once

// A module that is planned with no caller lacks the provider blocks that one would pass it.

#include <set>
#include <string>

#include "capture/workdir.h"

namespace tfgd::capture {

/// Writes them into the copy's root module, and returns their aliases.
std::set<std::string> supply_expected_providers(const Workdir& workdir);

}  // namespace tfgd::capture
