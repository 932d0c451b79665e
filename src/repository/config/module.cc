#include "repository/config/module.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.h"

namespace tfgd::repository {
namespace {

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

bool is_override_file(std::string_view name) {
  const std::string_view stem = without_json(name).substr(0, without_json(name).rfind('.'));
  return stem == "override" || stem.ends_with("_override");
}

}  // namespace

bool is_configuration_file(std::string_view name) {
  return !name.starts_with('.') &&
         (without_json(name).ends_with(".tf") || without_json(name).ends_with(".tofu"));
}

bool is_unit_file(std::string_view name) {
  return without_json(name) == "terragrunt.hcl";
}

bool is_input_file(std::string_view name) {
  return without_json(name).ends_with(".tfvars") || name == "terragrunt.stack.hcl";
}

SourceFile::SourceFile(Path its_path, std::string its_text)
    : path(std::move(its_path)),
      text(std::move(its_text)),
      syntax(path.native().ends_with(".json") ? Syntax::json : Syntax::native),
      items(outline_of(text, syntax)) {}

std::uint32_t SourceFile::line_of(std::string_view part) const {
  return static_cast<std::uint32_t>(std::count(text.data(), part.data(), '\n') + 1);
}

std::vector<Statement> Module::find(Pattern pattern) const {
  std::vector<Statement> found;
  for (const SourceFile& file : files) {
    for (const OutlineItem& item : file.items) {
      if (item.is(pattern)) found.push_back({&file, &item});
    }
  }
  return found;
}

Scope Module::scope() const {
  Scope scope;
  for (const Statement local : find({"locals", "*"})) {
    scope.locals.emplace(local->names[1], local->expression);
  }
  return scope;
}

Module read_module(const Path& directory, std::optional<model::Product> product,
                   const FileView& view) {
  const std::set<std::string> names = view.names_in(directory);
  Module module;
  for (const bool overrides : {false, true}) {
    for (const std::string& name : names) {
      if (!is_configuration_file(name) || is_override_file(name) != overrides) continue;
      if (product && !is_read_by(*product, name, names)) continue;
      if (auto text = view.read(directory / name)) {
        module.files.emplace_back(directory / name, *std::move(text));
      }
    }
  }
  return module;
}

Words climbing_paths(std::string_view text) {
  Words paths;
  for (std::size_t at = text.find(".."); at != kNowhere; at = text.find("..")) {
    const bool starts_path = at == 0 || contains("\"'/ =", text.substr(at - 1, 1));
    text.remove_prefix(at);
    const std::string_view path = text.substr(0, text.find_first_of("\"'\\ \t\r\n$%*{;)"));
    text.remove_prefix(path.size());
    if (!starts_path || (path != ".." && !path.starts_with("../"))) continue;
    const bool is_computed = !text.empty() && contains("$%*{", text.substr(0, 1));
    paths.emplace_back(is_computed ? path.substr(0, path.rfind('/') + 1) : path);
  }
  return paths;
}

}  // namespace tfgd::repository
