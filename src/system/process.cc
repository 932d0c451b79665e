#include "system/process.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <future>
#include <system_error>

#include "base/text.h"
#include "system/interrupt.h"
#include "system/janitor.h"

namespace tfgd::system {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kBetweenLooks{50};
/// A plan holds no lock and writes no state, so little is lost if it does not stop by itself.
constexpr std::chrono::seconds kTimeToStop{3};

/// A standard stream of the child. Unlike a pipe it never fills, so nobody has to attend to it.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view text = {}) {
    file_.write(text);
    rewind();
  }

  [[nodiscard]] int number() const { return file_.number(); }
  [[nodiscard]] std::string text() const {
    rewind();
    return file_.read_to_end();
  }

 private:
  void rewind() const { ::lseek(number(), 0, SEEK_SET); }

  Descriptor file_{::memfd_create("stream", MFD_CLOEXEC), "cannot keep a program's output"};
};

struct Streams {
  MemoryFile input;
  MemoryFile output;
  MemoryFile errors;
};

std::vector<char*> pointers_to(Words& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

pid_t spawn(const Command& command, const Streams& streams) {
  Words arguments{command.program.native()};
  arguments.insert(arguments.end(), command.arguments.begin(), command.arguments.end());
  Words variables{"PWD=" + command.directory.native()};
  for (const auto& [name, value] : command.environment) {
    if (name != "PWD") variables.emplace_back(name).append("=").append(value);
  }
  const std::vector<char*> argv = pointers_to(arguments);
  const std::vector<char*> envp = pointers_to(variables);

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, streams.input.number(), STDIN_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, streams.output.number(), STDOUT_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, streams.errors.number(), STDERR_FILENO);
  ::posix_spawn_file_actions_addchdir_np(&actions, command.directory.c_str());
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

  pid_t child = 0;
  const int error = ::posix_spawn(&child, argv[0], &actions, &attributes, argv.data(), envp.data());
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw_system_error("cannot run " + command.program.native(), error);
  Janitor::watch(child);
  return child;
}

/// Leaves the child unreaped, so that its group's number cannot pass to a stranger.
void await_exit(pid_t child) {
  siginfo_t ignored{};
  ::waitid(P_PID, static_cast<id_t>(child), &ignored, WEXITED | WNOWAIT);
}

/// Kills what is left of the group, such as a provider, and returns the leader's status.
int end_group(pid_t leader) {
  ::kill(-leader, SIGKILL);
  Janitor::forget(leader);
  int status = 0;
  ::waitpid(leader, &status, 0);
  while (::waitpid(-leader, nullptr, 0) > 0) {
  }
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

bool is_executable(const Path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) && ::access(path.c_str(), X_OK) == 0;
}

}  // namespace

Environment inherited_environment() {
  Environment environment;
  for (char* const* variable = environ; *variable != nullptr; ++variable) {
    environment.emplace(before(*variable, "="), after(*variable, "="));
  }
  return environment;
}

std::string value_of(const Environment& environment, std::string_view name) {
  const auto found = environment.find(name);
  return found == environment.end() ? "" : found->second;
}

std::optional<Path> find_program(std::string_view name, const Environment& environment) {
  const std::string directories = contains(name, "/") ? "" : value_of(environment, "PATH");
  if (contains(name, "/") && is_executable(name)) return std::filesystem::absolute(name);
  if (directories.empty()) return std::nullopt;
  for (const std::string_view directory : split(directories, ':')) {
    const Path path = Path(directory) / name;
    if (is_executable(path)) return std::filesystem::absolute(path);
  }
  return std::nullopt;
}

Finished run(const Command& command) {
  throw_if_interrupted();
  // Orphaned providers become our children, so that we can wait until they are really gone.
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  std::signal(SIGCHLD, SIG_DFL);  // If it were inherited as ignored, every status would be lost.

  const Streams streams{
      .input = MemoryFile(command.input), .output = MemoryFile(), .errors = MemoryFile()};
  const Clock::time_point deadline =
      command.timeout ? Clock::now() + *command.timeout : Clock::time_point::max();
  const pid_t child = spawn(command, streams);
  const std::future<void> exit = std::async(std::launch::async, await_exit, child);

  Finished finished;
  while (exit.wait_for(kBetweenLooks) != std::future_status::ready) {
    finished.timed_out = Clock::now() >= deadline;
    if (!finished.timed_out && !is_interrupted()) continue;
    ::kill(-child, SIGTERM);
    exit.wait_for(kTimeToStop);
    break;
  }
  finished.status = end_group(child);
  throw_if_interrupted();
  finished.output = streams.output.text();
  finished.errors = streams.errors.text();
  return finished;
}

}  // namespace tfgd::system
