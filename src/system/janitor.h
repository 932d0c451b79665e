#pragma once

#include <sys/types.h>

#include "system/files.h"

namespace tfgd::system {

/// A second process, which cleans up if this one is killed outright, by SIGKILL or for want of
/// memory. Terraform would otherwise wait for ever at its log's pipe, beside a copy of the state.
/// Make it before any thread is started, and only one at a time.
class Janitor {
 public:
  explicit Janitor(const Path& directory);
  Janitor(const Janitor&) = delete;
  Janitor& operator=(const Janitor&) = delete;
  /// Has the directory removed, and waits for that.
  ~Janitor();

  /// Without a janitor, these do nothing.
  static void watch(pid_t group);
  static void forget(pid_t group);

 private:
  pid_t process_ = 0;
};

}  // namespace tfgd::system
