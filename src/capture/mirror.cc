#include "capture/mirror.h"

#include <unistd.h>

#include <algorithm>
#include <iterator>
#include <string_view>
#include <system_error>
#include <utility>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "system/interrupt.h"

namespace tfgd::capture {
namespace {

namespace fs = std::filesystem;
using fs::file_type;

constexpr std::size_t kMostSmallFiles = 5'000;
constexpr std::uintmax_t kMostSmallBytes = 256 * kMiB;
constexpr std::uintmax_t kMostSpareBytes = 1024 * kMiB;

Path take_last(std::vector<Path>& paths) {
  Path last = std::move(paths.back());
  paths.pop_back();
  return last;
}

/// Where a file of git's leads, as the `.git` of a linked worktree does; `otherwise` without one.
Path path_named_in(const Path& file, const Path& otherwise) {
  const std::string text = repository::text_in(file);
  std::string_view path = trimmed(text);
  consume(path, "gitdir: ");
  return path.empty() ? otherwise : file.parent_path() / path;
}

/// Enough for `git rev-parse`, `describe` and `status` in a script, and for Terragrunt.
void copy_git_directory(const Path& top, const Path& copy) {
  const Path own = path_named_in(top / ".git", top / ".git");
  const Path common = path_named_in(own / "commondir", own);
  fs::create_directories(copy / "refs");
  for (const Path& source : {own / "HEAD", own / "index", common / "refs", common / "reftable",
                             common / "packed-refs", common / "shallow"}) {
    std::error_code is_absent;
    fs::copy(source, copy / source.filename(), fs::copy_options::recursive, is_absent);
  }
  std::string settings;
  const std::string real = repository::text_in(common / "config");
  for (const std::string_view line : split(real, '\n')) {
    if (!trimmed(line).starts_with("worktree") && !trimmed(line).starts_with("bare"))
      settings.append(line).push_back('\n');
  }
  system::write_private_file(copy / "config", settings);
  system::write_private_file(copy / "objects/info/alternates",
                             fs::weakly_canonical(common / "objects").native() + "\n");
}

}  // namespace

Mirror::Mirror(Path root, Path secluded, Filter filter)
    : root_(std::move(root)), secluded_(std::move(secluded)), filter_(std::move(filter)) {
  fs::create_directories(root_);
}

void Mirror::show(const repository::FileView& files) {
  std::set<Path> stale = std::exchange(borrowed_, {});
  if (&files != files_) {
    for (const repository::FileView* view : {files_, &files}) {
      stale.insert(view->replaced().begin(), view->replaced().end());
    }
  }
  files_ = &files;
  for (const Path& path : stale) renew(path);
}

void Mirror::renew(const Path& path) {
  // A script may have put a link on the way.
  if (!holds(place_of(path).parent_path())) throw Error("a link in the copy leads out of it");
  system::remove_tree(place_of(path));
  for (auto next = copied_.lower_bound(path);
       next != copied_.end() && system::is_within(*next, path);) {
    next = copied_.erase(next);
  }
  if (!is_copied(path)) return;
  // Git has no empty directories, so one that this side lacks goes with its last file.
  for (Path above = path.parent_path(); files_->type_of(above) != file_type::directory;
       above = above.parent_path()) {
    system::remove_tree(place_of(above));
  }
  if (files_->type_of(path) == file_type::not_found) return;
  fs::create_directories(place_of(path).parent_path());
  for (const Path& link : copy_tree(path)) copy(link, true);
}

Path Mirror::borrow(const Path& path) {
  copy(path, false);
  const Path reached = files_->resolve(path);
  borrowed_.insert(reached);
  return place_of(reached);
}

void Mirror::copy(const Path& path, bool limited) {
  for (std::vector<Path> waiting{path}; !waiting.empty(); limited = true) {
    const Path reached = reach(take_last(waiting));
    if (is_copied(reached) || is_uncopied(reached) ||
        files_->type_of(reached) == file_type::not_found || (limited && !fits(reached))) {
      continue;
    }
    std::ranges::move(copy_tree(reached), std::back_inserter(waiting));
    copied_.insert(reached);
  }
}

void Mirror::copy_repository(const Path& top, const Path& directory) {
  for (Path above = directory; above != top && system::is_within(above, top);) {
    above = above.parent_path();
    for (const std::string& name : files_->names_in(above)) {
      if (!copied_.contains(above / name)) copy(above / name, true);
    }
  }
  if (!fs::exists(place_of(top) / ".git")) copy_git_directory(top, place_of(top) / ".git");
}

bool Mirror::holds(const Path& path) const {
  return system::is_within(fs::weakly_canonical(path), root_);
}

bool Mirror::is_uncopied(const Path& path) const {
  return system::is_within(path, secluded_) || std::ranges::any_of(path, [](const Path& name) {
           return name == ".terraform" || name == ".git" || name == ".terragrunt-cache";
         });
}

bool Mirror::is_copied(const Path& path) const {
  for (Path above = path; above.has_relative_path(); above = above.parent_path()) {
    if (copied_.contains(above)) return true;
  }
  return false;
}

bool Mirror::fits(const Path& path) {
  if (too_large_.contains(path)) return false;
  std::size_t count = 0;
  std::uintmax_t bytes = 0;
  for (std::vector<Path> waiting{path}; !waiting.empty();) {
    const Path next = take_last(waiting);
    if (copied_.contains(next) || is_uncopied(next)) continue;
    const file_type type = files_->type_of(next);
    if (type == file_type::directory) {
      for (const std::string& name : files_->names_in(next)) waiting.push_back(next / name);
    } else if (std::error_code ignored; type == file_type::regular) {
      bytes += std::min(fs::file_size(files_->source_of(next), ignored), kMostSmallBytes + 1);
    }
    if (++count > kMostSmallFiles || bytes > kMostSmallBytes ||
        spare_bytes_ + bytes > kMostSpareBytes) {
      too_large_.insert(path);
      return false;
    }
  }
  spare_bytes_ += bytes;
  return true;
}

Path Mirror::reach(const Path& path) {
  return files_->resolve(path, [this](const Path& next, file_type type) {
    const bool leads_on =
        (type == file_type::symlink || type == file_type::directory) && !is_uncopied(next);
    if (leads_on) copy_entry(next, type);
    return leads_on;
  });
}

std::vector<Path> Mirror::copy_tree(const Path& top) {
  std::vector<Path> links;
  for (std::vector<Path> waiting{top}; !waiting.empty();) {
    system::throw_if_interrupted();
    const Path path = take_last(waiting);
    if (is_uncopied(path) || copied_.contains(path)) continue;
    const file_type type = files_->type_of(path);
    copy_entry(path, type);
    if (type == file_type::symlink) links.push_back(path);
    if (type != file_type::directory) continue;
    for (const std::string& name : files_->names_in(path)) waiting.push_back(path / name);
  }
  return links;
}

void Mirror::copy_entry(const Path& path, file_type type) const {
  const Path source = files_->source_of(path);
  const Path copy = place_of(path);
  if (fs::exists(fs::symlink_status(copy))) return;
  if (type == file_type::directory) {
    fs::create_directory(copy);
  } else if (type == file_type::symlink) {
    // More `..` than the path is deep would climb out of the mirror.
    const Path target = fs::read_symlink(source);
    const Path spelt = (path.parent_path() / target).lexically_normal();
    const bool stays = target.is_relative() &&
                       system::is_within((copy.parent_path() / target).lexically_normal(), root_);
    fs::create_symlink(stays ? target : place_of(spelt), copy);
  } else if (type == file_type::regular && ::access(source.c_str(), R_OK) == 0) {
    if (const auto text = filter_ ? filter_(source) : std::nullopt) {
      system::write_private_file(copy, *text);
    } else {
      fs::copy_file(source, copy);
    }
  }
}

}  // namespace tfgd::capture
