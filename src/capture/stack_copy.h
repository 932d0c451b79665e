#pragma once

// A stack's private copy, and the override files that make it safe and possible to plan there.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "capture/mirror.h"
#include "dialect/command_line.h"
#include "repository/config/module.h"

namespace tfgd::capture {

/// What was switched off in the copy that would have stopped Terraform in the original.
struct Lifted {
  std::vector<repository::VersionPin>
      pins;  ///< Those that exclude the release. Files are from the stack.
  std::size_t destroy_guards = 0;
};

class StackCopy {
 public:
  /// Copies the stack, the modules that it calls by path, and what they name outside themselves.
  /// The stack's own state files are left out.
  StackCopy(Mirror mirror, const Path& stack);

  [[nodiscard]] const Path& directory() const { return directory_; }
  [[nodiscard]] Path data_directory() const { return directory_ / ".terraform"; }
  [[nodiscard]] const Lifted& lifted() const { return lifted_; }
  [[nodiscard]] bool has_backend() const { return has_backend_; }
  /// Whether a plan could tell this copy from one at another path.
  [[nodiscard]] bool asks_where_it_is() const { return asks_where_it_is_; }

  /// Brings in the modules that `init` has installed. One with an absolute source is installed as
  /// a link to the user's directory.
  void adopt_installed_modules();
  void remove_state_files() const;

  /// Each of these three holds from now on. The first acts again on modules adopted since.
  void lift_version_pins(const dialect::Release& release);
  void lift_destroy_guards(const dialect::Release& release);
  /// This also keeps the plan on this machine, where `remote` and `cloud` would run it on theirs.
  void use_local_backend();

 private:
  enum class Pins : std::uint8_t { unread, none, lifted };

  struct Overrides {
    std::string last_file;  ///< Of the module's own.
    Pins pins = Pins::unread;
    std::string resources;
  };

  void copy_modules(const Path& original);
  void write_overrides(const Path& module) const;

  Mirror mirror_;
  Path directory_;
  std::map<Path, Overrides> modules_;  ///< By their directories in the mirror.
  Lifted lifted_;
  bool has_backend_ = false;
  bool asks_where_it_is_ = false;
  bool backend_is_local_ = false;
};

}  // namespace tfgd::capture
