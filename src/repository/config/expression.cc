#include "repository/config/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/enum_names.h"
#include "base/lists.h"
#include "base/sorted.h"
#include "base/text.h"
#include "repository/config/outline.h"
#include "repository/config/tokens.h"

// Expressions nest, and each function here limits its depth.
// NOLINTBEGIN(misc-no-recursion)

namespace tfgd::repository {
namespace {

constexpr std::size_t kDeepestExpression = 16;
constexpr std::size_t kMostTexts = 16;
constexpr std::size_t kLongestPossibility = 4096;
constexpr std::size_t kMostSteps = 1000;

/// Those that leave a path as it is, and those that give any one of their arguments.
constexpr auto kPassing = word_list("abspath", "pathexpand", "tostring", "trimspace", "chomp");
constexpr auto kChoosing = word_list("try", "coalesce");

std::vector<Token> tokens_on_one_line(std::string_view text) {
  std::vector<Token> tokens = tokens_of(text, true);
  std::erase_if(tokens, [](const Token& token) { return token.is_any_of("\n~"); });
  return tokens;
}

/// `tokens` start after the opening bracket.
Arguments arguments_in(Tokens tokens) {
  Arguments arguments;
  while (!tokens.empty() && !tokens.front().is_any_of("}])")) {
    const std::size_t size = size_until(tokens, ",");
    arguments.push_back(text_of(tokens.first(size)));
    tokens = tokens.subspan(size);
    if (!tokens.empty() && tokens.front().is_any_of(",")) tokens = tokens.subspan(1);
  }
  return arguments;
}

bool is_bracketed(Tokens tokens, std::string_view opening) {
  return tokens.size() > 1 && tokens[0].is_any_of(opening) &&
         size_until(tokens.subspan(1), "") + 2 == tokens.size();
}

/// Each of the first, followed by each of the second.
Words joined_texts(const Words& starts, const Words& ends) {
  Words texts;
  for (const std::string& start : starts) {
    for (const std::string& end : starts.size() * ends.size() > kMostTexts ? Words{"*"} : ends) {
      texts.push_back(start.size() + end.size() > kLongestPossibility ? "*" : start + end);
    }
  }
  return texts;
}

/// `path.cwd` is "." here, and so has a directory above it.
std::string directory_of(const std::string& path) {
  if (contains(path, "*")) return Path(before(path, "*")).parent_path().concat("*");
  const Path last = Path(path).filename();
  if (last == "." || last == "..") return path + "/..";
  return Path(path).has_parent_path() ? Path(path).parent_path() : ".";
}

class Evaluator {
 public:
  explicit Evaluator(const Scope& scope) : scope_(scope) {}

  Words evaluate(std::string_view expression) {
    if (depth_ == kDeepestExpression || ++steps_ > kMostSteps) return {"*"};
    ++depth_;
    const Words texts = as_set(evaluate(tokens_on_one_line(expression)));
    --depth_;
    return texts.empty() || texts.size() > kMostTexts ? Words{"*"} : texts;
  }

 private:
  /// Empty for anything.
  Words evaluate(Tokens tokens) {
    if (tokens.empty()) return {};
    if (const std::size_t mark = size_until(tokens, "?"); mark < tokens.size()) {
      const Tokens branches = tokens.subspan(mark + 1);
      const std::size_t colon = size_until(branches, ":");
      if (colon == branches.size()) return {};
      return either({text_of(branches.first(colon)), text_of(branches.subspan(colon + 1))});
    }
    if (tokens.size() == 1 && tokens[0].kind == Token::Kind::string) return expand(tokens[0].text);
    if (is_bracketed(tokens, "(")) return evaluate(text_of(tokens.subspan(1, tokens.size() - 2)));
    if (tokens[0].kind != Token::Kind::word) return {};
    if (is_bracketed(tokens.subspan(1), "(")) {
      return call(tokens[0].text, arguments_in(tokens.subspan(2)));
    }
    return look_up(text_of(tokens));
  }

  Words either(const Arguments& expressions) {
    Words texts;
    for (const std::string_view one : expressions) {
      std::ranges::move(evaluate(one), std::back_inserter(texts));
    }
    return texts;
  }

  Words expand(std::string_view text) {
    if (contains(text, "%{")) return {};
    Words texts{""};
    bool is_literal = false;
    for (const std::string_view part : template_parts(text)) {
      is_literal = !is_literal;
      texts = joined_texts(
          texts, is_literal ? Words{replace_all(unescaped(part), "$${", "${")} : evaluate(part));
    }
    return texts;
  }

