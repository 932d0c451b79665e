#include "repository/settings.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <cctype>
#include <string_view>

#include "base/sorted.h"
#include "base/text.h"
#include "check/rules/packs.h"
#include "check/rules/yaml_document.h"

namespace tfgd::repository {
namespace {

using check::YamlMap;
using check::YamlValue;

Words parts_of(const Path& path) {
  Words parts;
  for (const Path& part : path.lexically_normal()) {
    if (!part.empty() && part != ".") parts.push_back(part);
  }
  return parts;
}

Words texts_in(const YamlValue* value) {
  Words texts;
  if (value == nullptr) return texts;
  for (const YamlValue& item : value->one_or_more()) texts.push_back(item.text());
  return texts;
}

std::string pattern_in(const YamlValue& value) {
  std::string pattern = value.text();
  if (pattern.starts_with('/') || std::ranges::count(parts_of(pattern), "..") > 0) {
    value.refuse("a directory is given from the repository's root, as in stacks/*");
  }
  return pattern;
}

class EntryReader {
 public:
  explicit EntryReader(const YamlValue& value)
      : map_(value.map(
            {"dir", "environments", "workspace", "var_files", "vars", "backend_config", "env"})) {}

  [[nodiscard]] StackEntry read() const {
    StackEntry entry{pattern_in(map_.at("dir")), texts_in(map_.find("environments"))};
    if (as_set(entry.environments).size() < entry.environments.size()) {
      map_.at("environments").refuse("an environment is named twice");
    }
    if (const YamlValue* workspace = map_.find("workspace"))
      entry.inputs.workspace = form(*workspace);
    entry.inputs.variable_files = forms("var_files");
    entry.inputs.backend_settings = forms("backend_config");
    entry.inputs.variables = named_forms("vars");
    entry.inputs.environment = named_forms("env");
    return entry;
  }

 private:
  /// A text with placeholders. A variable's value may also be a list or a map.
  [[nodiscard]] std::string form(const YamlValue& value) const {
    std::string text = value.is_scalar() && value.json() != R"("")" ? value.text() : "";
    if (!value.is_scalar()) text = value.json();
    for (std::string_view rest = text; contains(rest, "{");) {
      rest = after(rest, "{");
      const std::string_view name = before(rest, "}");
      const bool is_word = !name.empty() && std::ranges::all_of(name, [](char letter) {
        return std::isalpha(static_cast<unsigned char>(letter)) != 0 || letter == '_';
      });
      if (is_word && name != "name" && name != "env") {
        value.refuse(
            fmt::format("there is no placeholder {{{}}}, only {{name}} and {{env}}", name));
      }
      if (name == "env" && map_.find("environments") == nullptr) {
        value.refuse("{env} needs environments, as in environments: [dev, prod]");
      }
    }
    return text;
  }

  [[nodiscard]] Words forms(const std::string& key) const {
    Words texts;
    if (const YamlValue* list = map_.find(key)) {
      for (const YamlValue& item : list->one_or_more()) {
        if (!item.is_scalar())
          item.refuse("expected text here; one that starts with { needs quotes");
        texts.push_back(form(item));
      }
    }
    return texts;
  }

  [[nodiscard]] Environment named_forms(const std::string& key) const {
    Environment texts;
    if (const YamlValue* map = map_.find(key)) {
      for (const auto& [name, value] : map->entries()) {
        if (value.json() == R"({"env":null})" || value.json() == R"({"name":null})")
          value.refuse("a text that starts with { needs quotes");
        texts[name] = form(value);
      }
    }
    return texts;
  }

  YamlMap map_;
};

MockValues read_mock(const YamlValue& value) {
  const YamlMap map = value.map({"variables", "types"});
  MockValues mock;
  if (const YamlValue* variables = map.find("variables")) {
    for (const auto& [name, given] : variables->entries()) mock.variables[name] = given.json();
  }
  if (const YamlValue* types = map.find("types")) {
    for (const auto& [type, attributes] : types->entries()) {
      for (const auto& [name, given] : attributes.entries()) {
        mock.attributes[{type, name}] = given.json();
      }
    }
  }
  return mock;
}

}  // namespace

bool matches_directory(const std::string& pattern, const Path& directory) {
  const Words parts = parts_of(directory);
  // By length, whether the pattern so far matches the path's first parts.
  std::vector<bool> matches(parts.size() + 1);
  matches[0] = true;
  for (const std::string& wanted : parts_of(pattern)) {
    if (wanted == "**") {
      std::fill(std::find(matches.begin(), matches.end(), true), matches.end(), true);
      continue;
    }
    for (std::size_t size = parts.size(); size > 0; --size) {
      matches[size] =
          matches[size - 1] && ::fnmatch(wanted.c_str(), parts[size - 1].c_str(), 0) == 0;
    }
    matches[0] = false;
  }
  return matches.back();
}

Inputs StackEntry::inputs_for(const std::string& name, const std::string& environment) const {
  const auto fill = [&](std::string& text) {
    text = replace_all(replace_all(text, "{name}", name), "{env}", environment);
  };
  Inputs filled = inputs;
  if (filled.workspace) fill(*filled.workspace);
  std::ranges::for_each(filled.variable_files, fill);
  std::ranges::for_each(filled.backend_settings, fill);
  for (auto& [key, value] : filled.variables) fill(value);
  for (auto& [key, value] : filled.environment) fill(value);
  return filled;
}

const StackEntry* Settings::entry_for(const Path& directory) const {
  const auto found = std::ranges::find_if(
      stacks, [&](const StackEntry& entry) { return matches_directory(entry.pattern, directory); });
  return found == stacks.end() ? nullptr : &*found;
}

bool Settings::excludes(const Path& directory) const {
  return std::ranges::any_of(excluded, [&](const std::string& pattern) {
    return matches_directory(pattern + "/**", directory);
  });
}

Settings read_settings(const std::string& text, const std::string& file) {
  const YamlMap map = YamlValue::parse(text, file, "settings")
                          .map({"stacks", "exclude", "rules", "packs", "baseline", "mock"});
  Settings settings{.rule_files = texts_in(map.find("rules"))};
  if (const YamlValue* stacks = map.find("stacks")) {
    for (const YamlValue& entry : stacks->list()) {
      settings.stacks.push_back(EntryReader(entry).read());
      settings.stacks.back().place = fmt::format("{}:{}", file, entry.line());
    }
  }
  if (const YamlValue* excluded = map.find("exclude")) {
    for (const YamlValue& one : excluded->one_or_more())
      settings.excluded.push_back(pattern_in(one));
  }
  if (const YamlValue* packs = map.find("packs")) {
    for (const YamlValue& pack : packs->one_or_more()) {
      settings.packs.push_back(pack.choice<check::Pack>());
    }
  }
  if (const YamlValue* baseline = map.find("baseline")) settings.baseline = baseline->text();
  if (const YamlValue* mock = map.find("mock")) settings.mock = read_mock(*mock);
  return settings;
}

}  // namespace tfgd::repository
