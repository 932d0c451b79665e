#pragma once

#include <string>

namespace tfgd::cli {

/// The user's secret for `--anonymize` without `--salt`. It is made at random on first use, and
/// kept under `$XDG_STATE_HOME`, so that the user's snapshots compare with each other.
std::string own_salt();

}  // namespace tfgd::cli
