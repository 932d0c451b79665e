#pragma once

// Patterns over canonical names:
//
//     *        any text within one segment        module.*.aws_vpc.main
//     **       any text, across segments          module.network.**
//     {name}   one segment, remembered            module.{app}.aws_instance.web
//
// Brackets and quotes are literal, and a segment without a key matches all of its instances.
// A match tries each wildcard at each place in the name at most once.

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tfgd::model {

class Glob {
 public:
  using Captures = std::map<std::string, std::string>;

  /// Throws if the pattern is malformed.
  explicit Glob(std::string pattern);
  /// Matches what any of them does. Throws unless there are some, and they name the same kind of
  /// thing with the same captures.
  explicit Glob(std::vector<Glob> choices);

  /// What was captured, if `name` matches. The two must have the same note, or neither.
  [[nodiscard]] std::optional<Captures> match(std::string_view name) const;
  /// Whether `name` matches, with any note unless the pattern has one.
  [[nodiscard]] bool covers(std::string_view name) const;

  [[nodiscard]] const std::string& text() const { return text_; }
  /// Itself, unless it was made of several.
  [[nodiscard]] std::span<const Glob> choices() const {
    return choices_ ? *choices_ : std::span(this, 1);
  }
  [[nodiscard]] const std::string& note() const { return note_; }
  [[nodiscard]] bool has_keys() const { return has_keys_; }
  /// False if it spells out another kind of vertex, such as `var.*` or `** (close)`.
  [[nodiscard]] bool names_actions() const { return names_actions_; }
  [[nodiscard]] std::vector<std::string> capture_names() const;
  /// The same pattern without its note.
  [[nodiscard]] Glob object() const;

 private:
  struct Token {
    enum class Kind : std::uint8_t { literal, star, any_text, any_segments, capture, optional_key };

    Kind kind = Kind::literal;
    std::string text;
  };
  class Matcher;

  void add_segment(std::string_view segment, bool is_last);
  [[nodiscard]] std::optional<Captures> match_base(std::string_view base) const;

  std::string text_;
  std::string note_;
  std::vector<Token> tokens_;
  std::shared_ptr<const std::vector<Glob>> choices_;
  std::string longest_literal_;
  bool has_keys_ = false;
  bool names_actions_ = true;
};

/// The candidate that takes the fewest edits to turn into `name`; empty if there are none.
std::string_view nearest_name(std::string_view name,
                              const std::vector<std::string_view>& candidates);

}  // namespace tfgd::model
