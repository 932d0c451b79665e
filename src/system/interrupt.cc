#include "system/interrupt.h"

#include <atomic>
#include <cstddef>

namespace tfgd::system {
namespace {

std::atomic<int> first_signal = 0;

void note_signal(int signal) {
  int none = 0;
  first_signal.compare_exchange_strong(none, signal);
}

}  // namespace

SignalGuard::SignalGuard() {
  struct sigaction action {};
  action.sa_handler = note_signal;
  action.sa_flags = SA_RESTART;
  for (std::size_t index = 0; index < kSignals.size(); ++index) {
    ::sigaction(kSignals[index], nullptr, &earlier_[index]);
    const bool is_under_nohup = kSignals[index] == SIGHUP && earlier_[index].sa_handler == SIG_IGN;
    if (!is_under_nohup) ::sigaction(kSignals[index], &action, nullptr);
  }
}

SignalGuard::~SignalGuard() {
  for (std::size_t index = 0; index < kSignals.size(); ++index) {
    ::sigaction(kSignals[index], &earlier_[index], nullptr);
  }
  first_signal = 0;
}

bool is_interrupted() {
  return first_signal != 0;
}

void throw_if_interrupted() {
  if (is_interrupted()) throw Interrupted{first_signal};
}

}  // namespace tfgd::system
