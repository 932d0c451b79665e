#pragma once

// Byte sources for tests of what happens where one block ends and the next begins.

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "input/byte_source.h"

namespace tfgd::test {

/// Gives `bytes` in blocks of `size`. Like a file, it writes each block over the last.
inline std::unique_ptr<input::ByteSource> in_blocks(std::string bytes, std::size_t size) {
  class Blocks final : public input::ByteSource {
   public:
    Blocks(std::string all, std::size_t step) : all_(std::move(all)), step_(step) {}
    std::string_view next_block() override {
      block_.assign(all_, at_, step_);
      at_ += block_.size();
      return block_;
    }

   private:
    std::string all_;
    std::size_t step_;
    std::size_t at_ = 0;
    std::string block_;
  };
  return std::make_unique<Blocks>(std::move(bytes), size);
}

inline std::unique_ptr<input::ByteSource> unpacked(std::string_view bytes,
                                                   const input::ReadOptions& options = {}) {
  return input::unpack(in_blocks(std::string(bytes), input::ByteSource::kBlockBytes), options);
}

inline std::string all_of(input::ByteSource& source) {
  std::string all;
  for (auto block = source.next_block(); !block.empty(); block = source.next_block()) all += block;
  return all;
}

}  // namespace tfgd::test
