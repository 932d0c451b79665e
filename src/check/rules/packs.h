#pragma once

// The rule files that are built in. They are read like any user's, from src/check/rules/packs.

#include <cstdint>
#include <string_view>

#include "base/enum_names.h"

namespace tfgd::check {

enum class Pack : std::uint8_t { aws, google, azurerm };

constexpr auto words_for(Pack /*unused*/) {
  return word_list("aws", "google", "azurerm");
}

struct RuleSet;

std::string_view text_of(Pack pack);

/// Unless the set has it already.
void add_pack(Pack pack, RuleSet& set);

/// Why some pack wants the one action to wait for the other; empty if none does.
std::string_view known_reason(std::string_view from, std::string_view to);

}  // namespace tfgd::check
