#include "capture/log_pipe.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "base/limits.h"
#include "input/line_source.h"
#include "source/log/log_parser.h"

namespace tfgd::capture {
namespace {

/// Terraform writes a line at a time, and waking for each would slow both programs.
constexpr int kMillisecondsToGather = 10;

/// Opened for writing too, so that the pause between two commands is not taken for the end.
int open_new_pipe(const Path& path) {
  if (::mkfifo(path.c_str(), S_IRUSR | S_IWUSR) != 0) return -1;
  return ::open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC);
}

class PipeBytes final : public input::ByteSource {
 public:
  PipeBytes(int pipe, int writers_ended, const system::Descriptor* kept)
      : awaited_{{{.fd = writers_ended, .events = POLLIN}, {.fd = pipe, .events = POLLIN}}},
        pipe_(pipe),
        kept_(kept) {}

  /// Only the last block is short.
  std::string_view next_block() override {
    std::size_t size = 0;
    while (size < buffer_.size()) {
      const bool has_ended = awaited_[0].revents != 0;
      const ssize_t got = ::read(pipe_, buffer_.data() + size, buffer_.size() - size);
      if (got > 0) {
        if (kept_ != nullptr) kept_->write({buffer_.data() + size, static_cast<std::size_t>(got)});
        size += static_cast<std::size_t>(got);
      } else if (has_ended) {
        break;
      } else {
        ::poll(awaited_.data(), awaited_.size(), -1);
        ::poll(awaited_.data(), 1, kMillisecondsToGather);
      }
    }
    return {buffer_.data(), size};
  }

 private:
  std::array<pollfd, 2> awaited_;
  int pipe_;
  const system::Descriptor* kept_;
  std::vector<char> buffer_ = std::vector<char>(kBlockBytes);
};

model::Log parse_pipe(int pipe, int writers_ended, const system::Descriptor* kept) {
  input::LineSource lines(std::make_unique<PipeBytes>(pipe, writers_ended, kept));
  return source::parse_log(lines);
}

model::Log read_pipe(int pipe, int writers_ended, const std::optional<Path>& kept) {
  try {
    if (!kept) return parse_pipe(pipe, writers_ended, nullptr);
    const system::Descriptor file = system::create_private_file(*kept);
    return parse_pipe(pipe, writers_ended, &file);
  } catch (...) {
    // Terraform would wait for ever at a full pipe.
    for (PipeBytes rest(pipe, writers_ended, nullptr); !rest.next_block().empty();) {
    }
    throw;
  }
}

}  // namespace

LogPipe::LogPipe(Path path, const std::optional<Path>& kept)
    : path_(std::move(path)),
      pipe_(open_new_pipe(path_), "cannot make a pipe for the log"),
      writers_ended_(::eventfd(0, EFD_CLOEXEC), "cannot make a pipe for the log") {
  ::fcntl(pipe_.number(), F_SETPIPE_SZ, static_cast<int>(kMiB));  // If refused, it is only slower.
  log_ = std::async(std::launch::async, read_pipe, pipe_.number(), writers_ended_.number(), kept);
}

LogPipe::~LogPipe() {
  ::eventfd_write(writers_ended_.number(), 1);
  ::unlink(path_.c_str());
}

model::Log LogPipe::finish() {
  ::eventfd_write(writers_ended_.number(), 1);
  return log_.get();
}

}  // namespace tfgd::capture
