#pragma once

// Files that hold secrets, in a directory that does not outlive the command.

#include <string>
#include <string_view>

#include "base/aliases.h"
#include "system/descriptor.h"

namespace tfgd::system {

std::string read_file(const Path& path);

/// Makes a file that only its owner can read, and the directories above it. What had that name is
/// unlinked first, so nothing is ever written through a link.
Descriptor create_private_file(const Path& path);
void write_private_file(const Path& path, std::string_view text);

/// The same for a script that is about to be run.
void write_program(const Path& path, std::string_view text);

/// Whether `path` is `directory` or below it, by their spelling alone.
bool is_within(const Path& path, const Path& directory);

/// Removes all that it can of a directory, though nothing that its links lead to.
void remove_tree(const Path& directory);

/// A directory that only its owner can enter, and that is removed in the end.
class PrivateDirectory {
 public:
  /// Under $TMPDIR, with a new name.
  PrivateDirectory();
  /// At `path`, whose parent must be private already.
  explicit PrivateDirectory(Path path);
  PrivateDirectory(const PrivateDirectory&) = delete;
  PrivateDirectory& operator=(const PrivateDirectory&) = delete;
  ~PrivateDirectory();

  /// Absolute, and free of links.
  [[nodiscard]] const Path& path() const { return path_; }

 private:
  Path path_;
};

}  // namespace tfgd::system
