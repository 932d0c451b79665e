#pragma once

// The user's options for Terraform, sorted by the command that takes them.

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/lists.h"
#include "system/process.h"

namespace tfgd::capture {

/// Each is one word: `-name` or `-name=value`.
struct TerraformOptions {
  Words init;
  Words backend;    ///< For the one `init` that sees the real backend.
  Words variables;  ///< For `init` as well as `plan`: a backend or a module's source may use them.
  Words plan;
  Words pending;  ///< For the `pending` scenario alone.
  std::optional<std::string> state_file;
};

/// Sorts the options in TF_CLI_ARGS_init, TF_CLI_ARGS_plan and TF_CLI_ARGS, and then those typed:
/// as in Terraform, the later win. Throws on one that would write a file or the state, or keep the
/// graphs from being logged.
TerraformOptions sort_options(std::span<const std::string> typed, const Environment& environment);

/// The same for what Terragrunt gives a plan. There, such an option is dropped.
TerraformOptions sort_given_options(std::span<const std::string> given,
                                    const Environment& environment);

/// Both, so that the second win.
TerraformOptions combined(TerraformOptions first, const TerraformOptions& second);

/// The options, with each path that they name replaced by what `locate` makes of it.
TerraformOptions with_paths(TerraformOptions options,
                            const std::function<Path(const Path&)>& locate);

/// The values given for the option `name`, which is written with its dash.
Words values_of(std::span<const std::string> options, std::string_view name);

}  // namespace tfgd::capture
