#include "repository/pins.h"

#include <fmt/format.h>
#define TOML_ENABLE_UNRELEASED_FEATURES 1  // mise takes TOML 1.1.
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <set>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/text.h"

namespace tfgd::repository {
namespace {

using model::Product;

struct PinFile {
  std::string_view path;  ///< A `*` at its end is every TOML file there, the last by name first.
  Manager manager;
  Product product = Product::terraform;  ///< Where the file holds nothing but a version.
};

/// The first that has a pin holds. Those of mise are in its own order.
constexpr auto kPinFiles = std::to_array<PinFile>({
    {".opentofu-version", Manager::tfenv, Product::opentofu},
    {".terraform-version", Manager::tfenv},
    {".mise.local.toml", Manager::mise},
    {"mise.local.toml", Manager::mise},
    {"mise/config.local.toml", Manager::mise},
    {".mise/config.local.toml", Manager::mise},
    {".config/mise.local.toml", Manager::mise},
    {".config/mise/mise.local.toml", Manager::mise},
    {".config/mise/config.local.toml", Manager::mise},
    {".mise.toml", Manager::mise},
    {"mise.toml", Manager::mise},
    {"mise/config.toml", Manager::mise},
    {"mise/conf.d/*", Manager::mise},
    {".mise/config.toml", Manager::mise},
    {".mise/conf.d/*", Manager::mise},
    {".config/mise.toml", Manager::mise},
    {".config/mise/mise.toml", Manager::mise},
    {".config/mise/config.toml", Manager::mise},
    {".config/mise/conf.d/*", Manager::mise},
    {".tool-versions", Manager::asdf},
});

/// mise also takes a tool by its source, as "aqua:hashicorp/terraform".
void take_pin(std::string_view tool, std::string_view version, std::optional<Pin>& pin) {
  const auto product = from_name<Product>(tool.substr(tool.find_last_of("/:") + 1));
  consume(version, "prefix:");
  if (version.size() > 1 && is_digit(version[1])) consume(version, "v");
  // Whoever pins both is on the way to OpenTofu.
  if (product && !version.empty() && (!pin || *product > pin->product))
    pin = {*product, printable(version)};
}

/// A tool has `"1.5.7"` or `{ version = "1.5.7" }`, or a list of those.
std::optional<Pin> pin_in_toml(std::string_view text, const Path& file) {
  if (!contains(text, name_of(Product::terraform)) && !contains(text, name_of(Product::opentofu)))
    return std::nullopt;
  try {
    const toml::table settings = toml::parse(text);
    std::optional<Pin> pin;
    if (const toml::table* tools = settings["tools"].as_table()) {
      for (const auto& [tool, requests] : *tools) {
        const toml::node_view all(requests);
        const toml::node_view first = all.is_array() ? all[0] : all;
        take_pin(tool, (first.is_table() ? first["version"] : first).value_or(std::string_view()),
                 pin);
      }
    }
    return pin;
  } catch (const toml::parse_error& error) {
    throw Error(fmt::format("{}:{}: is not TOML, so its pins cannot be read", file.native(),
                            error.source().begin.line));
  }
}

std::optional<Pin> pin_in(std::string_view text, const Path& file, const PinFile& kind) {
  if (kind.manager == Manager::mise) return pin_in_toml(text, file);
  consume(text, "\xEF\xBB\xBF");
  std::optional<Pin> pin;
  while (!text.empty()) {
    const std::string_view line = trimmed(before(take_line(text), "#"));
    const std::size_t gap = std::min(line.find_first_of(" \t"), line.size());
    if (kind.manager == Manager::tfenv) take_pin(name_of(kind.product), line, pin);
    if (kind.manager == Manager::asdf)
      take_pin(line.substr(0, gap), before(trimmed(line.substr(gap)), " "), pin);
  }
  return pin;
}

std::vector<Path> files_of(const PinFile& kind, const Path& directory, const FileView& view) {
  const Path path = directory / kind.path;
  if (path.filename() != "*") return {path};
  std::vector<Path> files;
  for (const std::string& name : view.names_in(path.parent_path())) {
    if (name.ends_with(".toml") && !name.starts_with('.'))
      files.insert(files.begin(), path.parent_path() / name);
  }
  return files;
}

std::optional<Pin> own_pin_of(const Path& directory, const FileView& view) {
  const std::set<std::string> names = view.names_in(directory);
  for (const PinFile& kind : kPinFiles) {
    if (!names.contains(std::string(before(kind.path, "/")))) continue;
    for (const Path& file : files_of(kind, directory, view)) {
      if (const std::optional<Pin> pin = pin_in(view.read(file).value_or(""), file, kind)) {
        return Pin{pin->product, pin->version, file, kind.manager};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

bool is_pin_file(const Path& file) {
  return std::ranges::any_of(kPinFiles, [&](const PinFile& kind) {
    const std::string named = kind.path.ends_with('*') ? file.parent_path() / "*" : file;
    std::string_view path = named;
    return consume_end(path, kind.path) && path.ends_with('/');
  });
}

bool Pin::is_number() const {
  return is_digit(version[0]) && version.find_first_of(" ,<>=~^*") == std::string::npos;
}

std::optional<Pin> Pins::at(const Path& directory) {
  for (Path above = directory; above.has_relative_path(); above = above.parent_path()) {
    const auto [known, is_new] = known_.try_emplace(above);
    if (is_new) known->second = own_pin_of(above, files_);
    if (known->second) return known->second;
  }
  return std::nullopt;
}

}  // namespace tfgd::repository