  /// Terragrunt reaches another file's locals as `include.root.locals.NAME`.
  Words look_up(std::string_view name) {
    const std::string_view local = contains(name, ".locals.")   ? after(name, ".locals.")
                                   : name.starts_with("local.") ? after(name, ".")
                                                                : "";
    if (local.empty()) return scope_.host ? scope_.host(name, {}) : Words();
    Arguments expressions;
    for (auto [at, end] = scope_.locals.equal_range(local); at != end; ++at) {
      if (!at->second.ends_with(fmt::format(".locals.{}", local)))
        expressions.push_back(at->second);
    }
    return either(expressions);
  }

  Words call(std::string_view name, const Arguments& arguments) {
    if (is_among(name, kChoosing)) return either(arguments);
    Words first = arguments.empty() ? Words() : evaluate(arguments[0]);
    if (is_among(name, kPassing)) return first;
    if (name == "dirname") return mapped(first, directory_of);
    if (name == "format" && first.size() == 1) return format(first[0], arguments);
    return scope_.host ? scope_.host(name, first) : Words();
  }

  Words format(std::string_view form, const Arguments& arguments) {
    Words texts{std::string(before(form, "%"))};
    for (std::size_t next = 1; contains(form, "%"); ++next) {
      form = after(form, "%");
      if (next == arguments.size() || (!consume(form, "s") && !consume(form, "v"))) {
        return joined_texts(texts, {"*"});
      }
      texts = joined_texts(joined_texts(texts, evaluate(arguments[next])),
                           {std::string(before(form, "%"))});
    }
    return texts;
  }

  const Scope& scope_;
  std::size_t depth_ = 0;
  std::size_t steps_ = 0;
};

/// Gives `visit` the tokens of a text, and then those of each interpolation in it.
void for_each_level(std::string_view text, std::size_t depth,
                    const std::function<void(Tokens)>& visit) {
  const std::vector<Token> tokens = tokens_of(text, true);
  visit(tokens);
  for (const Token& token : tokens) {
    if (depth == kDeepestExpression || !contains(token.text, "{") ||
        token.kind == Token::Kind::mark)
      continue;
    const std::vector<std::string_view> parts = template_parts(token.text);
    for (std::size_t at = 1; at < parts.size(); at += 2)
      for_each_level(parts[at], depth + 1, visit);
  }
}

/// Takes `.name`, `["name"]`, or an index that is no name. False at the end of a traversal.
bool take_step(Tokens& rest, std::vector<std::string_view>& names) {
  if (rest.size() > 1 && rest[0].is_any_of(".")) {
    if (rest[1].kind == Token::Kind::word && !is_digit(rest[1].text[0]))
      names.push_back(rest[1].text);
    rest = rest.subspan(2);
    return true;
  }
  if (rest.size() < 3 || !rest[0].is_any_of("[") || !rest[2].is_any_of("]")) return false;
  if (rest[1].kind == Token::Kind::string && !contains(rest[1].text, "${"))
    names.push_back(rest[1].text);
  rest = rest.subspan(3);
  return true;
}

}  // namespace

Words possible_texts(std::string_view expression, const Scope& scope) {
  return Evaluator(scope).evaluate(expression);
}

std::optional<std::string> certain_text(std::string_view expression, const Scope& scope) {
  Words texts = possible_texts(expression, scope);
  if (texts.size() > 1 || contains(texts[0], "*")) return std::nullopt;
  return std::move(texts[0]);
}

void for_each_call(std::string_view text,
                   const std::function<void(std::string_view name, const Arguments&)>& visit) {
  // No path has more tokens. Without a limit, a thousand open brackets would each search the rest.
  constexpr std::size_t kMostTokens = 500;
  for_each_level(text, 0, [&](Tokens tokens) {
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
      if (tokens[at].kind != Token::Kind::word || !tokens[at + 1].is_any_of("(")) continue;
      const Tokens rest = tokens.subspan(at + 2);
      visit(tokens[at].text, arguments_in(rest.first(std::min(rest.size(), kMostTokens))));
    }
  });
}

void for_each_traversal(std::string_view text,
                        const std::function<void(const std::vector<std::string_view>&)>& visit) {
  for_each_level(text, 0, [&](Tokens rest) {
    while (!rest.empty()) {
      std::vector names{rest[0].text};
      const bool is_word = rest[0].kind == Token::Kind::word;
      for (rest = rest.subspan(1); is_word && take_step(rest, names);) {
      }
      if (names.size() > 1) visit(names);
    }
  });
}

}  // namespace tfgd::repository

// NOLINTEND(misc-no-recursion)
