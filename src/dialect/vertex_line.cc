#include "dialect/vertex_line.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "dialect/message.h"
#include "model/address.h"

namespace tfgd::dialect {
namespace {

/// The start of a subgraph vertex's own name in `PATH.NAME`, where PATH is module call names.
std::size_t name_start(std::string_view text) {
  if (text.starts_with("module.")) return 0;
  if (const std::size_t at = text.find(".module."); at != std::string_view::npos) return at + 1;

  const std::vector<std::string_view> segments = model::segments_of(before(text, " "));
  std::size_t own = 2;
  if (segments.back() == "root") {
    own = 1;
  } else if (!segments.back().empty() && std::ranges::all_of(segments.back(), is_digit)) {
    own = 3;
  }
  if (segments.size() > own && segments[segments.size() - own - 1] == "data") ++own;
  if (segments.size() <= own) return 0;
  return static_cast<std::size_t>(segments[segments.size() - own].data() - text.data());
}

}  // namespace

VertexLine VertexLineParser::parse_vertex(std::string_view text, const model::Graph& graph) {
  if (text.starts_with('"')) return parse_quoted(text);
  if (text.starts_with('\'') || (text.starts_with("root.") && !contains(text, ", "))) {
    return parse_with_path(text, graph);
  }
  for (const std::string_view link : {", got dep: ", ", waiting for: "}) {
    if (contains(text, link)) {
      return {VertexLine::Kind::edge, names_->intern(before(text, link)),
              names_->intern(after(text, link))};
    }
  }
  return {};
}

VertexLine VertexLineParser::parse_quoted(std::string_view text) {
  const std::string_view name = take_quoted(text, storage_);
  if (consume(text, ": starting visit (")) {
    return {VertexLine::Kind::visit_start, names_->intern(name), kNoName, before(text, ")")};
  }
  if (text.starts_with(": visit complete"))
    return {VertexLine::Kind::visit_end, names_->intern(name)};
  if (text.starts_with(": dynamic subgraph completed"))
    return {VertexLine::Kind::expanded, names_->intern(name)};
  if (text.starts_with(" error: ")) return {VertexLine::Kind::error, names_->intern(name)};
  if (text.starts_with(" panicked")) return {VertexLine::Kind::panic, names_->intern(name)};
  if (consume(text, ", got dep: ") || consume(text, ", waiting for: ") ||
      consume(text, " is waiting for ")) {
    return edge_to_quoted(name, text);
  }
  return {};
}

VertexLine VertexLineParser::parse_with_path(std::string_view text, const model::Graph& graph) {
  VertexLine::Kind kind = VertexLine::Kind::walking;
  if (consume_end(text, ": evaluating")) {
    kind = VertexLine::Kind::evaluating;
  } else if (consume_end(text, ": expanding/walking dynamic subgraph")) {
    kind = VertexLine::Kind::expanded;
  } else if (!consume_end(text, ": walking")) {
    return {};
  }
  if (consume(text, "'")) consume_end(text, "'");
  if (!consume(text, "root.")) return {};

  // The path is that of the graph being walked, so a main graph's vertex has none.
  if (const auto name = names_->find(text); name && graph.has(*name)) return {kind, *name, *name};
  const bool is_resource_like = !model::is_reserved_word(before(text, "."));
  const std::size_t start = is_resource_like ? name_start(text) : 0;
  const std::string_view own = text.substr(start);
  const NameId logged = names_->intern(own);
  if (start == 0 || own == "root" || own.starts_with("module.")) return {kind, logged, logged};

  std::string qualified;
  for (const std::string_view call : split(text.substr(0, start - 1), '.')) {
    qualified += fmt::format("module.{}.", call);
  }
  return {kind, names_->intern(qualified.append(own)), logged};
}

VertexLine VertexLineParser::parse_scheduler(std::string_view text) {
  if (consume(text, "added edge: ")) {
    const std::string_view from = take_quoted(text, storage_);
    return consume(text, " waiting on ") ? edge_to_quoted(from, text) : VertexLine();
  }
  if (consume(text, "vertex ")) return parse_quoted(text);
  if (consume(text, "upstream errored, not walking ") || consume(text, "upstream of ")) {
    const std::string_view name = take_quoted(text, storage_);
    if (!name.empty()) return {VertexLine::Kind::skipped, names_->intern(name)};
  }
  return {};
}

VertexLine VertexLineParser::edge_to_quoted(std::string_view from, std::string_view text) {
  const NameId from_id = names_->intern(from);
  const std::string_view to = take_quoted(text, storage_);
  if (to.empty() || !text.empty()) return {};
  return {VertexLine::Kind::edge, from_id, names_->intern(to)};
}

}  // namespace tfgd::dialect
