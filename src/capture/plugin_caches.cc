#include "capture/plugin_caches.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "repository/config/outline.h"

namespace tfgd::capture {
namespace {

constexpr const char* kCacheVariable = "TF_PLUGIN_CACHE_DIR";

bool names_a_cache(const Path& settings_file) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(settings_file, ignored)) {
    return false;
  }
  return std::ranges::any_of(
      repository::outline_of(system::read_file(settings_file), repository::Syntax::native),
      [](const repository::OutlineItem& item) { return item.is({"plugin_cache_dir"}); });
}

bool user_has_a_cache(const Environment& environment) {
  if (!system::value_of(environment, kCacheVariable).empty()) return true;
  if (const Path named = system::value_of(environment, "TF_CLI_CONFIG_FILE"); !named.empty()) {
    return names_a_cache(named);
  }
  const Path home = system::value_of(environment, "HOME");
  return names_a_cache(home / ".terraformrc") || names_a_cache(home / ".tofurc");
}

}  // namespace

void use_plugin_cache(Environment& environment, std::size_t lane, const Path& scratch) {
  if (lane == 0 && user_has_a_cache(environment)) return;
  const Path cache = scratch / fmt::format("plugins-{}", lane);
  std::filesystem::create_directories(cache);
  environment[kCacheVariable] = cache;
}

}  // namespace tfgd::capture
