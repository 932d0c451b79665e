#pragma once

// What a stack is, as plain data: where its files are on each side, and what it is planned with.

#include <optional>
#include <string>
#include <vector>

#include "repository/pins.h"
#include "repository/reads.h"

namespace tfgd::repository {

/// A stack on one side.
struct Configuration {
  Path directory;  ///< Absolute, and free of links.
  const FileView* files = nullptr;
  Path root;  ///< Of its repository; empty if it is in none.
  Inputs inputs;
  std::optional<Pin> pin;
  Reads reads;
  Words variables;  ///< Those that it declares.
  bool is_unit = false;
  Path unit_source;  ///< The local module that a unit plans; empty if it is not known.
  std::vector<Path> dependencies;  ///< The units whose outputs it reads, at any depth.
  bool tracks_lock_file = false;   ///< One that git does not track is only a hint.
};

struct Stack {
  /// An operand as it was typed, without needless dots and slashes; or the path from the root.
  std::string name;
  std::string old_name;     ///< Only if it was renamed.
  std::string environment;  ///< Empty unless the settings give it several.
  std::string path;         ///< From the root.
  Ground ground = Ground::operand;

  /// A side lacks one if the change adds or deletes the stack.
  std::optional<Configuration> old_side;
  std::optional<Configuration> new_side;

  /// False only if its sides cannot differ, unless they are given different releases.
  bool is_affected = true;
  Words changes;            ///< The files that it reads and that differ, from the root.
  std::string unavailable;  ///< A file or a submodule that it reads, and that cannot be had.

  [[nodiscard]] std::string label() const {
    return environment.empty() ? name : name + "@" + environment;
  }
  [[nodiscard]] const Configuration& either_side() const {
    return new_side ? *new_side : *old_side;
  }
};

}  // namespace tfgd::repository
