#include "repository/config/outline.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/enum_names.h"
#include "base/text.h"
#include "repository/config/tokens.h"

namespace tfgd::repository {
namespace {

constexpr std::size_t kDeepestBody = 24;

/// The blocks of ours that Terraform 0.11 may write as arguments.
constexpr auto kAssignedBlocks = word_list("terraform", "lifecycle", "workspaces");

bool is_name(const Token& token) {
  return token.kind == Token::Kind::word || token.kind == Token::Kind::string;
}

/// Whether what follows a statement's names, and its `=` if it has one, is a body.
bool opens_body(Tokens rest, const std::vector<std::string>& names, bool is_argument) {
  if (rest.empty() || !rest.front().is_any_of("{[")) return false;
  return !is_argument || (!names.empty() && is_among(names.back(), kAssignedBlocks));
}

/// Reads a statement at a time: some names, and then a body or a value. In JSON an object is read
/// as a block, and a list of objects as several.
// NOLINTNEXTLINE(misc-no-recursion): the depth is limited.
void read_body(Tokens rest, const std::vector<std::string>& outer, Syntax syntax, std::size_t depth,
               std::vector<OutlineItem>& items) {
  while (!rest.empty()) {
    if (rest.front().is_any_of("\n,}])")) {
      rest = rest.subspan(1);
      continue;
    }
    const Tokens start = rest;
    OutlineItem item{.names = outer};
    for (; !rest.empty() && is_name(rest.front()); rest = rest.subspan(1)) {
      if (item.names.size() < kDeepestBody) item.names.push_back(unescaped(rest.front().text));
    }
    const bool is_assigned = !rest.empty() && rest.front().is_any_of("=:");
    if (is_assigned) rest = rest.subspan(1);
    item.is_block = opens_body(rest, item.names, is_assigned && syntax != Syntax::json);
    const std::size_t inner = item.is_block ? size_until(rest.subspan(1), "") : 0;
    const Tokens value =
        rest.first(item.is_block ? std::min(inner + 2, rest.size()) : size_until(rest, "\n,"));
    rest = rest.subspan(value.size());

    item.statement = text_of(start.first(start.size() - rest.size()));
    item.expression = text_of(value);
    if (value.size() == 1 && is_name(value.front())) item.value = unescaped(value.front().text);
    if (!item.names.empty()) items.push_back(item);
    if (item.is_block && depth < kDeepestBody) {
      read_body(value.subspan(1, inner), item.names, syntax, depth + 1, items);
    }
  }
}

}  // namespace

bool OutlineItem::is(Pattern pattern) const {
  return std::ranges::equal(pattern, names, [](std::string_view wanted, std::string_view name) {
    return wanted == "*" || wanted == name;
  });
}

std::vector<OutlineItem> outline_of(std::string_view text, Syntax syntax) {
  std::vector<Token> tokens = tokens_of(text, syntax == Syntax::native);
  if (syntax == Syntax::json) {
    std::erase_if(tokens, [](const Token& token) { return token.is_any_of("\n"); });
  }
  std::vector<OutlineItem> items;
  read_body(tokens, {}, syntax, 0, items);
  return items;
}

std::string unescaped(std::string_view text) {
  if (!contains(text, "\\")) return std::string(text);
  const auto decoded = nlohmann::json::parse('"' + std::string(text) + '"', nullptr, false);
  return decoded.is_string() ? decoded.get<std::string>() : std::string(text);
}

}  // namespace tfgd::repository
