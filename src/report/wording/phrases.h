#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "model/phase.h"

namespace tfgd::report {

/// "1 error", "2 errors".
std::string count_of(std::uint64_t count, std::string_view noun);

/// The parts that are not empty.
std::string joined(std::vector<std::string> parts, std::string_view separator);

/// "a, b, c and 4 more".
std::string list_of(const std::vector<std::string>& items,
                    std::size_t most = std::numeric_limits<std::size_t>::max());

std::string list_of(const std::vector<model::PhaseKind>& phases);

/// At most that many, and then a line that counts the rest.
std::vector<std::string> first_lines(std::vector<std::string> lines, std::size_t most);

/// "8.5 s".
std::string seconds(std::int64_t milliseconds);

}  // namespace tfgd::report
