#pragma once

#include <string_view>

#include "model/version.h"

namespace tfgd::repository {

/// Whether a `required_version` such as ">= 1.3, < 1.6" or "~> 1.5.0" lets this version run. One
/// that cannot be read does not.
bool admits(std::string_view constraint, model::Version version);

}  // namespace tfgd::repository
