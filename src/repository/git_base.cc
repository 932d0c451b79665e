#include "repository/git_base.h"

#include <fmt/core.h>

#include <tuple>
#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace tfgd::repository {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kNoFile = ":000000";
constexpr std::string_view kSubmodule = ":160000";

std::string first_line(std::string_view text) {
  return std::string(before(text, "\n"));
}

/// Of output that ends each with a NUL.
std::vector<std::string> records_of(std::string_view output) {
  std::vector<std::string> records;
  for (; !output.empty(); output = after(output, {"\0", 1})) {
    records.emplace_back(before(output, {"\0", 1}));
  }
  return records;
}

}  // namespace

GitBase::GitBase(std::string reference, const Path& scratch, Environment environment)
    : reference_(std::move(reference)),
      scratch_(scratch),
      environment_(std::move(environment)),
      program_(system::find_program("git", environment_).value_or("")),
      files_(scratch / "files") {
  if (program_.empty()) throw Error("--base needs git, which is not on the PATH");
  fs::create_directories(scratch_);
  // A hook sets these for its own repository and directory.
  for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"}) environment_.erase(name);
  environment_["GIT_OPTIONAL_LOCKS"] = "0";
  environment_["GIT_NO_LAZY_FETCH"] = "1";
  environment_["GIT_LITERAL_PATHSPECS"] = "1";
}

system::Finished GitBase::try_git(const Path& directory, const Words& arguments, const Path& index,
                                  std::string input) const {
  system::Command command{
      .program = program_,
      .arguments = {"-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false",  //
                    "-c", "core.splitIndex=false", "-c", "diff.autoRefreshIndex=true", "-c",
                    "lfs.storage=" + (scratch_ / "lfs").native()},
      .directory = directory,
      .environment = environment_,
      .input = std::move(input)};
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  if (!index.empty()) command.environment["GIT_INDEX_FILE"] = index;
  return system::run(command);
}

std::string GitBase::git(const Path& directory, const Words& arguments, const Path& index,
                         std::string input) const {
  system::Finished finished = try_git(directory, arguments, index, std::move(input));
  if (finished.succeeded()) return std::move(finished.output);
  throw Error(fmt::format("--base: git {} failed in {}: {}", arguments.front(), directory.native(),
                          first_line(finished.errors)));
}

std::vector<std::string> GitBase::add(const Path& directory) {
  Path existing = directory;
  while (!fs::is_directory(existing)) existing = existing.parent_path();
  const Path top = fs::canonical(first_line(git(existing, {"rev-parse", "--show-toplevel"})));
  const system::Finished found =
      try_git(top, {"rev-parse", "--verify", "--quiet", reference_ + "^{commit}"});
  if (reference_.starts_with('-') || !found.succeeded()) {
    throw Error(fmt::format("--base: {} has no commit {}; in a shallow clone, fetch it first",
                            top.native(), reference_));
  }
  const std::string commit = first_line(found.output);

  for (std::vector<Checkout> waiting{{top, commit}}; !waiting.empty();) {
    const Checkout checkout = std::move(waiting.back());
    waiting.pop_back();
    if (!restored_.insert(checkout.top).second) continue;
    for (Checkout& submodule : restore(checkout)) waiting.push_back(std::move(submodule));
  }

  std::vector<std::string> names = records_of(git(
      top, {"ls-tree", "-z", "--name-only", commit, "--", directory.lexically_relative(top) / ""}));
  for (std::string& name : names) name = Path(name).filename();
  return names;
}

std::vector<GitBase::Checkout> GitBase::restore(const Checkout& checkout) {
  const Path& top = checkout.top;
  // `git diff` refreshes the index that it is given, so it gets a copy. Its time is part of it.
  const Path index = scratch_ / "index";
  const Path real_index = top / first_line(git(top, {"rev-parse", "--git-path", "index"}));
  fs::copy_file(real_index, index, fs::copy_options::overwrite_existing);
  fs::last_write_time(index, fs::last_write_time(real_index));
  const std::vector<std::string> changes =
      records_of(git(top,
                     {"diff", "--raw", "-z", "--no-renames", "--no-abbrev",
                      "--ignore-submodules=untracked", checkout.commit, "--"},
                     index));

  std::vector<Checkout> submodules;
  std::string wanted;
  for (std::size_t at = 0; at + 1 < changes.size(); at += 2) {
    // ":OLD_MODE NEW_MODE OLD_ID NEW_ID STATUS", and then the path.
    const std::vector<std::string_view> fields = split(changes[at], ' ');
    const Path path = top / changes[at + 1];
    if (fields.at(0) == kSubmodule) {
      if (fs::exists(path / ".git")) submodules.push_back({path, std::string(fields.at(2))});
      continue;
    }
    files_.replace(path);
    if (fields[0] != kNoFile) wanted.append(changes[at + 1]).push_back('\0');
  }

  if (!wanted.empty()) {
    fs::remove(index);
    std::ignore = git(top, {"read-tree", checkout.commit}, index);
    const std::string prefix = "--prefix=" + (files_.in_overlay(top) / "").native();
    std::ignore =
        git(top, {"checkout-index", "--force", prefix, "-z", "--stdin"}, index, std::move(wanted));
  }
  return submodules;
}

std::vector<std::string> GitBase::untracked_in(const Path& directory) const {
  return records_of(git(directory, {"ls-files", "-z", "--others", "--exclude-standard"}));
}

}  // namespace tfgd::repository
