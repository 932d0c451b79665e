#pragma once

// Terraform's plugin cache is not safe to share between processes: one `init` may rewrite a
// provider that another's `plan` is running. So each lane of jobs has a cache, which serves its
// stacks in turn.

#include <cstddef>

#include "system/process.h"

namespace tfgd::capture {

/// Points `environment` at the lane's cache under `scratch`. The first lane keeps the user's own.
void use_plugin_cache(Environment& environment, std::size_t lane, const Path& scratch);

}  // namespace tfgd::capture
