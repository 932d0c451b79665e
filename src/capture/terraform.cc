#include "capture/terraform.h"

#include <fmt/core.h>

#include <charconv>
#include <utility>

#include "base/text.h"

namespace tfgd::capture {
namespace {

constexpr std::size_t kLongestSummary = 400;

std::string_view take_filled_line(std::string_view& text) {
  std::string_view line;
  while (line.empty() && !text.empty()) line = trim_start(trim_end(take_line(text)));
  return line;
}

/// The text from the first error, or the first panic. All of it if it has neither.
std::string_view from_first_error(std::string_view errors) {
  for (std::string_view rest = errors; !rest.empty(); take_line(rest)) {
    if (consume(rest, "Error: ") || rest.starts_with("Error ") || rest.starts_with("panic: ")) {
      return rest;
    }
  }
  return errors;
}

/// Reads "on main.tf line 3, in resource ...:", which a line "with ADDRESS," may come before.
void read_place(std::string_view details, Failure& failure) {
  std::string_view line = take_filled_line(details);
  if (line.starts_with("with ")) line = take_filled_line(details);
  const std::string_view number = after(line, " line ");
  if (!consume(line, "on ") || number.empty()) return;
  failure.file = printable(before(line, " line "));
  std::from_chars(number.data(), number.data() + number.size(), failure.line);
}

}  // namespace

Failure failure_of(std::string command, const system::Finished& finished) {
  using enum Failure::Cause;
  Failure failure{.cause = finished.timed_out ? timed_out : refused,
                  .command = std::move(command),
                  .errors = finished.errors};
  if (finished.timed_out) return failure;

  std::string_view rest = from_first_error(finished.errors);
  std::string summary(take_filled_line(rest));
  // Terraform 0.11 heads a list with "2 error(s) occurred:".
  while (summary.ends_with(':') && !rest.empty())
    summary.append(" ").append(take_filled_line(rest));
  if (dialect::is_about_provider_versions("Error: " + summary)) {  // Its heading names no provider.
    summary.append(": ").append(take_filled_line(rest));
    for (std::string_view line; !(line = take_line(rest)).empty();)
      summary.append(" ").append(line);
  }
  if (summary.empty()) summary = fmt::format("exit status {}", finished.status);
  if (summary.size() > kLongestSummary) {
    summary =
        summary.substr(0, std::min(summary.rfind(' ', kLongestSummary), kLongestSummary)) + " ...";
  }
  failure.summary = printable(summary);
  read_place(rest, failure);
  if (const std::string_view advice = dialect::advice_on(finished.errors); !advice.empty()) {
    failure.summary.append("; ").append(advice);
  }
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
  user["GIT_TERMINAL_PROMPT"] = "0";
  user["GIT_OPTIONAL_LOCKS"] = "0";  // A data source's `git status` would rewrite the real index.
  return user;
}

Terraform::Terraform(system::Command command) : command_(std::move(command)) {
  const system::Finished finished = attempt("version", {});
  if (const std::optional<dialect::Release> release = dialect::parse_release(finished.output)) {
    release_ = *release;
    return;
  }
  Failure failure = failure_of("version", finished);
  if (!finished.timed_out) {
    failure.cause = Failure::Cause::unprepared;
    failure.summary = fmt::format("{} does not say that it is Terraform or OpenTofu ({})",
                                  printable(command_.program.native()), failure.summary);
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
