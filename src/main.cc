#include <malloc.h>

#include <csignal>

#include "cli/command_line.h"

int main(int argc, char** argv) {
  // A closed pipe must not take the place of the verdict's exit status.
  std::signal(SIGPIPE, SIG_IGN);
  // By default the heap of a second thread grows a page at a time, and each call stalls the first.
  constexpr int kMebibyte = 1 << 20;
  ::mallopt(M_TOP_PAD, 2 * kMebibyte);
  ::mallopt(M_MMAP_THRESHOLD, 4 * kMebibyte);
  ::mallopt(M_TRIM_THRESHOLD, 16 * kMebibyte);
  return static_cast<int>(tfgd::cli::run_command_line({argv, static_cast<std::size_t>(argc)}));
}
