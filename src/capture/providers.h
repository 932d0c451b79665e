#pragma once

// Which version of each provider a side runs. A provider's own changes would be blamed on the
// release, so the sides should run the same. Left alone they often would not: Terraform and
// OpenTofu lock providers under different hosts, and take the newest where they find no entry.

#include <map>
#include <string>
#include <string_view>

#include "model/version.h"

namespace tfgd::capture {

/// By address. Either product's own registry is left out of it, as in "hashicorp/aws".
using ProviderVersions = std::map<std::string, std::string>;

inline constexpr std::string_view kLockFile = ".terraform.lock.hcl";

std::string without_registry(std::string_view address);

ProviderVersions providers_in_lock_file(std::string_view text);

/// The entries to append to a lock file, so that `product` takes the versions locked for the other
/// product, and else those in `wanted`. An entry of its own always stands.
std::string missing_lock_entries(std::string_view text, model::Product product,
                                 const ProviderVersions& wanted);

/// The lock file without the other product's entries, some of which OpenTofu takes over by itself.
std::string own_lock_entries(std::string_view text, model::Product product);

}  // namespace tfgd::capture
