#include "repository/config/module.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "repository/config/outline.h"

namespace tfgd::repository {
namespace {

namespace fs = std::filesystem;

std::string_view without_json(std::string_view name) {
  consume_end(name, ".json");
  return name;
}

/// Terraform ignores X.tofu, and for OpenTofu it hides X.tf.
bool is_read_by(model::Product product, std::string_view name, const std::set<std::string>& names) {
  std::string_view stem = without_json(name);
  const std::string_view ending = name.substr(stem.size());
  if (!consume_end(stem, ".tf")) return product == model::Product::opentofu;
  return product == model::Product::terraform ||
         !names.contains(std::string(stem).append(".tofu").append(ending));
}

void find_outside_paths(std::string_view text, std::vector<std::string>& paths) {
  for (std::size_t at = text.find(".."); at != std::string_view::npos; at = text.find("..")) {
    const bool starts_path = at > 0 && contains("\"'/ =", text.substr(at - 1, 1));
    text.remove_prefix(at);
    const std::string_view path = text.substr(0, text.find_first_of("\"'\\ \t\r\n$%*{"));
    text.remove_prefix(path.size());
    if (!starts_path || (path != ".." && !path.starts_with("../"))) continue;
    const bool is_computed = !text.empty() && contains("$%*{", text.substr(0, 1));
    paths.emplace_back(is_computed ? path.substr(0, path.rfind('/') + 1) : path);
  }
}

void take_item(const OutlineItem& item, const Spot& spot, Module& module) {
  const std::string value = item.value.value_or("");
  if (item.is({"terraform", "backend", "*"}) || item.is({"terraform", "cloud"}) ||
      item.is({"terraform", "state_store", "*"})) {
    module.has_backend = true;
  } else if (item.is({"terraform", "required_version"})) {
    module.pins.push_back({value, spot});
  } else if (item.is({"module", "*", "source"})) {
    module.sources[item.names[1]] = value;
  } else if (item.is({"resource", "*", "*", "lifecycle", "prevent_destroy"}) && value != "false") {
    module.guards.push_back({item.names[1], item.names[2], spot});
  }
}

}  // namespace

bool is_configuration_file(std::string_view name) {
  return !name.starts_with('.') &&
         (without_json(name).ends_with(".tf") || without_json(name).ends_with(".tofu"));
}

Module read_module(const Path& directory, std::optional<model::Product> product) {
  std::set<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(directory)) {
    if (std::error_code ignored; entry.is_regular_file(ignored)) {
      names.insert(entry.path().filename());
    }
  }

  Module module;
  for (const std::string& name : names) {
    if (without_json(name).ends_with(".tfvars")) {
      find_outside_paths(system::read_file(directory / name), module.outside_paths);
    }
    if (!is_configuration_file(name)) continue;
    module.last_file = name;
    if (product && !is_read_by(*product, name, names)) continue;

    const std::string text = system::read_file(directory / name);
    find_outside_paths(text, module.outside_paths);
    module.asks_where_it_is |= contains(text, "path.cwd") || contains(text, "abspath");
    const Syntax syntax = name.ends_with(".json") ? Syntax::json : Syntax::native;
    for (const OutlineItem& item : outline_of(text, syntax)) {
      const std::size_t offset = item.value ? item.spelling.data() - text.data() : 0;
      take_item(item, {directory / name, offset, item.spelling.size()}, module);
    }
  }
  return module;
}

}  // namespace tfgd::repository
