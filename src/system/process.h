#pragma once

// Runs a program by its argument vector, never through a shell. It gets a session of its own, so it
// has no terminal to ask questions on, and all that it starts can be stopped with it.

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "system/files.h"

namespace tfgd::system {

Environment inherited_environment();
/// Empty if the variable is not set.
std::string value_of(const Environment& environment, std::string_view name);

/// The absolute path of the program that a shell would run for `name`. Links are not resolved,
/// since a version manager's shim goes by the name under which it is called.
std::optional<Path> find_program(std::string_view name, const Environment& environment);

struct Command {
  Path program;
  Words arguments;
  Path directory;
  Environment environment;
  std::string input;  ///< All of its standard input.
  std::optional<std::chrono::seconds> timeout;
};

struct Finished {
  int status = 0;  ///< As a shell gives it: 128 and the number of the signal, if one ended it.
  bool timed_out = false;
  /// These can hold secrets, and are never on a disk.
  std::string output;
  std::string errors;

  [[nodiscard]] bool succeeded() const { return status == 0 && !timed_out; }
};

/// Returns or throws only when the program and the rest of its process group are gone. Throws
/// Interrupted after a signal, and an Error if the program cannot be started.
Finished run(const Command& command);

}  // namespace tfgd::system
