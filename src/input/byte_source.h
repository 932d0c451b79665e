#pragma once

// Where bytes come from: a file or a pipe, unpacked as many times as they were packed.

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "base/limits.h"

namespace tfgd::input {

/// A stream of blocks. Each stays valid until the next call; an empty one is the end.
class ByteSource {
 public:
  /// Small enough that a block is still in the processor's cache when it is parsed.
  static constexpr std::size_t kBlockBytes = std::size_t{128} * 1024;

  virtual ~ByteSource() = default;
  virtual std::string_view next_block() = 0;
};

struct ReadOptions {
  /// How large compressed input may grow. Plain input has no such limit.
  std::uint64_t most_unpacked = kDefaultMostUnpacked;
  /// Told the size of each block read, on the reading thread.
  std::function<void(std::size_t)> on_block;
};

/// Unpacks gzip, bzip2, xz, zstd and a zip of one file.
std::unique_ptr<ByteSource> unpack(std::unique_ptr<ByteSource> bytes, const ReadOptions& options);

/// The same for a file, a pipe or ("-") standard input. Errors do not name the path: the caller
/// knows it.
std::unique_ptr<ByteSource> unpack_file(const std::string& path, const ReadOptions& options);

}  // namespace tfgd::input
