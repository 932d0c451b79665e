#pragma once

// What a log may hold. Each limit is far above real use; docs/logs.md lists them.

#include <cstddef>
#include <cstdint>

namespace tfgd::inline base {

inline constexpr std::size_t kMiB = std::size_t{1} << 20U;

inline constexpr std::size_t kLongestLine = 64 * kMiB;     ///< In bytes.
inline constexpr std::size_t kLongestPrefix = 512;         ///< Of what is put before a line.
inline constexpr std::size_t kMostVertices = 1'000'000;    ///< In one graph.
inline constexpr std::size_t kMostDumpLines = 16'000'000;  ///< In one printed graph.
/// The bytes that a compressed file may unpack to, unless the user allows more.
inline constexpr std::uint64_t kDefaultMostUnpacked = std::uint64_t{4096} * kMiB;

}  // namespace tfgd::inline base
