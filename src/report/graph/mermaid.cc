#include <fmt/core.h>

#include <algorithm>
#include <vector>
#include "base/sorted.h"
#include "report/graph/picture.h"
#include "report/wording/phrases.h"

namespace tfgd::report {
namespace {

// Mermaid draws nothing past its `maxEdges` or `maxTextSize`, and a diagram cannot raise them.
constexpr std::size_t kMostArrows = 500;
constexpr std::size_t kMostBytes = 50'000;

/// Within quotes Mermaid still reads HTML, Markdown, entities, directives and icon names, so
/// their marks are written as its numeric codes.
std::string mermaid_literal(std::string_view text) {
  constexpr std::string_view kMarks = "\"#&<>`\\%$*:;{}|";
  std::string result = "\"";
  for (const char letter : text) {
    const bool is_mark = kMarks.find(letter) != std::string_view::npos;
    result += is_mark ? fmt::format("#{};", int{letter}) : std::string(1, letter);
  }
  return result += '"';
}

// By status. A word and a line style tell them apart without colour.
constexpr auto kWords = word_list("", " (added)", " (removed)");
constexpr auto kClasses = word_list("", ":::added", ":::removed");
constexpr auto kArrows = word_list("-->", "==>|added|", "-.->|removed|");

std::string text_of(const Picture& picture) {
  std::string text =
      fmt::format("flowchart BT\n  title[{}]:::title\n", mermaid_literal(picture.title));
  for (std::size_t index = 0; index < picture.boxes.size(); ++index) {
    const Picture::Box& box = picture.boxes[index];
    const bool in_module = !box.module.empty();
    if (picture.starts_module(index))
      text += fmt::format("  subgraph m{} [{}]\n", index, mermaid_literal(box.module));
    const auto status = static_cast<std::size_t>(box.status);
    text += fmt::format("{}  n{}({}){}\n", in_module ? "  " : "", index,
                        mermaid_literal(box.label + std::string(kWords.at(status))),
                        kClasses.at(status));
    if (picture.ends_module(index)) text += "  end\n";
  }
  for (const auto& [boxes, status] : picture.arrows) {
    text += fmt::format("  n{} {} n{}\n", boxes.from, kArrows.at(static_cast<std::size_t>(status)),
                        boxes.to);
  }
  return text +
         "  classDef title fill:none,stroke:none\n"
         "  classDef added stroke:#1a7f37,stroke-width:3px\n"
         "  classDef removed stroke:#cf222e,stroke-dasharray:5 5\n";
}

/// The positions of the boxes: those that changed or have an arrow that did come first, the two
/// ends of an arrow together.
std::vector<graph::Vertex> by_interest(const Picture& picture) {
  std::vector<graph::Vertex> order;
  std::vector<bool> is_listed(picture.boxes.size());
  const auto list = [&](graph::Vertex box) {
    if (!is_listed[box]) order.push_back(box);
    is_listed[box] = true;
  };
  for (const auto& [ends, status] : picture.arrows) {
    if (status == Status::unchanged) continue;
    list(ends.from);
    list(ends.to);
  }
  for (graph::Vertex box = 0; box < picture.boxes.size(); ++box) {
    if (picture.boxes[box].status != Status::unchanged) list(box);
  }
  for (graph::Vertex box = 0; box < picture.boxes.size(); ++box) list(box);
  return order;
}

/// With only these boxes and the arrows that fit between them, and a title that says so.
Picture part_of(const Picture& whole, std::vector<graph::Vertex> boxes) {
  std::ranges::sort(boxes);
  Picture part{whole.title};
  for (const graph::Vertex box : boxes) part.boxes.push_back(whole.boxes[box]);
  const auto position = [&](graph::Vertex box) {
    return static_cast<graph::Vertex>(std::ranges::lower_bound(boxes, box) - boxes.begin());
  };
  for (const auto& [ends, status] : whole.arrows) {
    if (!set_has(boxes, ends.from) || !set_has(boxes, ends.to)) continue;
    part.arrows.push_back({{position(ends.from), position(ends.to)}, status});
  }
  std::stable_partition(part.arrows.begin(), part.arrows.end(), [](const Picture::Arrow& arrow) {
    return arrow.status != Status::unchanged;
  });
  part.arrows.resize(std::min(part.arrows.size(), kMostArrows));
  std::ranges::sort(part.arrows, {}, &Picture::Arrow::boxes);

  const std::size_t nodes = whole.boxes.size() - part.boxes.size();
  part.title += fmt::format("; {}{} left out for Mermaid, which --format dot has",
                            nodes == 0 ? "" : count_of(nodes, "node") + " and ",
                            count_of(whole.arrows.size() - part.arrows.size(), "edge"));
  return part;
}

}  // namespace

std::string to_mermaid(const Picture& picture) {
  std::string text = text_of(picture);
  if (picture.arrows.size() <= kMostArrows && text.size() <= kMostBytes) return text;
  for (std::vector<graph::Vertex> boxes = by_interest(picture);;
       boxes.resize(boxes.size() * 9 / 10)) {
    text = text_of(part_of(picture, boxes));
    if (text.size() <= kMostBytes || boxes.empty()) return text;
  }
}

}  // namespace tfgd::report
