#include <fmt/core.h>

#include "report/graph/picture.h"

namespace tfgd::report {
namespace {

/// A backslash starts an escape in a label, and an ampersand an entity.
std::string dot_literal(std::string_view text) {
  std::string result = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') result += '\\';
    result += letter == '&' ? std::string_view("&amp;") : std::string_view(&letter, 1);
  }
  return result += '"';
}

// By status. A sign and a line style tell them apart without colour.
constexpr auto kSigns = word_list("", "+ ", "- ");
constexpr auto kBoxStyles = word_list("", R"(, color="#1a7f37", penwidth=2.5)",
                                      R"(, color="#cf222e", style="rounded,dashed")");
constexpr auto kArrowStyles =
    word_list("", R"( [label=" +", color="#1a7f37", fontcolor="#1a7f37", penwidth=2.5])",
              R"( [label=" -", color="#cf222e", fontcolor="#cf222e", style=dashed])");

}  // namespace

std::string to_dot(const Picture& picture) {
  std::string text = fmt::format(
      "digraph tfgraphdiff {{\n"
      "  graph [label={}, labelloc=t, rankdir=BT, fontname=Helvetica];\n"
      "  node [shape=box, style=rounded, fontname=Helvetica];\n"
      "  edge [color=\"#6e7781\", fontname=Helvetica];\n",
      dot_literal(picture.title + "; an arrow means \"waits for\""));
  for (std::size_t index = 0; index < picture.boxes.size(); ++index) {
    const Picture::Box& box = picture.boxes[index];
    const bool in_module = !box.module.empty();
    if (picture.starts_module(index)) {
      text +=
          fmt::format("  subgraph cluster_{} {{\n    label={};\n", index, dot_literal(box.module));
    }
    const auto status = static_cast<std::size_t>(box.status);
    text += fmt::format("{}  n{} [label={}, tooltip={}{}];\n", in_module ? "  " : "", index,
                        dot_literal(std::string(kSigns.at(status)) + box.label),
                        dot_literal(box.name), kBoxStyles.at(status));
    if (picture.ends_module(index)) text += "  }\n";
  }
  for (const auto& [boxes, status] : picture.arrows) {
    text += fmt::format("  n{} -> n{}{};\n", boxes.from, boxes.to,
                        kArrowStyles.at(static_cast<std::size_t>(status)));
  }
  return text += "}\n";
}

}  // namespace tfgd::report
