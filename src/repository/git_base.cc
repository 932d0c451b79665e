#include "repository/git_base.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "repository/config/module.h"
#include "repository/pins.h"

namespace tfgd::repository {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kNoFileMode = "000000";
constexpr std::string_view kLinkMode = "120000";
constexpr std::string_view kSubmoduleMode = "160000";

/// After a batch has failed, each file costs two runs of git.
constexpr std::size_t kMostSingleTries = 50;

std::string shared_commit(const Git& git, const std::string& reference) {
  if (!reference.starts_with('-')) {
    // A shallow clone may not reach back to it.
    for (const Words& question : {Words{"merge-base", reference + "^{commit}", "HEAD"},
                                  Words{"rev-parse", "--verify", reference + "^{commit}"}}) {
      const system::Finished answer = git.attempt(question);
      if (answer.succeeded()) return std::string(before(answer.output, "\n"));
    }
  }
  throw Error(fmt::format("--base: {} has no commit {}; in a shallow clone, fetch it first",
                          git.top().native(), reference));
}

bool is_configuration(const Path& file) {
  return is_configuration_file(file.filename().native()) || is_unit_file(file.filename().native());
}

/// Whether a file can say what the stacks are, or what they read.
bool describes_stacks(const Path& file) {
  const std::string name = file.filename();
  return is_configuration(file) || name == kSettingsFile || is_pin_file(file) ||
         name.ends_with(".hcl") || contains(name, ".tfvars");
}

}  // namespace

GitBase::GitBase(WorkingTree& tree, const std::string& reference, const Path& overlay)
    : tree_(tree), files_(overlay) {
  if (!tree.is_repository()) {
    throw Error(fmt::format("--base: {} is in no git repository", tree.root().native()));
  }
  Git outermost = tree.git_in(tree.root());
  std::string commit = shared_commit(outermost, reference);
  checkouts_.push_back({std::move(outermost), std::move(commit)});
  // NOLINTNEXTLINE(modernize-loop-convert): submodules are added on the way.
  for (std::size_t at = 0; at < checkouts_.size(); ++at) {
    Checkout& checkout = checkouts_[at];
    checkout.git.make_private();
    fs::exists(checkout.git.top() / ".git") ? compare(checkout) : list_whole(checkout);
  }
  for (const Path& file : tree.listing().untracked) {
    if (!(is_configuration(file) || is_pin_file(file)) || is_downloaded(file) ||
        !changes_.insert(file).second)
      continue;
    files_.replace(file);
  }

  std::set<Path> links;
  for (const Checkout& checkout : checkouts_) {
    for (const Git::Blob& blob : checkout.waiting) {
      if (blob.mode == kLinkMode) links.insert(checkout.git.top() / blob.path);
    }
  }
  restore([&](const Path& file) { return describes_stacks(file) || links.contains(file); });
}

void GitBase::compare(Checkout& checkout) {
  const Words records = checkout.git.records({"diff", "--raw", "-z", "--no-renames", "--no-abbrev",
                                              "--ignore-submodules=none", checkout.commit, "--"});
  for (std::size_t at = 0; at + 1 < records.size(); at += 2) {
    // ":OLD_MODE NEW_MODE OLD_ID NEW_ID STATUS", and then the path.
    const std::vector<std::string_view> fields = split(after(records[at], ":"), ' ');
    take_change(checkout, {std::string(fields.at(0)), std::string(fields.at(2)), records[at + 1]});
  }
}

void GitBase::list_whole(Checkout& checkout) {
  for (const std::string& record : checkout.git.records({"ls-tree", "-rz", checkout.commit})) {
    // "MODE TYPE ID\tPATH"
    const std::vector<std::string_view> fields = split(before(record, "\t"), ' ');
    take_change(checkout, {std::string(fields.at(0)), std::string(fields.at(2)),
                           std::string(after(record, "\t"))});
  }
}

void GitBase::take_change(Checkout& checkout, Git::Blob old_version) {
  const Path path = checkout.git.top() / old_version.path;
  if (old_version.mode == kSubmoduleMode) {
    take_submodule(checkout, old_version.path, old_version.id);
    return;
  }
  changes_.insert(path);
  // Both sides lack what a sparse checkout leaves out, and half a directory would mislead.
  const std::set<Path>& sparse = tree_.listing().sparse;
  const auto near = sparse.lower_bound(path.parent_path());
  if (near != sparse.end() && system::is_within(*near, path.parent_path()) &&
      !fs::exists(path.parent_path())) {
    return;
  }
  if (old_version.mode == kNoFileMode) {
    files_.replace(path);
  } else {
    checkout.waiting.push_back(std::move(old_version));
  }
}

