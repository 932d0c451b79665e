#include "capture/backend.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string_view>
#include <utility>

#include "base/text.h"
#include "capture/options.h"
#include "dialect/backends.h"

namespace tfgd::capture {
namespace {

/// The settings among the items of one file, whose first names are `block`.
void take_settings(std::span<const repository::OutlineItem> items, const Words& block,
                   const repository::Scope& scope, Backend& backend) {
  for (const repository::OutlineItem& item : items) {
    if (item.names.size() <= block.size() ||
        !std::equal(block.begin(), block.end(), item.names.begin())) {
      continue;
    }
    std::string spelling(item.expression);
    std::erase_if(spelling, [](char letter) { return contains(" \t\r\n,", {&letter, 1}); });
    backend.settings[fmt::to_string(fmt::join(std::span(item.names).subspan(block.size()), "."))] =
        certain_text(item.expression, scope).value_or(spelling);
  }
}

}  // namespace

Backend backend_of(const repository::Module& module, const Words& options) {
  Backend backend;
  for (const repository::SourceFile& file : module.files) {
    for (const repository::OutlineItem& item : file.items) {
      const bool is_cloud = item.is({"terraform", "cloud"});
      if (!is_cloud && !item.is({"terraform", "backend", "*"}) &&
          !item.is({"terraform", "state_store", "*"})) {
        continue;
      }
      backend = {item.names.back(), true};  // An override file's takes the place of the other.
      take_settings(file.items, item.names, module.scope(), backend);
    }
  }
  for (const std::string& given : values_of(options, "-backend-config")) {
    if (contains(given, "=")) {
      backend.settings[std::string(before(given, "="))] = after(given, "=");
    } else if (auto text = repository::FileView::as_they_are().read(given)) {
      take_settings(repository::SourceFile(given, *std::move(text)).items, {}, {}, backend);
    }
  }
  return backend;
}

Words moved_settings(const Backend& before, const Backend& after) {
  Words names;
  for (const dialect::Locator& locator : dialect::kLocators) {
    const auto value_in = [&](const Backend& backend) {
      const auto found = backend.settings.find(locator.setting);
      return found == backend.settings.end() ? locator.otherwise : std::string_view(found->second);
    };
    if (locator.backend == before.type && value_in(before) != value_in(after))
      names.emplace_back(locator.setting);
  }
  return names;
}

}  // namespace tfgd::capture
