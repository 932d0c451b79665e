#include "model/glob.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "model/address.h"

namespace tfgd::model {
namespace {

constexpr std::size_t kLongestPattern = 1024;

/// Levenshtein's distance, or `limit` if it is no less. dtl has no such cut-off, and a search of
/// 100,000 names needs one.
std::size_t edit_distance(std::string_view left, std::string_view right, std::size_t limit) {
  std::vector<std::size_t> row(right.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : left) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t replaced = diagonal + (letter == right[at - 1] ? 0 : 1);
      diagonal = row[at];
      row[at] = std::min({replaced, row[at] + 1, row[at - 1] + 1});
    }
    if (std::ranges::min(row) >= limit) return limit;
  }
  return row.back();
}

}  // namespace

/// Backtracks, but tries each token at each place only once.
class Glob::Matcher {
 public:
  Matcher(const std::vector<Token>& tokens, std::string_view name) : tokens_(tokens), name_(name) {}

  std::optional<Captures> run() && {
    if (!matches(0, 0)) return std::nullopt;
    return std::move(captures_);
  }

 private:
  // NOLINTBEGIN(misc-no-recursion): no deeper than a pattern has tokens.
  bool matches(std::size_t index, std::size_t at) {
    if (index == tokens_.size()) return at == name_.size();
    const Token& token = tokens_[index];
    if (token.kind == Token::Kind::literal) {
      return name_.substr(at).starts_with(token.text) && matches(index + 1, at + token.text.size());
    }
    if (token.kind == Token::Kind::optional_key) return matches(index + 1, after_key(at));
    return is_first_try(index, at) && stretches(index, at);
  }

  /// Tries a wildcard at each length. It takes a key whole or not at all.
  bool stretches(std::size_t index, std::size_t start) {
    const Token& token = tokens_[index];
    const bool captures = token.kind == Token::Kind::capture;
    const bool stays_in_segment = captures || token.kind == Token::Kind::star;
    for (std::size_t end = start;; end = std::max(after_key(end), end + 1)) {
      const bool may_end = token.kind == Token::Kind::any_segments
                               ? end == start || name_[end - 1] == '.'
                               : end > start || !captures;
      if (may_end && matches(index + 1, end)) {
        if (captures) captures_[token.text] = name_.substr(start, end - start);
        return true;
      }
      if (end == name_.size() || (stays_in_segment && name_[end] == '.')) return false;
    }
  }
  // NOLINTEND(misc-no-recursion)

  [[nodiscard]] std::size_t after_key(std::size_t at) const {
    return at < name_.size() && name_[at] == '[' ? key_end(name_, at) : at;
  }

  bool is_first_try(std::size_t index, std::size_t at) {
    constexpr std::size_t kFreeTries = 32;  // Most names are settled before a table would pay.
    if (++tries_ < kFreeTries) return true;
    tried_.resize(tokens_.size() * (name_.size() + 1));
    const std::size_t place = index * (name_.size() + 1) + at;
    if (tried_[place]) return false;
    tried_[place] = true;
    return true;
  }

  const std::vector<Token>& tokens_;
  std::string_view name_;
  Captures captures_;
  std::vector<bool> tried_;
  std::size_t tries_ = 0;
};

Glob::Glob(std::string pattern) : text_(std::move(pattern)) {
  if (text_.empty() || text_.size() > kLongestPattern) {
    throw Error(fmt::format("a name or glob must have 1 to {} characters", kLongestPattern));
  }
  const Address address = parse_address(text_);
  note_ = address.note;
  names_actions_ = (note_.empty() || note_ == "destroy") && address.base != "root";

  const std::vector<std::string_view> segments = segments_of(address.base);
  for (std::size_t index = 0; index < segments.size(); ++index) {
    const bool is_last = index + 1 == segments.size();
    const bool is_call_name = index > 0 && segments[index - 1] == "module";
    if (!is_last && !is_call_name && is_reserved_word(segments[index])) names_actions_ = false;
    add_segment(segments[index], is_last);
  }
  for (const Token& token : tokens_) {
    if (token.kind == Token::Kind::literal && token.text.size() > longest_literal_.size()) {
      longest_literal_ = token.text;
    }
  }
  std::vector<std::string> names = capture_names();
  if (std::ranges::adjacent_find(names) != names.end()) {
    throw Error(fmt::format("the glob {} captures one name twice", printable(text_)));
  }
}

