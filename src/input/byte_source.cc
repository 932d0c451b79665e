#include "input/byte_source.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>
#include <vector>

#include "base/error.h"
#include "input/archives.h"
#include "input/lookahead.h"

namespace tfgd::input {
namespace {

// A CI system may zip a gzip file. Nothing needs more, and an archive can be made to hold itself.
constexpr int kMostLayers = 4;

std::string system_message() {
  return std::generic_category().message(errno);
}

class FileBytes final : public ByteSource {
 public:
  explicit FileBytes(const std::string& path)
      : descriptor_(path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY)) {
    if (descriptor_ < 0) throw CannotOpen(system_message());
  }
  FileBytes(const FileBytes&) = delete;
  FileBytes& operator=(const FileBytes&) = delete;
  ~FileBytes() override { ::close(descriptor_); }

  /// Only the last block is short, however a pipe divides its bytes.
  std::string_view next_block() override {
    std::size_t size = 0;
    while (size < buffer_.size()) {
      const ssize_t got = ::read(descriptor_, buffer_.data() + size, buffer_.size() - size);
      if (got < 0) throw Error(system_message());
      if (got == 0) break;
      size += static_cast<std::size_t>(got);
    }
    return {buffer_.data(), size};
  }

 private:
  int descriptor_;
  std::vector<char> buffer_ = std::vector<char>(kBlockBytes);
};

/// Tells `on_block` the size of each block, and `on_block` may throw.
class WatchedBytes final : public ByteSource {
 public:
  WatchedBytes(std::unique_ptr<ByteSource> bytes, std::function<void(std::size_t)> on_block)
      : bytes_(std::move(bytes)), on_block_(std::move(on_block)) {}

  std::string_view next_block() override {
    const std::string_view block = bytes_->next_block();
    if (on_block_) on_block_(block.size());
    return block;
  }

 private:
  std::unique_ptr<ByteSource> bytes_;
  std::function<void(std::size_t)> on_block_;
};

std::unique_ptr<ByteSource> limited(std::unique_ptr<ByteSource> bytes, std::uint64_t most) {
  return std::make_unique<WatchedBytes>(
      std::move(bytes), [most, total = std::uint64_t{0}](std::size_t size) mutable {
        total += size;
        if (total <= most) return;
        throw Error(fmt::format(
            "unpacks to more than the limit of {} MiB; --max-unpacked raises it", most / kMiB));
      });
}

}  // namespace

std::unique_ptr<ByteSource> unpack(std::unique_ptr<ByteSource> bytes, const ReadOptions& options) {
  for (int layers = 0; layers <= kMostLayers; ++layers) {
    auto layer = std::make_unique<Lookahead>(std::move(bytes));
    const Unpacker unpacker = unpacker_for(*layer);
    if (!unpacker) return std::make_unique<WatchedBytes>(std::move(layer), options.on_block);
    bytes = limited(unpacker(std::move(layer)), options.most_unpacked);
  }
  throw Error(fmt::format("is compressed more than {} times over", kMostLayers));
}

std::unique_ptr<ByteSource> unpack_file(const std::string& path, const ReadOptions& options) {
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored))
    throw CannotOpen("is a directory");
  return unpack(std::make_unique<FileBytes>(path), options);
}

}  // namespace tfgd::input
