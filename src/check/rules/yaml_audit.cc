#include "check/rules/yaml_audit.h"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <sstream>
#include <string_view>

#include "base/text.h"

namespace tfgd::check {
namespace {

constexpr std::size_t kMostDocuments = 100;  // Empty ones are allowed, but each takes memory.

/// Where the quote ends that opens at `text[open]`.
std::size_t closing_quote(std::string_view text, std::size_t open) {
  const bool is_single = text[open] == '\'';
  for (std::size_t at = open + 1; at < text.size(); ++at) {
    if (text.substr(at).starts_with(is_single ? "''" : "\\")) {
      ++at;
    } else if (text[at] == text[open]) {
      return at;
    }
  }
  return kNowhere;
}

/// Whether a line starts like an item of a list or an entry of a map.
bool starts_an_entry(std::string_view line) {
  line = trim_start(line);
  return line.starts_with("- ") || line.starts_with('{') || before(line, " ").ends_with(':');
}

class Auditor : public YAML::EventHandler {
 public:
  explicit Auditor(std::string_view text) : text_(text) {}

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (documents_ > 0 && mark.pos == last_start_) {
      throw YAML::ParserException(mark, "this belongs to no list or map");
    }
    if (++documents_ > kMostDocuments)
      throw YAML::ParserException(mark, "a rule file is one YAML document");
    last_start_ = mark.pos;
  }

  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                const std::string& /*value*/) override {
    std::string_view rest = rest_at(mark);
    while (rest.starts_with('&') || rest.starts_with('!')) {  // An anchor or a tag.
      const std::size_t next = rest.find_first_not_of(" \t\n", rest.find_first_of(" \t\n"));
      rest.remove_prefix(std::min(next, rest.size()));
    }
    if (rest.starts_with('"') || rest.starts_with('\''))
      check_quote(mark, text_.size() - rest.size());
  }

  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& /*mark*/, YAML::anchor_t /*anchor*/) override {}
  void OnAlias(const YAML::Mark& /*mark*/, YAML::anchor_t /*anchor*/) override {}
  void OnSequenceStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/,
                       YAML::anchor_t /*anchor*/, YAML::EmitterStyle::value /*style*/) override {}
  void OnSequenceEnd() override {}
  void OnMapStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                  YAML::EmitterStyle::value /*style*/) override {}
  void OnMapEnd() override {}

 private:
  [[nodiscard]] std::string_view rest_at(const YAML::Mark& mark) const {
    return text_.substr(std::min(static_cast<std::size_t>(mark.pos), text_.size()));
  }

  /// YAML wants the later lines of a quote indented past its key. Only those are refused here that
  /// would otherwise have been entries, so a carelessly wrapped sentence still opens.
  void check_quote(const YAML::Mark& mark, std::size_t open) const {
    const std::size_t close = closing_quote(text_, open);
    if (close == kNowhere) throw YAML::ParserException(mark, "this quote is never closed");
    std::string_view quoted = text_.substr(open, close - open);
    take_line(quoted);
    if (quoted.empty()) return;

    const std::size_t line_start = text_.rfind('\n', open) + 1;
    const std::size_t first_word = text_.find_first_not_of(" -", line_start);
    const std::size_t least_indent = first_word - line_start + (first_word == open ? 0 : 1);
    for (int number = mark.line + 2; !quoted.empty(); ++number) {
      const std::string_view line = take_line(quoted);
      if (line.find_first_not_of(' ') >= least_indent || !starts_an_entry(line)) continue;
      throw YAML::ParserException(
          mark, fmt::format("this quote is not closed, and takes in line {}", number));
    }
  }

  std::string_view text_;
  std::size_t documents_ = 0;
  int last_start_ = 0;
};

void refuse_control_characters(std::string_view text) {
  const auto* const found = std::ranges::find_if(
      text, [](unsigned char byte) { return byte < ' ' && byte != '\t' && byte != '\n'; });
  if (found == text.end()) return;
  const std::string_view earlier = text.substr(0, found - text.begin());
  YAML::Mark mark;
  mark.line = static_cast<int>(std::ranges::count(earlier, '\n'));
  mark.column = static_cast<int>(earlier.size() - (earlier.rfind('\n') + 1));
  throw YAML::ParserException(
      mark, fmt::format("a control character, {:#04x}; save the file as plain UTF-8 text",
                        static_cast<int>(*found)));
}

}  // namespace

void audit_yaml(const std::string& text) {
  refuse_control_characters(text);
  // After a final line feed the parser lets an open quote pass, and so tells where it opened.
  std::istringstream stream(text + '\n');
  YAML::Parser parser(stream);
  Auditor auditor(text);
  while (parser.HandleNextDocument(auditor)) {
  }
}

}  // namespace tfgd::check