Glob::Glob(std::vector<Glob> choices) {
  if (choices.empty()) throw Error("a list of globs cannot be empty");
  *this = choices[0];
  if (choices.size() == 1) return;
  for (const Glob& other : std::span(choices).subspan(1)) {
    if (other.note_ != note_ || other.has_keys_ != has_keys_ ||
        other.names_actions_ != names_actions_ || other.capture_names() != capture_names()) {
      throw Error(
          fmt::format("{} and {} differ in their kind, keys or captures, so give each a rule",
                      printable(choices[0].text_), printable(other.text_)));
    }
    text_ += " or " + other.text_;
  }
  choices_ = std::make_shared<const std::vector<Glob>>(std::move(choices));
}

void Glob::add_segment(std::string_view segment, bool is_last) {
  using Kind = Token::Kind;
  if (segment == "**" && !is_last) {
    tokens_.push_back({Kind::any_segments});
    return;
  }
  const std::string_view key = segment.substr(std::min(segment.find('['), segment.size()));
  segment.remove_suffix(key.size());
  while (!segment.empty()) {
    if (consume(segment, "**")) {
      tokens_.push_back({Kind::any_text});
    } else if (consume(segment, "*")) {
      tokens_.push_back({Kind::star});
    } else if (consume(segment, "{")) {
      if (!contains(segment, "}") || segment.starts_with('}')) {
        throw Error(fmt::format("the glob {} needs a name between {{ and }}", printable(text_)));
      }
      tokens_.push_back({Kind::capture, std::string(before(segment, "}"))});
      segment = after(segment, "}");
    } else {
      tokens_.push_back(
          {Kind::literal, std::string(segment.substr(0, segment.find_first_of("*{")))});
      segment.remove_prefix(tokens_.back().text.size());
    }
  }
  has_keys_ = has_keys_ || !key.empty();
  tokens_.push_back({key.empty() ? Kind::optional_key : Kind::literal, std::string(key)});
  if (!is_last) tokens_.push_back({Kind::literal, "."});
}

std::optional<Glob::Captures> Glob::match_base(std::string_view base) const {
  for (const Glob& one : choices()) {
    if (!contains(base, one.longest_literal_)) continue;
    if (std::optional<Captures> captures = Matcher(one.tokens_, base).run()) return captures;
  }
  return std::nullopt;
}

std::optional<Glob::Captures> Glob::match(std::string_view name) const {
  if (!name.ends_with(')')) return note_.empty() ? match_base(name) : std::nullopt;
  if (note_.empty()) return std::nullopt;
  const Address address = parse_address(name);
  return address.note == note_ ? match_base(address.base) : std::nullopt;
}

bool Glob::covers(std::string_view name) const {
  return (note_.empty() ? match_base(parse_address(name).base) : match(name)).has_value();
}

std::vector<std::string> Glob::capture_names() const {
  std::vector<std::string> names;
  for (const Token& token : tokens_) {
    if (token.kind == Token::Kind::capture) names.push_back(token.text);
  }
  std::ranges::sort(names);
  return names;
}

Glob Glob::object() const {
  std::vector<Glob> objects;
  for (const Glob& one : choices()) {
    const std::string_view base = parse_address(one.text_).base;
    objects.push_back(base.empty() ? one : Glob(std::string(base)));
  }
  return Glob(std::move(objects));
}

std::string_view nearest_name(std::string_view name,
                              const std::vector<std::string_view>& candidates) {
  std::string_view nearest;
  std::size_t least = std::numeric_limits<std::size_t>::max();
  for (const std::string_view candidate : candidates) {
    // A name that lacks only its module, or all but that, is nearer than any misspelling.
    const bool has_name =
        candidate.ends_with(name) || (name.starts_with("module.") && candidate.starts_with(name));
    const std::size_t distance = has_name ? 0 : edit_distance(name, candidate, least);
    if (distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

}  // namespace tfgd::model
