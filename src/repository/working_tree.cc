#include "repository/working_tree.h"

#include <fmt/format.h>

#include <deque>
#include <filesystem>
#include <string>
#include <system_error>
#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace tfgd::repository {
namespace {

namespace fs = std::filesystem;

Path root_without_git(const Path& start) {
  for (Path above = start; above.has_relative_path(); above = above.parent_path()) {
    if (std::error_code ignored; fs::exists(above / kSettingsFile, ignored)) return above;
  }
  return system::is_within(start, fs::current_path()) ? fs::current_path() : start;
}

}  // namespace

bool is_downloaded(const Path& path) {
  return contains(path.native(), "/.terraform/") || contains(path.native(), "/.terragrunt-cache/");
}

WorkingTree::WorkingTree(const Path& start, Path scratch, Environment user)
    : scratch_(std::move(scratch)),
      user_(std::move(user)),
      root_(checkout_around(start)),
      is_repository_(!root_.empty()) {
  if (!is_repository_) root_ = root_without_git(start);
  while (is_repository_ && !checkout_around(root_.parent_path()).empty() &&
         system::find_program("git", user_)) {
    const std::string outer =
        git_in(root_).attempt({"rev-parse", "--show-superproject-working-tree"}).output;
    if (outer.empty()) break;
    root_ = fs::canonical(before(outer, "\n"));
  }
}

Git WorkingTree::git_in(const Path& top, const Path& git_directory) {
  return {top, scratch_ / fmt::format("git-{}", ++gits_), user_, git_directory};
}

const Listing& WorkingTree::listing() {
  if (listing_) return *listing_;
  Listing listing;
  is_repository_ ? list_repository(listing) : list_directory(listing);
  return listing_.emplace(std::move(listing));
}

bool WorkingTree::tracks(const Path& file) {
  try {
    return is_repository_ && listing().files.contains(file) && !listing().untracked.contains(file);
  } catch (const Error&) {
    return false;
  }
}

void WorkingTree::list_repository(Listing& listing) {
  for (std::deque<Path> tops{root_}; !tops.empty(); tops.pop_front()) {
    for (const std::string& record : git_in(tops.front())
                                         .records({"ls-files", "-z", "-t", "--stage", "--cached",
                                                   "--others", "--exclude-standard"})) {
      // "? PATH", or "TAG MODE ID STAGE\tPATH".
      const bool is_untracked = record.starts_with('?');
      const std::string_view mode = is_untracked ? "" : before(after(record, " "), " ");
      const Path path = tops.front() / after(record, is_untracked ? " " : "\t");
      const bool is_skipped = record.starts_with('S');
      if (is_skipped && !fs::exists(fs::symlink_status(path))) {
        listing.sparse.insert(path);
      } else if (is_skipped || mode != "160000") {
        listing.files.insert(listing.files.end(), path);
      } else if (fs::exists(path / ".git")) {
        tops.push_back(path);
      } else {
        listing.absent_submodules.insert(path);
      }
      if (is_untracked) listing.untracked.insert(path);
      if (mode == "120000") listing.links.insert(path);
    }
  }
}

void WorkingTree::list_directory(Listing& listing) const {
  for (fs::recursive_directory_iterator entry(root_, fs::directory_options::skip_permission_denied),
       end;
       entry != end; ++entry) {
    if (!fs::is_directory(entry->symlink_status())) {
      listing.files.insert(entry->path());
    } else if (entry->path().filename().native().starts_with('.')) {
      entry.disable_recursion_pending();
    }
  }
}

}  // namespace tfgd::repository
