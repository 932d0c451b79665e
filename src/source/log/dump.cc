#include "source/log/dump.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "dialect/node_types.h"
#include "dialect/spellings.h"
#include "source/log/unindented.h"

namespace tfgd::source {
namespace {

constexpr std::string_view kSeparator = " - ";

bool is_identifier(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char letter) {
    return is_digit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z');
  });
}

bool is_go_type(std::string_view text) {
  consume(text, "*");
  return is_identifier(before(text, ".")) && is_identifier(after(text, "."));
}

bool is_part_of_dump_line(std::string_view text) {
  return contains(text, " - *") || dialect::types::is_mentioned_in(text);
}

/// Removes `NAME - TYPE` from the start of `text`, and tells whether it did.
inline bool consume_node(std::string_view& text, model::Node node, const NameTable& names) {
  return node.type != kNoName && consume(text, names[node.name]) && consume(text, kSeparator) &&
         consume(text, names[node.type]);
}

[[noreturn]] void refuse_graph(std::size_t limit, std::string_view of_what) {
  throw Error(fmt::format("has a graph past the limit of {} {}", limit, of_what));
}

}  // namespace

void DumpReader::begin(bool may_lack_types) {
  lines_.clear();
  expected_ = 0;
  names_at_start_ = names_->size();
  may_lack_types_ = may_lack_types;
  torn_ = false;
}

bool DumpReader::add(std::string_view line) {
  const std::string_view text = trim_start(line);
  if (text.empty()) return true;
  if (text == "------") return false;

  const auto indent = static_cast<std::uint32_t>(line.size() - text.size());
  // Most of a dump repeats the last one, and comparing a line is cheaper than looking it up.
  if (std::string_view rest = text; expected_ < last_lines_.size() &&
                                    consume_node(rest, last_lines_[expected_].node, *names_) &&
                                    rest.empty()) {
    add_line({last_lines_[expected_++].node, indent});
    return true;
  }

  // A type holds no space, and a name may hold anything.
  const auto* space = static_cast<const char*>(::memrchr(text.data(), ' ', text.size()));
  std::string_view name(text.data(), space == nullptr ? text.data() : space + 1);
  const std::string_view type = text.substr(name.size());
  model::Node node;
  if (consume_end(name, kSeparator)) {
    node.name = names_->intern(name);
    node.type = intern_type(node.name, type);
  }
  if (node.type == kNoName) {
    torn_ = torn_ || is_part_of_dump_line(text);
    if (!may_lack_types_ || !(had_type(text) || dialect::is_vertex_name(text))) return true;
    node.name = names_->intern(text);
  }

  if (names_->size() - names_at_start_ > kMostVertices) refuse_graph(kMostVertices, "vertices");
  add_line({node, indent});
  find_place_in_last_dump({node, indent});
  return true;
}

std::size_t DumpReader::add_repeated(std::string_view& text) {
  const std::size_t first = expected_;
  const std::size_t end = std::min(last_lines_.size(), first + kMostDumpLines - lines_.size());
  for (; expected_ < end; ++expected_) {
    std::string_view rest = trim_start(text);
    const auto indent = static_cast<std::uint32_t>(text.size() - rest.size());
    const model::Node node = last_lines_[expected_].node;
    if (!consume_node(rest, node, *names_) || !consume(rest, "\n")) break;
    lines_.push_back({node, indent});
    text = rest;
  }
  return expected_ - first;
}

void DumpReader::add_line(DumpLine line) {
  if (lines_.size() == kMostDumpLines) refuse_graph(kMostDumpLines, "vertices and edges");
  lines_.push_back(line);
}

/// After a line that was not expected, guesses which of the last dump's lines comes next. A wrong
/// guess costs only time.
void DumpReader::find_place_in_last_dump(DumpLine line) {
  constexpr std::size_t kMostDropped = 8;
  const bool is_vertex = line.indent == lines_.front().indent && seen_indentation_;
  const std::size_t first = is_vertex ? memory_of(line.node.name).last_place : expected_;
  const std::size_t end = std::min(first + (is_vertex ? 1 : kMostDropped), last_lines_.size());
  for (std::size_t place = first; place < end && last_lines_[place].indent == line.indent;
       ++place) {
    if (last_lines_[place].node.name != line.node.name) continue;
    expected_ = place + 1;
    return;
  }
}

