#pragma once

// Logs for tests: real ones from fixtures/, made-up ones, and edits of either.

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tfgd::test {

using Strings = std::vector<std::string>;
/// Pairs of names. The first waits for the second.
using Waits = std::vector<std::pair<std::string, std::string>>;

/// The text of fixtures/logs/NAME.log.xz.
const std::string& fixture(const std::string& name);

/// A log of 1.9 that applies a saved plan whose graph has these edges.
std::string made_up_log(const Waits& waits);
/// The same for a plan, in which each edge is a reference.
std::string made_up_plan(const Waits& references);

Strings lines_of(std::string_view text);
std::string joined(const Strings& lines);
std::string map_lines(std::string_view text, const std::function<std::string(std::string)>& edit);
std::string prefixed(std::string_view text, const std::string& prefix);
std::string without_lines(std::string_view text, std::string_view containing);
std::string replaced(std::string text, std::string_view from, std::string_view to);
/// All before the line that holds `marker`, and all from that line on.
std::pair<std::string, std::string> split_at(const std::string& text, std::string_view marker);

/// As copied from a web page: without indentation or blank lines.
std::string pasted(std::string_view text);

}  // namespace tfgd::test
