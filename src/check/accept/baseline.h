#pragma once

// A file of findings that a team has accepted, so that only new ones fail.

#include <array>
#include <compare>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.h"

namespace tfgd::check {

inline constexpr std::size_t kLargestBaseline = 256 * kMiB;

struct Baseline {
  /// A FindingKey, with the check by name: a later release's must not keep the file from opening.
  using Key = std::array<std::string, 5>;

  struct Entry {
    Key key;
    std::string stack;                   ///< Empty for any.
    std::vector<std::string> instances;  ///< A sorted set; empty for all.

    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  std::string file;
  std::set<Entry> entries;
};

/// Reads every released format. Throws if the text is not a baseline.
Baseline read_baseline(std::string_view text, const std::string& file);
std::string write_baseline(const Baseline& baseline);

}  // namespace tfgd::check
