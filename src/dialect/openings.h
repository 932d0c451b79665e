#pragma once

// Tells what a message is from the words that open it. Every message of a log is looked up, so
// only the rows that share its first letter are tried.

#include <array>
#include <span>
#include <string_view>
#include <vector>

namespace tfgd::dialect {

template <typename Kind>
struct Opening {
  std::string_view words;  ///< At least two letters.
  Kind kind;
};

template <typename Kind>
class Openings {
 public:
  explicit Openings(std::span<const Opening<Kind>> rows) {
    for (const Opening<Kind>& row : rows) by_letter_[letter_of(row.words)].push_back(row);
  }

  /// The first row that `text` starts with, or null.
  [[nodiscard]] const Opening<Kind>* find(std::string_view text) const {
    if (text.size() < 2) return nullptr;
    for (const Opening<Kind>& row : by_letter_[letter_of(text)]) {
      if (row.words[1] == text[1] && text.starts_with(row.words)) return &row;
    }
    return nullptr;
  }

 private:
  static unsigned char letter_of(std::string_view text) {
    return static_cast<unsigned char>(text.front());
  }

  std::array<std::vector<Opening<Kind>>, 256> by_letter_;
};

}  // namespace tfgd::dialect
