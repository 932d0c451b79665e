#pragma once

// Divides HCL, or JSON, into as few kinds of token as an outline needs. Comments vanish, and a
// string is one token with all that it interpolates.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace tfgd::repository {

struct Token {
  enum class Kind : std::uint8_t { word, string, heredoc, mark };

  Kind kind = Kind::mark;
  std::string_view text;   ///< Within the file's. A string is without its quotes.
  std::string_view whole;  ///< With them, or with a heredoc's first and last line.

  /// A line feed is a mark too.
  [[nodiscard]] bool is_any_of(std::string_view marks) const {
    return kind == Kind::mark && marks.find(text.front()) != std::string_view::npos;
  }
};

/// Without `has_templates`, as in JSON, `${` does not change where a string ends.
std::vector<Token> tokens_of(std::string_view text, bool has_templates);

using Tokens = std::span<const Token>;

/// From the first token to the last; empty if there are none.
std::string_view text_of(Tokens tokens);

/// How many tokens come before the first of `marks` that is outside brackets, or before a bracket
/// that closes none of theirs.
std::size_t size_until(Tokens tokens, std::string_view marks);

/// Of a string or a heredoc, by turns its literal text and the expression of an interpolation or a
/// directive. The first and the last are literal.
std::vector<std::string_view> template_parts(std::string_view text);

}  // namespace tfgd::repository
