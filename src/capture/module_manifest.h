#pragma once

// .terraform/modules/modules.json, in which `init` records where it has put each module.

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "system/files.h"

namespace tfgd::capture {

/// Adds the modules that a failed `init` says it has installed. Terraform 1.15 records none of
/// them, so the next `init` would fetch them again, without their override files.
void record_installed_modules(const Path& stack, std::string_view init_output);

/// From the stack, by their keys, as "network.subnet". The stack's own is empty.
std::map<std::string, Path> modules_by_key(const Path& stack);

/// Gives `visit` each module's directory, free of links, and records the one that it returns.
void visit_installed_modules(const Path& stack, const std::function<Path(const Path&)>& visit);

}  // namespace tfgd::capture
