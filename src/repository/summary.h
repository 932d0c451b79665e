#pragma once

// What one directory says of itself and of other files, without the text that says so.

#include <string>
#include <unordered_map>
#include <utility>

#include "repository/file_view.h"

namespace tfgd::repository {

/// Each path is absolute, or else from the directory that Terraform runs in. A `*` is any text.
struct Summary {
  bool has_configuration = false;  ///< Terraform's own.
  bool has_unit_file = false;
  bool has_backend = false;
  bool has_provider = false;
  bool has_state = false;
  bool has_links = false;  ///< Among the files that were read.

  Words modules;       ///< The local directories that it calls.
  Words unit_sources;  ///< A unit's local `source`.
  Words includes;      ///< The files that a unit includes.
  Words dependencies;  ///< The units that it names.
  Words read;          ///< What `file` and its kin can name.
  Words mentioned;     ///< What any other string may name.
  Words variables;

  [[nodiscard]] bool is_empty() const { return !has_configuration && !has_unit_file; }
};

class Summaries {
 public:
  /// A directory that `files` has as `other` does is taken from there. `other` may be null.
  Summaries(const FileView& files, Path root, Summaries* other = nullptr)
      : files_(files), root_(std::move(root)), other_(other) {}

  [[nodiscard]] const FileView& files() const { return files_; }
  [[nodiscard]] const Path& root() const { return root_; }

  /// `directory` is free of links.
  const Summary& of(const Path& directory);

 private:
  const Summary& own(const Path& directory);

  const FileView& files_;
  Path root_;
  Summaries* other_;
  std::unordered_map<std::string, Summary> known_;
};

}  // namespace tfgd::repository
