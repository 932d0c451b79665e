#pragma once

// What can be told from the errors that Terraform prints. They quote values, even in their
// headings, so nothing is passed on but words of Terraform's own and names from the configuration.

#include <string_view>

#include "model/setback.h"

namespace tfgd::dialect {

/// The first error's heading up to its first word that may be a value, with a remedy where one is
/// known. The place is from the directory that Terraform ran in.
model::Setback setback_in(std::string_view errors);

/// Whether `init` failed because a version of a provider is not to be had, or not allowed.
bool is_about_provider_versions(std::string_view errors);

/// Whether `init` failed for what its lock file says.
bool is_about_lock_file(std::string_view errors);

/// Whether `init` stopped because the workspace to be used is not among the backend's.
bool is_about_missing_workspace(std::string_view errors);

/// Whether there are workspaces, and it would have asked which to use.
bool asks_for_workspace(std::string_view errors);

/// Whether no value could mend an error with this heading.
bool is_in_the_code(std::string_view heading);

/// Whether a function failed, as `file` does on a path that only the user's machine has.
bool is_about_a_function(std::string_view heading);

}  // namespace tfgd::dialect
