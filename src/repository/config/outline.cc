#include "repository/config/outline.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>
#include <utility>

#include "repository/config/tokens.h"

namespace tfgd::repository {
namespace {

constexpr std::size_t kMostNames = 5;

bool is_name(const Token& token) {
  return token.kind == Token::Kind::word || token.kind == Token::Kind::string;
}

/// HCL's escapes are JSON's, near enough for a name, a path or a version.
std::string text_of(const Token& token) {
  std::string text(token.text);
  if (text.find('\\') == std::string::npos) return text;
  const auto decoded = nlohmann::json::parse('"' + text + '"', nullptr, false);
  return decoded.is_string() ? decoded.get<std::string>() : text;
}

/// Reads a statement at a time: some names, and then a body or a value. An object is read as a
/// block, and a list of objects as several, which is how JSON and Terraform 0.11 may write blocks.
class Outliner {
 public:
  explicit Outliner(std::span<const Token> tokens) : rest_(tokens) {}

  std::vector<OutlineItem> read() && {
    while (!rest_.empty()) read_statement();
    return std::move(items_);
  }

 private:
  bool take_any_of(std::string_view marks) {
    if (rest_.empty() || !rest_.front().is_any_of(marks)) return false;
    rest_ = rest_.subspan(1);
    return true;
  }

  void read_statement() {
    if (take_any_of("\n,")) return;
    if (take_any_of("}])")) {
      if (open_.size() > 1) open_.pop_back();
      return;
    }
    OutlineItem item{.names = open_.back()};
    for (; !rest_.empty() && is_name(rest_.front()); rest_ = rest_.subspan(1)) {
      if (item.names.size() <= kMostNames) item.names.push_back(text_of(rest_.front()));
    }
    take_any_of("=:");
    if (take_any_of("{[")) {
      open_.push_back(item.names);
    } else if (const std::span value = take_value(); value.size() == 1 && is_name(value.front())) {
      item.value = text_of(value.front());
      item.spelling = value.front().text;
    }
    if (item.names.size() <= kMostNames) items_.push_back(std::move(item));
  }

  std::span<const Token> take_value() {
    std::size_t size = 0;
    for (std::size_t depth = 0; size < rest_.size(); ++size) {
      if (depth == 0 && rest_[size].is_any_of("\n,}])")) break;
      if (rest_[size].is_any_of("{[(")) ++depth;
      if (rest_[size].is_any_of("}])")) --depth;
    }
    return std::exchange(rest_, rest_.subspan(size)).first(size);
  }

  std::span<const Token> rest_;
  std::vector<std::vector<std::string>> open_{1};  ///< The names of each body that has not ended.
  std::vector<OutlineItem> items_;
};

}  // namespace

bool OutlineItem::is(std::initializer_list<std::string_view> pattern) const {
  return std::ranges::equal(pattern, names, [](std::string_view wanted, std::string_view name) {
    return wanted == "*" || wanted == name;
  });
}

std::vector<OutlineItem> outline_of(std::string_view text, Syntax syntax) {
  std::vector<Token> tokens = tokens_of(text, syntax == Syntax::native);
  if (syntax == Syntax::json) {
    std::erase_if(tokens, [](const Token& token) { return token.is_any_of("\n"); });
  }
  return Outliner(tokens).read();
}

}  // namespace tfgd::repository
