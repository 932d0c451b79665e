#pragma once

// A private stand-in for the file system, in which everything lies at its own path. Every relative
// path then leads where it did, `path.module` is what the state remembers, and no link leads out.
//
//     ROOT/repo/stacks/dns/        copied, whatever its size: Terraform runs here
//     ROOT/repo/stacks/db/         copied if it is small: a script may read it, or write to it
//     ROOT/usr                     absent
//
// One mirror serves many stacks and both sides in turn, so a repository is copied once for each
// job.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "repository/file_view.h"

namespace tfgd::capture {

class Mirror {
 public:
  /// Gives the text to put in the place of a file's, or none to have it copied.
  using Filter = std::function<std::optional<std::string>(const Path& source)>;

  /// `root` is a private directory. `secluded` is never copied: it holds the mirror.
  Mirror(Path root, Path secluded, Filter filter = {});

  /// Begins a turn: from now on it shows `files`, and what was borrowed is as they have it.
  void show(const repository::FileView& files);

  /// Copies a file or directory that is about to be changed, and returns the copy's path, which is
  /// free of links. A link within it is led to the mirror, where its target is copied if small.
  Path borrow(const Path& path);

  /// For what is only read. A `limited` copy is not made if it would be large.
  void copy(const Path& path, bool limited);

  /// What is small of all that lies between a directory and the top of its repository, and a `.git`
  /// that borrows the objects of the real one.
  void copy_repository(const Path& top, const Path& directory);

  [[nodiscard]] const Path& root() const { return root_; }
  [[nodiscard]] Path place_of(const Path& path) const { return root_ / path.relative_path(); }

  /// Whether a write to `path` stays in the mirror, after every link is followed.
  [[nodiscard]] bool holds(const Path& path) const;

  /// The path that one in the mirror stands for.
  [[nodiscard]] Path original_of(const Path& path) const {
    return "/" / path.lexically_relative(root_);
  }

 private:
  [[nodiscard]] bool is_uncopied(const Path& path) const;
  [[nodiscard]] bool is_copied(const Path& path) const;
  bool fits(const Path& path);

  /// Makes the directories and links on the way to `path`, and returns where it ends.
  Path reach(const Path& path);
  /// Leaves what is there already. Returns the links that it met.
  std::vector<Path> copy_tree(const Path& top);
  void copy_entry(const Path& path, std::filesystem::file_type type) const;
  void renew(const Path& path);

  Path root_;
  Path secluded_;
  Filter filter_;
  const repository::FileView* files_ = &repository::FileView::as_they_are();
  std::set<Path> copied_;  ///< Each with all that is below it.
  std::set<Path> too_large_;
  std::set<Path> borrowed_;
  std::uintmax_t spare_bytes_ = 0;  ///< Of the limited copies.
};

}  // namespace tfgd::capture
