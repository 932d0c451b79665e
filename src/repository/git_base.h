#pragma once

#include <deque>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "repository/file_view.h"
#include "repository/working_tree.h"

namespace tfgd::repository {

/// The working tree as it was at the commit that a reference shares with HEAD, in submodules too.
/// Only the files that differ are checked out, and at first only those that say what the stacks
/// are. What git does not track is the same on both sides, unless it is configuration.
class GitBase {
 public:
  /// `overlay` is a private directory. Throws without a repository or the commit.
  GitBase(WorkingTree& tree, const std::string& reference, const Path& overlay);

  [[nodiscard]] const FileView& files() const { return files_; }

  /// The paths that differ.
  [[nodiscard]] const std::set<Path>& changes() const { return changes_; }

  /// Submodules and files of which the base's version cannot be had.
  [[nodiscard]] const std::set<Path>& unavailable() const { return unavailable_; }

  /// Checks out the changed files that are `needed`, which git may have to fetch.
  void restore(const std::function<bool(const Path&)>& needed);

  /// Checks out as many of the rest as are at hand, since a script may read any.
  void restore_the_rest();

  /// Gives a directory that has moved the variable files that git ignores in its new place.
  void share_ignored_variables(const Path& old_directory, const Path& new_directory);

  /// By old directory, the new one to which git sees most of its configuration renamed.
  std::map<Path, Path> renames(const std::set<Path>& gone, const std::set<Path>& added);

 private:
  struct Checkout {
    Git git;
    std::string commit;
    std::vector<Git::Blob> waiting;  ///< Not yet checked out.
  };

  void compare(Checkout& checkout);
  void list_whole(Checkout& checkout);
  void take_submodule(const Checkout& parent, const std::string& name, const std::string& commit);
  void take_change(Checkout& checkout, Git::Blob old_version);
  bool check_out(const Checkout& checkout, std::span<const Git::Blob> blobs, bool may_fetch);

  WorkingTree& tree_;
  FileView files_;
  std::deque<Checkout> checkouts_;
  std::set<Path> changes_;
  std::set<Path> unavailable_;
};

}  // namespace tfgd::repository
