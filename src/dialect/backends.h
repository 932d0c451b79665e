#pragma once

// What is known of each backend, from Terraform's and OpenTofu's source.

#include <array>
#include <optional>
#include <string_view>

#include "base/enum_names.h"
#include "dialect/command_line.h"

namespace tfgd::dialect {

/// A setting that says which state is meant.
struct Locator {
  std::string_view backend;
  std::string_view setting;
  std::string_view otherwise;  ///< Its default.
};

inline constexpr auto kLocators = std::to_array<Locator>({
    {"azurerm", "storage_account_name"},
    {"azurerm", "container_name"},
    {"azurerm", "key"},
    {"cloud", "hostname", "app.terraform.io"},
    {"cloud", "organization"},
    {"cloud", "workspaces.name"},
    {"cloud", "workspaces.tags"},
    {"consul", "datacenter"},
    {"consul", "path"},
    {"cos", "bucket"},
    {"cos", "prefix"},
    {"cos", "key", "terraform.tfstate"},
    {"gcs", "bucket"},
    {"gcs", "prefix"},
    {"http", "address"},
    {"kubernetes", "namespace", "default"},
    {"kubernetes", "secret_suffix"},
    {"local", "path", "terraform.tfstate"},
    {"local", "workspace_dir", "terraform.tfstate.d"},
    {"oci", "namespace"},
    {"oci", "bucket"},
    {"oci", "key", "terraform.tfstate"},
    {"oci", "workspace_key_prefix", "tf-state-env"},
    {"oss", "bucket"},
    {"oss", "prefix", "env:"},
    {"oss", "key", "terraform.tfstate"},
    {"pg", "schema_name", "terraform_remote_state"},
    {"pg", "table_name", "states"},
    {"remote", "hostname", "app.terraform.io"},
    {"remote", "organization"},
    {"remote", "workspaces.name"},
    {"remote", "workspaces.prefix"},
    {"s3", "bucket"},
    {"s3", "key"},
    {"s3", "workspace_key_prefix", "env:"},
});

/// A switch without which a backend writes when it is only asked to read.
struct Safeguard {
  std::string_view backend;
  std::string_view setting;
  bool value = true;
  std::optional<Ability> needs;
};

inline constexpr auto kSafeguards = std::to_array<Safeguard>({
    {"consul", "lock", false},
    {"pg", "skip_schema_creation", true, Ability::skips_backend_set_up},
    {"pg", "skip_table_creation", true, Ability::skips_backend_set_up},
    {"pg", "skip_index_creation", true, Ability::skips_backend_set_up},
});

inline constexpr auto kWithoutWorkspaces = word_list("http", "artifactory", "atlas", "etcd");

}  // namespace tfgd::dialect
