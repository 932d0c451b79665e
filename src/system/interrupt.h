#pragma once

// A signal must not end the program while Terraform runs or a private copy exists. So it is only
// noted; whatever waits then throws, and destructors stop the processes and remove the files.

#include <array>
#include <csignal>

namespace tfgd::system {

/// Not an Error, so that nothing takes it for the failure of one stack.
struct Interrupted {
  int signal = 0;
};

/// While one exists, the signals that would end the program are noted instead.
class SignalGuard {
 public:
  SignalGuard();
  SignalGuard(const SignalGuard&) = delete;
  SignalGuard& operator=(const SignalGuard&) = delete;
  ~SignalGuard();

 private:
  static constexpr std::array kSignals{SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM};
  std::array<struct sigaction, kSignals.size()> earlier_{};
};

bool is_interrupted();
void throw_if_interrupted();

}  // namespace tfgd::system