void GitBase::take_submodule(const Checkout& parent, const std::string& name,
                             const std::string& commit) {
  const Path top = parent.git.top() / name;
  Path git_directory;
  if (!fs::exists(top / ".git")) {
    // Git keeps the repository of one that was removed, under its name in .gitmodules.
    const std::string settings =
        parent.git.attempt({"config", "--blob", parent.commit + ":.gitmodules", "--list"}).output;
    for (std::string_view line : split(settings, '\n')) {
      if (consume(line, "submodule.") && consume_end(line, ".path=" + name)) {
        git_directory = parent.git.submodule_directory(std::string(line));
      }
    }
    if (git_directory.empty()) git_directory = parent.git.submodule_directory(name);
    files_.replace(top);
  }
  Git git = tree_.git_in(top, git_directory);
  if (git.attempt({"cat-file", "-e", commit}).succeeded()) {
    checkouts_.push_back({std::move(git), commit});
  } else {
    changes_.insert(top);
    unavailable_.insert(top);
  }
}

bool GitBase::check_out(const Checkout& checkout, std::span<const Git::Blob> blobs,
                        bool may_fetch) {
  const Path& top = checkout.git.top();
  if (!blobs.empty() && !checkout.git.check_out(blobs, files_.in_overlay(top), may_fetch))
    return false;
  for (const Git::Blob& blob : blobs) files_.replace(top / blob.path);
  return true;
}

void GitBase::restore(const std::function<bool(const Path&)>& needed) {
  for (Checkout& checkout : checkouts_) {
    const auto is_left = [&](const Git::Blob& blob) {
      return !needed(checkout.git.top() / blob.path);
    };
    const auto first =
        std::stable_partition(checkout.waiting.begin(), checkout.waiting.end(), is_left);
    const std::span<const Git::Blob> blobs(first, checkout.waiting.end());
    if (!check_out(checkout, blobs, true)) {
      for (std::size_t at = 0; at < blobs.size(); ++at) {
        if (at >= kMostSingleTries || !check_out(checkout, blobs.subspan(at, 1), true))
          unavailable_.insert(checkout.git.top() / blobs[at].path);
      }
    }
    checkout.waiting.erase(first, checkout.waiting.end());
  }
}

void GitBase::restore_the_rest() {
  for (Checkout& checkout : checkouts_) {
    const std::vector<Git::Blob> blobs = std::exchange(checkout.waiting, {});
    if (check_out(checkout, blobs, false)) continue;
    for (std::size_t at = 0; at < std::min(blobs.size(), kMostSingleTries); ++at) {
      check_out(checkout, {&blobs[at], 1}, false);
    }
  }
}

void GitBase::share_ignored_variables(const Path& old_directory, const Path& new_directory) {
  for (const std::string& name : FileView::as_they_are().names_in(new_directory)) {
    const Path file = new_directory / name;
    if (!contains(name, ".tfvars") || tree_.tracks(file) || files_.read(old_directory / name))
      continue;
    if (const std::optional<std::string> text = FileView::as_they_are().read(file)) {
      system::write_private_file(files_.in_overlay(old_directory / name), *text);
      files_.replace(old_directory / name);
    }
  }
}

std::map<Path, Path> GitBase::renames(const std::set<Path>& gone, const std::set<Path>& added) {
  if (gone.empty() || added.empty()) return {};
  const auto& [git, commit, waiting] = checkouts_.front();
  Words question{"diff", "--name-status", "-z", "--find-renames", "--diff-filter=R", commit, "--"};
  std::string untracked;
  for (const Path& file : changes_) {
    const Path directory = file.parent_path();
    if (!is_configuration(file) || (!gone.contains(directory) && !added.contains(directory)))
      continue;
    question.push_back(file.lexically_relative(git.top()));
    if (tree_.listing().untracked.contains(file)) untracked.append(question.back()).push_back('\0');
  }
  if (!untracked.empty()) {
    std::ignore = git.attempt(
        {"add", "--intent-to-add", "--pathspec-from-file=-", "--pathspec-file-nul"}, untracked);
  }

  // By bytes, since unrelated stacks often have the same versions.tf.
  const auto size_of = [&](const Path& file) { return files_.read(file).value_or("").size(); };
  std::map<std::pair<Path, Path>, std::size_t> moved;
  const Words records = git.records(question);
  for (std::size_t at = 0; at + 2 < records.size(); at += 3) {
    const Path from = git.top() / records[at + 1];
    moved[{from.parent_path(), (git.top() / records[at + 2]).parent_path()}] += size_of(from);
  }
  std::map<Path, Path> found;
  std::set<Path> taken;
  for (const auto& [ends, bytes] : moved) {
    std::size_t all = 0;
    for (const std::string& name : files_.names_in(ends.first)) {
      if (is_configuration(name)) all += size_of(ends.first / name);
    }
    if (bytes * 2 > all && added.contains(ends.second) && taken.insert(ends.second).second)
      found.insert(ends);
  }
  return found;
}

}  // namespace tfgd::repository
