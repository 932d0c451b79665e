#pragma once

// The user's files, as git sees them where there is a repository.

#include <optional>
#include <set>
#include <string_view>

#include "repository/git.h"

namespace tfgd::repository {

inline constexpr std::string_view kSettingsFile = ".tfgraphdiff.yaml";

/// Paths are absolute, and take in the submodules'.
struct Listing {
  std::set<Path> files;  ///< All that is neither ignored nor left out by a sparse checkout.
  std::set<Path> untracked;
  std::set<Path> links;   ///< Of those that git tracks.
  std::set<Path> sparse;  ///< Tracked, and left out.
  std::set<Path> absent_submodules;
};

class WorkingTree {
 public:
  /// That which holds `start`. `scratch` is a private directory.
  WorkingTree(const Path& start, Path scratch, Environment user);

  /// The top of the outermost repository. Without one: the nearest directory that has settings, or
  /// else the current one if it holds `start`, or else `start`.
  [[nodiscard]] const Path& root() const { return root_; }
  [[nodiscard]] bool is_repository() const { return is_repository_; }

  /// Made when first asked for.
  const Listing& listing();

  /// False also where there is no git to ask.
  bool tracks(const Path& file);

  /// A new one each time.
  Git git_in(const Path& top, const Path& git_directory = {});

 private:
  void list_repository(Listing& listing);
  void list_directory(Listing& listing) const;

  Path scratch_;
  Environment user_;
  Path root_;
  bool is_repository_ = false;
  std::size_t gits_ = 0;
  std::optional<Listing> listing_;
};

/// Whether a path lies in what Terraform or Terragrunt has downloaded.
bool is_downloaded(const Path& path);

}  // namespace tfgd::repository
