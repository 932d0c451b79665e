#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "system/files.h"

namespace tfgd::repository {

/// The machine's files as one side sees them: as they are, or with some taken from a git commit.
/// Paths are absolute, and free of links but for their last part.
class FileView {
 public:
  /// As they are.
  FileView() = default;
  /// A path that is replaced is found under `overlay` instead, or does not exist if it is not.
  explicit FileView(Path overlay) : overlay_(std::move(overlay)) {}

  static const FileView& as_they_are();

  /// With all that is below it.
  void replace(const Path& path);
  [[nodiscard]] const std::set<Path>& replaced() const { return replaced_; }
  /// Where the replacement of `path` goes.
  [[nodiscard]] Path in_overlay(const Path& path) const { return overlay_ / path.relative_path(); }

  /// Where the file is really kept.
  [[nodiscard]] Path source_of(const Path& path) const;
  /// Does not follow a link.
  [[nodiscard]] std::filesystem::file_type type_of(const Path& path) const;
  /// Is asked of each directory, link or file on the way. The first that it refuses ends the way.
  using Gate = std::function<bool(const Path&, std::filesystem::file_type)>;
  /// Follows every link, as this side has it. What does not exist is taken as it is spelt.
  [[nodiscard]] Path resolve(const Path& path, const Gate& passes = {}) const;
  /// Follows links. None unless it is a regular file that can be read.
  [[nodiscard]] std::optional<std::string> read(const Path& path) const;
  /// Empty for a directory that cannot be read.
  [[nodiscard]] std::set<std::string> names_in(const Path& directory) const;
  [[nodiscard]] bool has_replacements_below(const Path& directory) const {
    return above_replaced_.contains(directory);
  }

 private:
  [[nodiscard]] bool is_replaced(const Path& path) const;

  Path overlay_;
  std::set<Path> replaced_;
  std::set<Path> above_replaced_;
};

/// Of a file as it is. Empty unless it is a regular one that can be read.
inline std::string text_in(const Path& file) {
  return FileView::as_they_are().read(file).value_or("");
}

}  // namespace tfgd::repository
