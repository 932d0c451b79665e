#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gate/job.h"

namespace tfgd::gate {

struct ListedStack {
  enum class Change : std::uint8_t { none, added, deleted, renamed };

  std::string label;
  std::string directory;  ///< From the root.
  repository::Ground ground = repository::Ground::operand;
  Change change = Change::none;
  std::optional<bool> is_affected;  ///< None without a base.
  Words files;                      ///< Those that make it so.
};

constexpr auto words_for(ListedStack::Change /*unused*/) {
  return word_list("", "added", "deleted", "renamed");
}

struct Listing {
  std::vector<ListedStack> stacks;  ///< Sorted by label.
  Words unread;                     ///< Changed configuration files that no stack reads.
};

/// Runs nothing but git.
Listing list_stacks(const Job& job);

}  // namespace tfgd::gate
