#pragma once

// Divides HCL, or JSON, into as few kinds of token as an outline needs. Comments vanish, and a
// string is one token with all that it interpolates.

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace tfgd::repository {

struct Token {
  enum class Kind : std::uint8_t { word, string, heredoc, mark };

  Kind kind = Kind::mark;
  std::string_view text;  ///< Within the file's. A string is without its quotes.

  /// A line feed is a mark too.
  [[nodiscard]] bool is_any_of(std::string_view marks) const {
    return kind == Kind::mark && marks.find(text.front()) != std::string_view::npos;
  }
};

/// Without `has_templates`, as in JSON, `${` does not change where a string ends.
std::vector<Token> tokens_of(std::string_view text, bool has_templates);

}  // namespace tfgd::repository
