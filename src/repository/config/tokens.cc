#include "repository/config/tokens.h"

#include <algorithm>
#include <cctype>
#include <string>

#include "base/text.h"

namespace tfgd::repository {
namespace {

bool is_word_letter(char letter) {
  const auto byte = static_cast<unsigned char>(letter);
  return std::isalnum(byte) != 0 || letter == '_' || letter == '-' || byte >= 0x80;
}

std::string_view take(std::string_view& text, std::size_t size) {
  const std::string_view taken = text.substr(0, size);
  text.remove_prefix(taken.size());
  return taken;
}

std::string_view take_word(std::string_view& text) {
  return take(text, std::ranges::find_if_not(text, is_word_letter) - text.begin());
}

/// Up to the next letter that could start an escape or an interpolation, or end a string.
std::size_t plain_size(std::string_view text) {
  const auto is_special = [](char letter) {
    return letter == '\\' || letter == '$' || letter == '%' || letter == '"';
  };
  return static_cast<std::size_t>(std::ranges::find_if(text, is_special) - text.begin());
}

/// Leaves the line feed that ends a comment.
bool skip_comment(std::string_view& text) {
  if (consume(text, "/*")) {
    text = after(text, "*/");
  } else if (text.starts_with('#') || text.starts_with("//")) {
    take(text, text.find('\n'));
  } else {
    return false;
  }
  return true;
}

bool skip_heredoc(std::string_view& text) {
  if (!consume(text, "<<")) return false;
  consume(text, "-");
  const std::string_view terminator = take_word(text);
  while (!text.empty()) {
    take_line(text);
    std::string_view line = before(text, "\n");
    const std::size_t size = line.size();
    consume_end(line, "\r");
    if (trim_start(trim_end(line)) != terminator) continue;
    text.remove_prefix(size);
    break;
  }
  return true;
}

/// Takes one step within a string. `open` has a quote for each string that has not ended, and a
/// brace for each interpolation or object in them.
void step_in_string(std::string_view& text, std::string& open, bool has_templates) {
  if (const std::size_t size = plain_size(text); size > 0) {
    text.remove_prefix(size);
  } else if (text.front() == '\\' || text.starts_with("$$") || text.starts_with("%%")) {
    take(text, 2);
  } else if (has_templates && (consume(text, "${") || consume(text, "%{"))) {
    open.push_back('{');
  } else if (take(text, 1) == "\"") {
    open.pop_back();
  }
}

void step_in_interpolation(std::string_view& text, std::string& open) {
  if (skip_comment(text) || skip_heredoc(text)) return;
  const char letter = take(text, 1).front();
  if (letter == '"' || letter == '{') open.push_back(letter);
  if (letter == '}') open.pop_back();
}

/// `text` starts after the opening quote.
std::string_view take_string(std::string_view& text, bool has_templates) {
  const std::string_view start = text;
  for (std::string open = "\""; !open.empty();) {
    if (text.empty()) return start;
    if (open.back() == '"') {
      step_in_string(text, open, has_templates);
    } else {
      step_in_interpolation(text, open);
    }
  }
  return start.substr(0, start.size() - text.size() - 1);
}

}  // namespace

std::vector<Token> tokens_of(std::string_view text, bool has_templates) {
  using enum Token::Kind;
  std::vector<Token> tokens;
  consume(text, "\xEF\xBB\xBF");
  while (!text.empty()) {
    const char first = text.front();
    if (first == ' ' || first == '\t' || first == '\r') {
      text.remove_prefix(1);
      continue;
    }
    if ((first == '#' || first == '/') && skip_comment(text)) continue;
    const std::string_view start = text;
    Token& token = tokens.emplace_back();
    if (first == '<' && skip_heredoc(text)) {
      token = {heredoc, after(start.substr(0, start.size() - text.size()), "\n")};
    } else if (first == '"') {
      text.remove_prefix(1);
      token = {string, take_string(text, has_templates)};
    } else if (is_word_letter(first)) {
      token = {word, take_word(text)};
    } else {
      token = {mark, take(text, 1)};
    }
    token.whole = start.substr(0, start.size() - text.size());
  }
  return tokens;
}

std::string_view text_of(Tokens tokens) {
  if (tokens.empty()) return {};
  return {tokens.front().whole.begin(), tokens.back().whole.end()};
}

std::size_t size_until(Tokens tokens, std::string_view marks) {
  std::size_t size = 0;
  for (std::size_t depth = 0; size < tokens.size(); ++size) {
    const bool closes = tokens[size].is_any_of("}])");
    if (depth == 0 && (closes || tokens[size].is_any_of(marks))) break;
    if (tokens[size].is_any_of("{[(")) ++depth;
    if (closes) --depth;
  }
  return size;
}

std::vector<std::string_view> template_parts(std::string_view text) {
  std::vector<std::string_view> parts;
  std::string_view start = text;
  const auto end_part = [&](std::size_t marks) {
    parts.push_back(start.substr(0, start.size() - text.size() - marks));
    start = text;
  };
  while (!text.empty()) {
    text.remove_prefix(plain_size(text));
    if (!consume(text, "${") && !consume(text, "%{")) {
      take(text, text.starts_with("$$") || text.starts_with("%%") ? 2 : 1);
      continue;
    }
    end_part(2);
    std::string open = "{";
    while (!open.empty() && !text.empty()) {
      open.back() == '"' ? step_in_string(text, open, true) : step_in_interpolation(text, open);
    }
    end_part(open.empty() ? 1 : 0);
  }
  end_part(0);
  return parts;
}

}  // namespace tfgd::repository
