#include "capture/providers.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "dialect/command_line.h"
#include "repository/config/outline.h"

namespace tfgd::capture {
namespace {

/// By whole address.
ProviderVersions lock_entries(std::string_view text) {
  ProviderVersions entries;
  for (const repository::OutlineItem& item :
       repository::outline_of(text, repository::Syntax::native)) {
    if (item.is({"provider", "*", "version"}) && item.value) entries[item.names[1]] = *item.value;
  }
  return entries;
}

}  // namespace

std::string without_registry(std::string_view address) {
  for (const model::Product product : {model::Product::terraform, model::Product::opentofu}) {
    if (before(address, "/") == dialect::registry_of(product)) address = after(address, "/");
  }
  return std::string(address);
}

ProviderVersions providers_in_lock_file(std::string_view text) {
  ProviderVersions versions;
  for (const auto& [address, version] : lock_entries(text)) {
    versions[without_registry(address)] = version;
  }
  return versions;
}

std::string missing_lock_entries(std::string_view text, model::Product product,
                                 const ProviderVersions& wanted) {
  const ProviderVersions own = lock_entries(text);
  ProviderVersions versions = providers_in_lock_file(text);
  versions.insert(wanted.begin(), wanted.end());

  std::string entries;
  for (const auto& [name, version] : versions) {
    const bool has_host = std::ranges::count(name, '/') > 1;
    const std::string address =
        has_host ? name : fmt::format("{}/{}", dialect::registry_of(product), name);
    // No checksums: each registry has its own builds.
    if (!own.contains(address)) {
      entries += fmt::format("\nprovider \"{}\" {{\n  version = \"{}\"\n}}\n", address, version);
    }
  }
  return entries;
}

std::string own_lock_entries(std::string_view text, model::Product product) {
  using enum model::Product;
  const std::string foreign = fmt::format(
      "provider \"{}/", dialect::registry_of(product == terraform ? opentofu : terraform));
  std::string kept;
  for (bool is_foreign = false; !text.empty();) {
    const std::string_view line = take_line(text);
    if (line.starts_with("provider ")) is_foreign = line.starts_with(foreign);
    if (!is_foreign) kept.append(line).push_back('\n');
  }
  return kept;
}

}  // namespace tfgd::capture
