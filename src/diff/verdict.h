#pragma once

#include <cstdint>
#include <vector>

#include "diff/result.h"

namespace tfgd {

enum class FailOn : std::uint8_t { error, warning, any, never };
template <>
inline constexpr auto kNames<FailOn> = word_list("error", "warning", "any", "never");

struct Gate {
  FailOn fail_on = FailOn::error;
  std::vector<PhaseKind> required_phases;
};

enum class ExitStatus : std::uint8_t { clean = 0, findings = 1, could_not_judge = 2 };

/// Sets the result's verdict and headline.
ExitStatus judge(Result& result, const Gate& gate);

}  // namespace tfgd
