#include "system/janitor.h"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <set>
#include <thread>

namespace tfgd::system {
namespace {

/// Carries the number of each group that starts, and its negative when it has ended.
std::atomic<int> line_to_janitor = -1;

/// The groups are not the janitor's children, so it cannot wait for them.
constexpr std::chrono::milliseconds kTimeToDie{200};

void tell(pid_t message) {
  ::send(line_to_janitor, &message, sizeof message, MSG_NOSIGNAL);
}

[[noreturn]] void serve(int line, const Path& directory) {
  ::setsid();  // So that a signal to our whole group spares it.
  std::set<pid_t> groups;
  for (pid_t message = 0; ::recv(line, &message, sizeof message, 0) > 0;) {
    if (message > 0) groups.insert(message);
    if (message < 0) groups.erase(-message);
  }
  for (const pid_t group : groups) ::kill(-group, SIGKILL);
  if (!groups.empty()) std::this_thread::sleep_for(kTimeToDie);
  remove_tree(directory);
  ::_exit(0);
}

}  // namespace

Janitor::Janitor(const Path& directory) {
  std::array<int, 2> ends{};
  const bool is_connected =
      ::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) == 0;
  process_ = is_connected ? ::fork() : -1;
  if (process_ < 0) throw_system_error("cannot start a process", errno);
  ::close(process_ == 0 ? ends[0] : ends[1]);
  if (process_ == 0) serve(ends[1], directory);
  line_to_janitor = ends[0];
}

Janitor::~Janitor() {
  ::close(line_to_janitor.exchange(-1));
  ::waitpid(process_, nullptr, 0);
}

void Janitor::watch(pid_t group) {
  tell(group);
}

void Janitor::forget(pid_t group) {
  tell(-group);
}

}  // namespace tfgd::system
