#pragma once

// How each release has to be run, to make it log its graphs.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "model/version.h"

namespace tfgd::dialect {

struct Release {
  model::Product product = model::Product::terraform;
  model::Version version;
  std::string number;  ///< As it is printed: "1.16.0-rc2".

  /// "Terraform 1.9.8".
  [[nodiscard]] std::string title() const;
};

/// By their numbers alone. A prerelease comes before its release, and Terraform before OpenTofu.
bool is_older(const Release& one, const Release& other);

/// Reads what `version` prints, among whatever a version manager adds.
std::optional<Release> parse_release(std::string_view output);

enum class Ability : std::uint8_t {
  graph_finds_plugins,   ///< `graph` remembers the `-plugin-dir` that `init` was given.
  locks_providers,       ///< In .terraform.lock.hcl.
  skips_backend_set_up,  ///< The `pg` backend can be told to create no table and no index.
  takes_mock_providers,
  prints_whole_schemas,   ///< With functions, ephemeral resources and write-only attributes.
  graph_has_plan_option,  ///< `graph -plan=FILE`, and no longer `graph FILE`.
  plan_builds_apply,      ///< `plan` builds the apply graph, to check it.
  pulls_with_variables,   ///< `state pull` takes `-var`, and may need it.
  lists_with_variables,   ///< So does `workspace list`.
};

bool has(const Release& release, Ability ability);

/// The host of a provider whose address names none.
constexpr std::string_view registry_of(model::Product product) {
  return product == model::Product::terraform ? "registry.terraform.io" : "registry.opentofu.org";
}

/// The name of its program.
constexpr std::string_view program_of(model::Product product) {
  return product == model::Product::terraform ? "terraform" : "tofu";
}

}  // namespace tfgd::dialect
