#pragma once

// A private stand-in for the whole file system, in which a stack lies at its own path. Every
// relative path then leads where it did, and `path.module` is what the state remembers. Little is
// copied: each directory on the way is made anew, and filled with links to the real one's entries.
//
//     ROOT/repo/stacks/dns/         copied: Terraform runs here
//     ROOT/repo/modules/zone/       copied: data sources write into modules, and so do we
//     ROOT/repo/stacks/db    ->     /repo/stacks/db
//     ROOT/usr               ->     /usr

#include <set>
#include <vector>

#include "repository/file_view.h"

namespace tfgd::capture {

class Mirror {
 public:
  /// `root` is an empty private directory. The paths in `uncopied` are only ever linked.
  Mirror(Path root, const repository::FileView& files, std::set<Path> uncopied);

  /// Copies a file or directory, and returns the copy's path, which is free of links. A link within
  /// it is led to the mirror, where its target is copied if it is small.
  Path copy(const Path& path);
  /// The same, unless it is too large to copy for every stack. If it does not exist, what is later
  /// written to that path stays in the mirror.
  void copy_if_small(const Path& path);

  [[nodiscard]] const Path& root() const { return root_; }
  /// Whether a write to `path` stays in the mirror, after every link is followed.
  [[nodiscard]] bool holds(const Path& path) const;
  /// The path that one in the mirror stands for.
  [[nodiscard]] Path original_of(const Path& path) const {
    return "/" / path.lexically_relative(root_);
  }

 private:
  [[nodiscard]] Path place_of(const Path& path) const { return root_ / path.relative_path(); }
  [[nodiscard]] bool is_uncopied(const Path& path) const;
  [[nodiscard]] bool is_small(const Path& path) const;
  /// Follows the links in `path`, opens each directory that it passes, and returns where it ends.
  Path reach(const Path& path);
  /// Replaces the link to a directory by a directory of links. Its parent must be open.
  void open(const Path& directory);
  /// Returns the links that it met.
  std::vector<Path> copy_tree(const Path& top);
  void copy_small_ones(std::vector<Path> paths);

  Path root_;
  const repository::FileView& files_;
  std::set<Path> uncopied_;
  std::set<Path> opened_;
  std::set<Path> copied_;
  std::set<Path> measured_;
};

}  // namespace tfgd::capture
