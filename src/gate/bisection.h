#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "base/enum_names.h"

namespace tfgd::gate {

enum class Trial : std::uint8_t { good, bad, unjudged };
constexpr auto words_for(Trial /*unused*/) {
  return word_list("good", "bad", "unjudged");
}

struct Bisection {
  std::size_t last_good = 0;  ///< Any between this and the first bad one were unjudged.
  std::optional<std::size_t> first_bad;
};

/// Finds where `count` releases, of which the first is good by definition, turn bad. That takes
/// about log2(count) trials once one is bad. Faults get fixed, so a good release does not vouch for
/// those before it: none is reported only when all have been tried.
Bisection bisect(std::size_t count, const std::function<Trial(std::size_t)>& try_release);

}  // namespace tfgd::gate
