#pragma once

// For the ids that must be the same on every machine and in every release.

#include <array>
#include <cstdint>
#include <string_view>

namespace tfgd::inline base {

using Sha256 = std::array<std::uint8_t, 32>;

Sha256 sha256(std::string_view text);

}  // namespace tfgd::inline base
