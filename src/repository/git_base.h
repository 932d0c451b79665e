#pragma once

#include <set>
#include <string>
#include <vector>

#include "repository/file_view.h"
#include "system/process.h"

namespace tfgd::repository {

/// The working tree with its tracked files, and those of its submodules, as a commit has them.
/// Only the files that differ are checked out, and git is never let write to the repository.
class GitBase {
 public:
  /// `scratch` is a private directory. Throws if there is no git.
  GitBase(std::string reference, const Path& scratch, Environment environment);

  /// Takes in the repository that holds `directory`, which need not exist any more, and returns the
  /// names of the files that the commit has there. Throws without a repository or the commit.
  std::vector<std::string> add(const Path& directory);
  /// The files of `directory` that git neither tracks nor ignores, which both sides thus share.
  [[nodiscard]] std::vector<std::string> untracked_in(const Path& directory) const;

  [[nodiscard]] const FileView& files() const { return files_; }

 private:
  struct Checkout {
    Path top;
    std::string commit;
  };

  [[nodiscard]] system::Finished try_git(const Path& directory, const Words& arguments,
                                         const Path& index = {}, std::string input = {}) const;
  [[nodiscard]] std::string git(const Path& directory, const Words& arguments,
                                const Path& index = {}, std::string input = {}) const;
  /// Returns the submodules, which need the same.
  std::vector<Checkout> restore(const Checkout& checkout);

  std::string reference_;
  Path scratch_;
  Environment environment_;
  Path program_;
  FileView files_;
  std::set<Path> restored_;
};

}  // namespace tfgd::repository
