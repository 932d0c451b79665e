#include "repository/git.h"

#include <fmt/format.h>

#include <filesystem>
#include <string_view>
#include <system_error>
#include <tuple>
#include <utility>
#include <vector>

#include "base/enum_names.h"
#include "base/error.h"
#include "base/text.h"

namespace tfgd::repository {
namespace fs = std::filesystem;

Environment outside_any_repository(Environment environment) {
  // What `git rev-parse --local-env-vars` lists, but for GIT_CONFIG_*: CI puts credentials there.
  constexpr auto kLocal = word_list(
      "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_COMMON_DIR", "GIT_CONFIG", "GIT_DIR",
      "GIT_GRAFT_FILE", "GIT_IMPLICIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_INTERNAL_SUPER_PREFIX",
      "GIT_NO_REPLACE_OBJECTS", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX", "GIT_QUARANTINE_PATH",
      "GIT_REPLACE_REF_BASE", "GIT_SHALLOW_FILE", "GIT_WORK_TREE");
  std::erase_if(environment,
                [&](const auto& variable) { return is_among(variable.first, kLocal); });
  environment["GIT_TERMINAL_PROMPT"] = "0";
  environment["GIT_OPTIONAL_LOCKS"] = "0";  // A mere `git status` would rewrite the index.
  return environment;
}

Path checkout_around(const Path& path) {
  for (Path top = path; top.has_relative_path(); top = top.parent_path()) {
    if (std::error_code ignored; fs::exists(top / ".git", ignored)) return top;
  }
  return {};
}

Git::Git(Path top, Path scratch, const Environment& user, const Path& git_directory)
    : top_(std::move(top)),
      scratch_(std::move(scratch)),
      program_(system::find_program("git", user).value_or("")),
      environment_(outside_any_repository(user)) {
  if (program_.empty()) throw Error("git is needed to read the repository, and is not on the PATH");
  fs::create_directories(scratch_ / "objects");
  environment_["GIT_LITERAL_PATHSPECS"] = "1";
  if (git_directory.empty()) return;
  environment_["GIT_DIR"] = git_directory;
  environment_["GIT_WORK_TREE"] = scratch_;
}

system::Finished Git::attempt(const Words& arguments, std::string input) const {
  system::Command command{.program = program_,
                          .directory = environment_.contains("GIT_DIR") ? scratch_ : top_,
                          .environment = environment_,
                          .input = std::move(input)};
  for (const std::string& setting :
       Words{"core.hooksPath=/dev/null", "core.fsmonitor=false", "core.splitIndex=false",
             "diff.autoRefreshIndex=true", "diff.relative=false", "gc.auto=0",
             "maintenance.auto=false", "lfs.storage=" + (scratch_ / "lfs").native()}) {
    command.arguments.insert(command.arguments.end(), {"-c", setting});
  }
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  return system::run(command);
}

std::string Git::run(const Words& arguments, std::string input) const {
  system::Finished finished = attempt(arguments, std::move(input));
  if (finished.succeeded()) return std::move(finished.output);
  throw Error(fmt::format("git {} failed in {}: {}", arguments.front(), top_.native(),
                          before(finished.errors, "\n")));
}

Words Git::records(const Words& arguments) const {
  const std::string output = run(arguments);
  const std::vector<std::string_view> parts = split(output, '\0');
  return {parts.begin(), parts.end() - 1};
}

void Git::make_private() {
  const std::string output =
      run({"rev-parse", "--git-path", "index", "--git-path", "objects", "--git-path", "modules"});
  const std::vector<std::string_view> paths = split(output, '\n');
  // An index's time is part of it.
  if (const Path index = top_ / paths.at(0); fs::exists(index)) {
    fs::copy_file(index, scratch_ / "index");
    fs::last_write_time(scratch_ / "index", fs::last_write_time(index));
  }
  modules_ = top_ / paths.at(2);
  environment_["GIT_INDEX_FILE"] = scratch_ / "index";
  environment_["GIT_OBJECT_DIRECTORY"] = scratch_ / "objects";
  environment_["GIT_ALTERNATE_OBJECT_DIRECTORIES"] = top_ / paths.at(1);  // LFS looks beside it.
}

bool Git::check_out(std::span<const Blob> blobs, const Path& folder, bool may_fetch) const {
  Git apart = *this;
  apart.environment_["GIT_INDEX_FILE"] = scratch_ / "wanted";
  if (!may_fetch) {
    apart.environment_["GIT_NO_LAZY_FETCH"] = "1";
    apart.environment_["GIT_ALLOW_PROTOCOL"] = "none";  // For a git that knows no other way.
    apart.environment_["GIT_LFS_SKIP_SMUDGE"] = "1";
  }
  std::string entries;
  for (const auto& [mode, id, path] : blobs) {
    entries.append(fmt::format("{} {}\t{}", mode, id, path)).push_back('\0');
  }
  fs::remove(scratch_ / "wanted");
  std::ignore = apart.run({"-c", "index.sparse=false", "update-index", "-z", "--index-info"},
                          std::move(entries));
  return apart
      .attempt({"-c", "core.sparseCheckout=false", "checkout-index", "--all", "--force",
                "--prefix=" + (folder / "").native()})
      .succeeded();
}

}  // namespace tfgd::repository
