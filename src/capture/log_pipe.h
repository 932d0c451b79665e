#pragma once

#include <future>
#include <optional>

#include "model/log.h"
#include "system/files.h"

namespace tfgd::capture {

/// A named pipe to give Terraform as TF_LOG_PATH. What is written to it is parsed as it comes, so a
/// log of gigabytes, with its secrets, needs no disk. Several commands may write to it in turn.
class LogPipe {
 public:
  /// The log is also written to `kept`, if that is given.
  LogPipe(Path path, const std::optional<Path>& kept);
  LogPipe(const LogPipe&) = delete;
  LogPipe& operator=(const LogPipe&) = delete;
  ~LogPipe();

  [[nodiscard]] const Path& path() const { return path_; }
  /// Call it once, when the writers have ended. Throws if the log is past a limit.
  model::Log finish();

 private:
  Path path_;
  system::Descriptor pipe_;
  system::Descriptor writers_ended_;
  std::future<model::Log> log_;
};

}  // namespace tfgd::capture
