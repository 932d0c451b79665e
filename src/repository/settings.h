#pragma once

// .tfgraphdiff.yaml: how a team plans its stacks. docs/repository.md is the reference.

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/aliases.h"
#include "check/rules/packs.h"

namespace tfgd::repository {

/// What one stack is planned with. Paths are from its directory.
struct Inputs {
  std::optional<std::string> workspace;
  Words variable_files;
  Environment variables;
  Words backend_settings;  ///< Each is a file, or KEY=VALUE.
  Environment environment;

  friend bool operator==(const Inputs&, const Inputs&) = default;
};

struct StackEntry {
  std::string pattern;
  Words environments;
  Inputs inputs;      ///< With their placeholders.
  std::string place;  ///< ".tfgraphdiff.yaml:2"

  /// `name` is the last part of the directory.
  [[nodiscard]] Inputs inputs_for(const std::string& name, const std::string& environment) const;
};

/// Values that take the place of invented ones, as JSON.
struct MockValues {
  Environment variables;
  std::map<std::pair<std::string, std::string>, std::string> attributes;  ///< By type and name.
};

struct Settings {
  std::vector<StackEntry> stacks;
  Words excluded;
  Words rule_files;  ///< These and the baseline are from the root.
  std::vector<check::Pack> packs;
  std::optional<std::string> baseline;
  MockValues mock;

  /// `directory` is from the root. Null if no entry matches.
  [[nodiscard]] const StackEntry* entry_for(const Path& directory) const;
  [[nodiscard]] bool excludes(const Path& directory) const;
};

/// Throws an Error with file, line and column.
Settings read_settings(const std::string& text, const std::string& file);

/// `*` is any text within a part of the path, and `**` any number of parts.
bool matches_directory(const std::string& pattern, const Path& directory);

}  // namespace tfgd::repository
