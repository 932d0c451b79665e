#include "repository/pins.h"

#include <algorithm>
#include <array>
#include <set>
#include <string_view>
#include <utility>

#include "base/text.h"

namespace tfgd::repository {
namespace {

using model::Product;

struct PinFile {
  std::string_view path;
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
    {".config/mise/config.local.toml", Manager::mise},
    {".mise.toml", Manager::mise},
    {"mise.toml", Manager::mise},
    {"mise/config.toml", Manager::mise},
    {".mise/config.toml", Manager::mise},
    {".config/mise.toml", Manager::mise},
    {".config/mise/mise.toml", Manager::mise},
    {".config/mise/config.toml", Manager::mise},
    {".tool-versions", Manager::asdf},
});

/// mise also takes a tool by its source, as "aqua:hashicorp/terraform".
std::optional<Product> product_named(std::string_view tool) {
  tool = trimmed(tool);
  if (tool.starts_with('"') || tool.starts_with('\'')) tool = tool.substr(1, tool.size() - 2);
  return from_name<Product>(tool.substr(tool.find_last_of("/:") + 1));
}

/// Of `"1.5.7"`, `["1.5.7", "1.6"]` or `{ version = "1.5.7" }`.
std::string_view toml_version(std::string_view value) {
  if (trimmed(value).starts_with('{')) value = after(value, "version");
  value.remove_prefix(std::min(value.find_first_of("\"'") + 1, value.size()));
  return value.substr(0, value.find_first_of("\"'"));
}

std::optional<Pin> pin_of(std::string_view tool, std::string_view version) {
  const std::optional<Product> product = product_named(tool);
  if (version.size() > 1 && is_digit(version[1])) consume(version, "v");
  if (!product || version.empty()) return std::nullopt;
  return Pin{*product, printable(version)};
}

std::optional<Pin> pin_in(std::string_view text, const PinFile& kind) {
  consume(text, "\xEF\xBB\xBF");
  std::optional<Pin> found;
  for (bool is_among_tools = false; !text.empty();) {
    const std::string_view line = trimmed(before(take_line(text), "#"));
    const std::size_t gap = std::min(line.find_first_of(" \t"), line.size());
    if (line.starts_with('[')) is_among_tools = line == "[tools]";
    std::optional<Pin> pin;
    if (kind.manager == Manager::tfenv) pin = pin_of(name_of(kind.product), line);
    if (kind.manager == Manager::asdf)
      pin = pin_of(line.substr(0, gap), before(trimmed(line.substr(gap)), " "));
    if (kind.manager == Manager::mise && is_among_tools)
      pin = pin_of(before(line, "="), toml_version(after(line, "=")));
    // Whoever pins both is on the way to OpenTofu.
    if (pin && (!found || pin->product > found->product)) found = std::move(pin);
  }
  return found;
}

}  // namespace

bool is_pin_file(const Path& file) {
  return std::ranges::any_of(kPinFiles, [&](const PinFile& kind) {
    std::string_view path = file.native();
    return consume_end(path, kind.path) && path.ends_with('/');
  });
}

bool Pin::is_number() const {
  return is_digit(version[0]) && version.find_first_of(" ,<>=~^*") == std::string::npos;
}

std::optional<Pin> Pins::at(const Path& directory) {
  for (Path above = directory; above.has_relative_path(); above = above.parent_path()) {
    const auto [known, is_new] = known_.try_emplace(above);
    const std::set<std::string> names = is_new ? files_.names_in(above) : std::set<std::string>();
    for (const PinFile& kind : kPinFiles) {
      if (known->second || !names.contains(std::string(before(kind.path, "/")))) continue;
      known->second = pin_in(files_.read(above / kind.path).value_or(""), kind);
      if (!known->second) continue;
      known->second->file = above / kind.path;
      known->second->manager = kind.manager;
    }
    if (known->second) return known->second;
  }
  return std::nullopt;
}

}  // namespace tfgd::repository