inline DumpReader::Memory& DumpReader::memory_of(NameId name) {
  if (name >= memory_.size()) memory_.resize(names_->size() + names_->size() / 2);
  return memory_[name];
}

bool DumpReader::had_type(std::string_view name) const {
  const std::optional<NameId> id = names_->find(name);
  return id && *id < memory_.size() && memory_[*id].last_type != kNoName;
}

NameId DumpReader::intern_type(NameId name, std::string_view type) {
  NameId& last = memory_of(name).last_type;
  if (last != kNoName && (*names_)[last] == type) return last;
  if (!is_go_type(type)) return kNoName;
  seen_types_ = true;
  seen_opentofu_ = seen_opentofu_ || dialect::types::is_of_opentofu(type);
  return last = names_->intern(type);
}

DumpPtr DumpReader::finish(bool ended_properly) {
  if (torn_ || !ended_properly) return std::make_shared<Dump>(Dump{.reading = Reading::damaged});
  if (lines_ != last_lines_) {
    last_lines_ = lines_;
    last_ = std::make_shared<Dump>(assemble());
  }
  return last_;
}

Dump DumpReader::assemble() {
  const auto is_untyped = [](const DumpLine& line) { return line.node.type == kNoName; };
  if (!std::ranges::all_of(lines_, is_untyped)) std::erase_if(lines_, is_untyped);
  if (lines_.empty()) return {};

  const auto [least, most] = std::ranges::minmax(lines_, {}, &DumpLine::indent);
  for (DumpLine& line : lines_) line.indent -= least.indent;
  seen_indentation_ = seen_indentation_ || least.indent != most.indent;
  if (seen_indentation_ || lines_.size() == 1) return read_marked();

  const Reading recovery = restore_indentation(lines_, *names_, *last_);
  if (recovery == Reading::damaged) return {.reading = recovery};
  Dump dump = read_marked();
  if (recovery == Reading::certain) return dump;
  // The next dump is read with this one's help, which a guess that went wrong must not give.
  if (dump.reading == Reading::damaged) return {.reading = Reading::damaged};
  dump.reading = Reading::doubtful;
  return dump;
}

/// Reads lines that are marked as nodes by an indent of 0, and checks them against the format.
Dump DumpReader::read_marked() {
  const NameTable& names = *names_;
  Dump dump;
  model::Graph& graph = dump.graph;
  NameId last_dependency = kNoName;
  bool is_in_order = true;
  for (std::uint32_t place = 0; place < lines_.size(); ++place) {
    const auto [node, indent] = lines_[place];
    const NameId owner = graph.nodes.empty() ? kNoName : graph.nodes.back().name;
    const NameId previous = indent == 0 ? owner : last_dependency;
    if (previous != kNoName && names[node.name] < names[previous]) is_in_order = false;
    last_dependency = indent == 0 ? kNoName : node.name;
    if (indent == 0) {
      if (node.name == owner) ++dump.copies.try_emplace(owner, 1).first->second;
      memory_of(node.name).last_place = place;
      graph.nodes.push_back(node);
    } else if (owner == kNoName) {
      is_in_order = false;
    } else {
      graph.edges.push_back({owner, node.name});
    }
  }
  if (graph.nodes.size() > kMostVertices) refuse_graph(kMostVertices, "vertices");
  graph.normalize();

  const auto names_a_vertex = [&](const DumpLine& line) {
    const std::size_t place = memory_of(line.node.name).last_place;
    if (place >= lines_.size() || lines_[place].indent != 0) return false;
    const model::Node vertex = lines_[place].node;
    return dump.copies.empty() ? vertex == line.node : vertex.name == line.node.name;
  };
  if (!is_in_order || !std::ranges::all_of(lines_, names_a_vertex)) dump.reading = Reading::damaged;
  return dump;
}

}  // namespace tfgd::source
