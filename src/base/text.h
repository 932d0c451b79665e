#pragma once

// Small operations on string views, and the one way text from a log is made fit to print.

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace tfgd::inline base {

inline constexpr std::size_t kNowhere = std::string_view::npos;

inline bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

/// Removes `prefix` if `text` starts with it, and tells whether it did.
inline bool consume(std::string_view& text, std::string_view prefix) {
  // Unlike starts_with(), this compiles to a few instructions for a literal.
  if (text.size() < prefix.size() ||
      std::string_view::traits_type::compare(text.data(), prefix.data(), prefix.size()) != 0) {
    return false;
  }
  text.remove_prefix(prefix.size());
  return true;
}

/// Removes `suffix` if `text` ends with it, and tells whether it did.
inline bool consume_end(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// The text before the first `separator`, or all of it.
inline std::string_view before(std::string_view text, std::string_view separator) {
  return text.substr(0, text.find(separator));
}

/// The text after the first `separator`, or nothing.
inline std::string_view after(std::string_view text, std::string_view separator) {
  const std::size_t at = text.find(separator);
  return at == std::string_view::npos ? std::string_view() : text.substr(at + separator.size());
}

inline std::string_view trim_start(std::string_view text) {
  while (!text.empty() && (text.front() == ' ' || text.front() == '\t')) text.remove_prefix(1);
  return text;
}

inline std::string_view trim_end(std::string_view text) {
  while (!text.empty() && (text.back() == ' ' || text.back() == '\t')) text.remove_suffix(1);
  return text;
}

/// Without white space of any kind at either end.
inline std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

/// Removes the first line and its line feed from `text`, and returns the line.
inline std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

/// Keeps empty parts, so there is always one more part than separators, even for an empty text.
std::vector<std::string_view> split(std::string_view text, char separator);

std::string replace_all(std::string_view text, std::string_view part, std::string_view other);

bool is_utf8(std::string_view text);

/// Valid UTF-8 on one line: stray bytes become `\xNN`, and characters that steer a terminal or
/// the direction of text become `\uNNNN`.
std::string printable(std::string_view text);

}  // namespace tfgd::inline base
