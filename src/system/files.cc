#include "system/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "system/process.h"

namespace tfgd::system {

namespace fs = std::filesystem;

std::string read_file(const Path& path) {
  return Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC), path.native()).read_to_end();
}

Descriptor create_private_file(const Path& path) {
  fs::create_directories(path.parent_path());
  fs::remove(path);
  return {::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR),
          path.native()};
}

void write_private_file(const Path& path, std::string_view text) {
  create_private_file(path).write(text);
}

void write_program(const Path& path, std::string_view text) {
  // A file cannot be run while any process has it open for writing, and a child that another thread
  // starts has all our files for a moment. So this one is never ours.
  fs::create_directories(path.parent_path());
  const Finished written = run({.program = "/bin/sh",
                                .arguments = {"-c", R"(cat >"$0" && chmod 700 "$0")", path},
                                .directory = "/",
                                .environment = inherited_environment(),
                                .input = std::string(text)});
  if (!written.succeeded())
    throw Error(fmt::format("{}: {}", path.native(), trimmed(written.errors)));
}

bool is_within(const Path& path, const Path& directory) {
  return std::mismatch(directory.begin(), directory.end(), path.begin(), path.end()).first ==
         directory.end();
}

void remove_tree(const Path& directory) {
  std::error_code error;
  fs::remove_all(directory, error);
  if (!error) return;
  // A program that a data source ran may have left a directory that cannot be written to.
  for (fs::recursive_directory_iterator entry(directory, error), end; entry != end;
       entry.increment(error)) {
    if (fs::is_directory(entry->symlink_status(error))) {
      fs::permissions(entry->path(), fs::perms::owner_all, error);
    }
  }
  fs::remove_all(directory, error);
}

PrivateDirectory::PrivateDirectory() {
  const char* variable = std::getenv("TMPDIR");
  const Path parent = variable == nullptr || *variable == '\0' ? "/tmp" : variable;
  std::string name = fs::weakly_canonical(fs::absolute(parent)) / "tfgraphdiff.XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) {
    throw_system_error("cannot make a temporary directory in " + parent.native(), errno);
  }
  path_ = name;
}

PrivateDirectory::PrivateDirectory(Path path) : path_(std::move(path)) {
  fs::create_directories(path_);
}

PrivateDirectory::~PrivateDirectory() {
  remove_tree(path_);
}

}  // namespace tfgd::system
