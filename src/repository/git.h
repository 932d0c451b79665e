#pragma once

// Git, run so that it cannot write to the user's repository. Its index is a copy, and whatever a
// partial clone or LFS has to fetch lands in a private folder.

#include <span>
#include <string>

#include "system/process.h"

namespace tfgd::repository {

/// Without the variables that name a repository or an index, which git sets for its hooks.
Environment outside_any_repository(Environment environment);

/// The nearest directory at or above `path` that has a `.git`; empty if none has.
Path checkout_around(const Path& path);

class Git {
 public:
  /// `scratch` is a private directory for this one alone. A submodule that is no longer checked out
  /// has only its `git_directory`.
  Git(Path top, Path scratch, const Environment& user, const Path& git_directory = {});

  [[nodiscard]] const Path& top() const { return top_; }

  /// These two only read. `run` gives the output, and throws if git fails.
  [[nodiscard]] system::Finished attempt(const Words& arguments, std::string input = {}) const;
  [[nodiscard]] std::string run(const Words& arguments, std::string input = {}) const;

  /// Of output that ends each with a NUL.
  [[nodiscard]] Words records(const Words& arguments) const;

  /// From now on, commands may write an index and objects: they are private ones.
  void make_private();

  /// Where git keeps a submodule's repository, once make_private() has been called.
  [[nodiscard]] Path submodule_directory(const std::string& name) const { return modules_ / name; }

  struct Blob {
    std::string mode;
    std::string id;
    std::string path;  ///< From the top.
  };
  /// Writes files below `folder`, as a checkout would. Without `may_fetch`, asks no server.
  [[nodiscard]] bool check_out(std::span<const Blob> blobs, const Path& folder,
                               bool may_fetch) const;

 private:
  Path top_;
  Path scratch_;
  Path program_;
  Environment environment_;
  Path modules_;
};

}  // namespace tfgd::repository
