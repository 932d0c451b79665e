#include "capture/terraform.h"

#include <fmt/core.h>

#include <filesystem>
#include <optional>
#include <utility>

#include "base/text.h"
#include "dialect/errors.h"
#include "repository/git.h"

namespace tfgd::capture {
using Kind = model::Setback::Kind;

Failure unfair_try(std::string_view why) {
  const bool is_full = contains(why, "o space left on device") || contains(why, "quota exceeded");
  return {{.kind = Kind::unreadable,
           .summary = is_full ? "$TMPDIR is full; make room there, or name another directory"
                              : printable(why)}};
}

Failure failure_of(std::string command, const system::Finished& finished) {
  constexpr int kFirstSignalStatus = 129;
  Failure failure{dialect::setback_in(finished.errors), finished.errors};
  model::Setback& setback = failure.setback;
  if (finished.timed_out) {
    setback = {Kind::timed_out};
  } else if (contains(finished.errors, "no space left on device")) {
    setback = unfair_try("no space left on device").setback;
  } else if (finished.status >= kFirstSignalStatus) {
    setback = {.kind = Kind::killed, .summary = fmt::format("exit status {}", finished.status)};
  } else if (setback.summary.empty() && setback.is_fault()) {
    setback.summary = fmt::format("exit status {}", finished.status);
  }
  setback.command = std::move(command);
  return failure;
}

Environment environment_for_terraform(Environment user, const Path& temporary_directory) {
  std::erase_if(user, [](const auto& variable) {
    const std::string& name = variable.first;
    // Given TF_WORKSPACE, a backend would create a workspace that does not exist.
    return name.starts_with("TF_CLI_ARGS") || name.starts_with("TF_LOG") || name == "TF_DATA_DIR" ||
           name == "TF_WORKSPACE" || name == "TF_TEMP_LOG_PATH";
  });
  for (const char* name : {"TF_CLI_CONFIG_FILE", "TERRAFORM_CONFIG", "TF_PLUGIN_CACHE_DIR"}) {
    if (!system::value_of(user, name).empty()) user[name] = std::filesystem::absolute(user[name]);
  }
  user["TMPDIR"] = temporary_directory;  // Releases before 0.15 keep a second log there.
  user["TF_INPUT"] = "0";
  user["TF_IN_AUTOMATION"] = "1";
  user["CHECKPOINT_DISABLE"] = "1";
  return repository::outside_any_repository(std::move(user));
}

Terraform::Terraform(system::Command command) : command_(std::move(command)) {
  const system::Finished finished = attempt("version", {});
  if (const std::optional<dialect::Release> release = dialect::parse_release(finished.output)) {
    release_ = *release;
    return;
  }
  Failure failure = failure_of("version", finished);
  if (!finished.timed_out) {
    failure.setback =
        unfair_try(fmt::format("{} does not say that it is Terraform or OpenTofu ({})",
                               command_.program.native(), failure.setback.summary))
            .setback;
  }
  throw std::move(failure);
}

system::Finished Terraform::attempt(std::string_view name, const Words& options,
                                    const Path& log) const {
  system::Command command = command_;
  for (const std::string_view word : split(name, ' ')) command.arguments.emplace_back(word);
  command.arguments.emplace_back("-no-color");
  command.arguments.insert(command.arguments.end(), options.begin(), options.end());
  if (!log.empty()) {
    command.environment["TF_LOG"] = "TRACE";
    command.environment["TF_GRAPH_TRACE"] = "1";
    command.environment["TF_LOG_PATH"] = log;
  }
  return system::run(command);
}

std::string Terraform::run(std::string_view name, const Words& options, const Path& log) const {
  system::Finished finished = attempt(name, options, log);
  if (!finished.succeeded()) throw failure_of(std::string(name), finished);
  return std::move(finished.output);
}

}  // namespace tfgd::capture
