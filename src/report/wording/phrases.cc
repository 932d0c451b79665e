#include "report/wording/phrases.h"

#include <fmt/format.h>

#include <span>

#include "base/lists.h"

namespace tfgd::report {

std::string count_of(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string joined(std::vector<std::string> parts, std::string_view separator) {
  std::erase(parts, "");
  return fmt::to_string(fmt::join(parts, separator));
}

std::string list_of(const std::vector<std::string>& items, std::size_t most) {
  if (items.size() <= most) return fmt::to_string(fmt::join(items, ", "));
  return fmt::format("{} and {} more", fmt::join(std::span(items).first(most), ", "),
                     items.size() - most);
}

std::string list_of(const std::vector<model::PhaseKind>& phases) {
  return fmt::to_string(fmt::join(mapped(phases, name_of<model::PhaseKind>), ", "));
}

std::vector<std::string> first_lines(std::vector<std::string> lines, std::size_t most) {
  if (lines.size() <= most) return lines;
  const std::size_t more = lines.size() - most;
  lines.resize(most);
  lines.push_back("... " + count_of(more, "more line"));
  return lines;
}

std::string seconds(std::int64_t milliseconds) {
  return fmt::format("{:.{}f} s", static_cast<double>(milliseconds) / 1000,
                     milliseconds < 1000 ? 3 : 1);
}

}  // namespace tfgd::report
