#pragma once

// One binary, run in one directory, with an environment that cannot send it anywhere else.

#include <cstdint>
#include <optional>
#include <string>

#include "dialect/command_line.h"
#include "system/process.h"

namespace tfgd::capture {

/// Why a side has no plan. It is thrown within this folder, and is data outside it.
struct Failure {
  enum class Cause : std::uint8_t {
    refused,    ///< Terraform reported an error, or crashed.
    timed_out,  ///< It was stopped.
    unprepared  ///< It could not be given a fair try: there is no such workspace, say.
  };

  Cause cause = Cause::unprepared;
  std::string command;  ///< "init", "state pull", "plan". Empty if none is to blame.
  std::string summary;  ///< One printable line: the first error's heading, without its details.
  std::string file;     ///< Where that error is, from the stack's directory, if Terraform says.
  std::size_t line = 0;
  std::string errors;  ///< All that Terraform said. It can hold secrets, and goes in no report.
};

Failure failure_of(std::string command, const system::Finished& finished);

/// The user's environment, less what would redirect Terraform's arguments, data or log.
Environment environment_for_terraform(Environment user, const Path& temporary_directory);

class Terraform {
 public:
  /// `command` lacks only its arguments. Asks for the version in its directory, since a version
  /// manager chooses by that. Throws a Failure if it gets none.
  explicit Terraform(system::Command command);

  [[nodiscard]] const dialect::Release& release() const { return release_; }
  [[nodiscard]] bool has(dialect::Ability ability) const { return dialect::has(release_, ability); }
  void set_variable(const std::string& name, const std::string& value) {
    command_.environment[name] = value;
  }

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
