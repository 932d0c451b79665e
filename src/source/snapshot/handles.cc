#include "source/snapshot/handles.h"

#include <cstdint>

#include "base/sha256.h"

namespace tfgd::source {

std::string_view Handles::of(std::string name) {
  constexpr std::string_view kLetters = "0123456789abcdefghijklmnopqrstuvwxyz";
  constexpr std::size_t kShortest = 3;
  const auto [entry, is_new] = by_name_.try_emplace(std::move(name));
  std::string& handle = entry->second;
  if (!is_new) return handle;

  for (const std::uint8_t byte : sha256(entry->first)) {
    handle += kLetters[byte % kLetters.size()];
    if (handle.size() >= kShortest && taken_.insert(handle).second) break;
  }
  return handle;
}

}  // namespace tfgd::source
