#pragma once

// One binary, run in one directory, with an environment that cannot send it anywhere else.

#include <string>
#include <string_view>

#include "dialect/command_line.h"
#include "model/setback.h"
#include "system/process.h"

namespace tfgd::capture {

/// A setback as it is thrown within this folder.
struct Failure {
  model::Setback setback;
  std::string errors;  ///< All that Terraform said. It can hold secrets, and goes in no report.
};

Failure failure_of(std::string command, const system::Finished& finished);

/// For a stack that could not be given a fair try.
Failure unfair_try(std::string_view why);

/// The user's environment, less what would redirect Terraform's arguments, data or log.
Environment environment_for_terraform(Environment user, const Path& temporary_directory);

class Terraform {
 public:
  /// `command` lacks only its arguments. Asks for the version in its directory, since a version
  /// manager chooses by that. Throws a Failure if it gets none.
  explicit Terraform(system::Command command);

  [[nodiscard]] const dialect::Release& release() const { return release_; }
  [[nodiscard]] bool has(dialect::Ability ability) const { return dialect::has(release_, ability); }

  /// What it is run with, from now on.
  system::Command& command() { return command_; }

  /// `name` is a command, such as "state pull". It logs to `log`, if that is given.
  [[nodiscard]] system::Finished attempt(std::string_view name, const Words& options,
                                         const Path& log = {}) const;

  /// Returns its output, or throws a Failure.
  [[nodiscard]] std::string run(std::string_view name, const Words& options,
                                const Path& log = {}) const;

 private:
  system::Command command_;
  dialect::Release release_;
};

}  // namespace tfgd::capture
