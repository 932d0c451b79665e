#include "report/wording/graph_text.h"

#include <fmt/core.h>

namespace tfgd::report {

std::string path_text(std::span<const diff::Link> path, const NameTable& names) {
  std::string text(path.empty() ? "" : names[path.front().from]);
  for (const diff::Link& link : path) {
    // OpenTofu has two vertices for one variable.
    if (link.from != link.to || path.size() == 1) text.append(" -> ").append(names[link.to]);
  }
  return text;
}

std::string path_text(const diff::Link& link, const NameTable& names) {
  return path_text({&link, 1}, names);
}

std::string cite(const model::Step* step, const diff::CanonicalRun& run) {
  if (step == nullptr) return "a step that the log does not show";
  if (step->line == 0) return step->name;
  return fmt::format("{}, {}", step->name, run.log().place(step->line));
}

std::string_view describe(model::Damage::Kind damage) {
  using Kind = model::Damage::Kind;
  switch (damage) {
    case Kind::torn_line:
      return "a torn line";
    case Kind::torn_graph:
      return "a graph with torn or missing lines";
    case Kind::ambiguous_graph:
      return "a graph without indentation that has several readings";
    case Kind::contradicted_graph:
      return "a graph that contradicts the lines around it";
    case Kind::step_without_end:
      return "a step whose end is missing";
    case Kind::walk_without_start:
      return "a walk whose start is missing";
    case Kind::walk_with_gaps:
      return "a walk with missing lines";
    case Kind::shadow_without_start:
      return "the end of a shadow walk whose start is missing";
  }
  return "";
}

std::string_view explain(model::Gap gap) {
  using model::Gap;
  switch (gap) {
    case Gap::none:
      return "";
    case Gap::quiet:
      return "the level is below TRACE; capture it with TF_LOG=TRACE TF_LOG_PATH=FILE";
    case Gap::untraced:
      return "from 1.13 only the finished graph is logged unless TF_GRAPH_TRACE=1 is set";
    case Gap::damaged:
      return "lines are torn or missing; capture it with TF_LOG=TRACE TF_LOG_PATH=FILE";
    case Gap::ambiguous:
      return "several vertices share one name, and the log shows the edges of only one";
    case Gap::cut:
      return "the text is cut short; capture all of it with TF_LOG=TRACE TF_LOG_PATH=FILE";
    case Gap::aborted:
      return "Terraform stopped before it had finished";
    case Gap::lean:
      return model::kLeanLacksIt;
  }
  return "";
}

std::string_view explain(const diff::Lack& lack) {
  if (const auto* gap = std::get_if<model::Gap>(&lack)) return explain(*gap);
  return std::get<diff::NoWalk>(lack) == diff::NoWalk::built_only
             ? "the graph was built but not walked"
             : "the graph was not walked";
}

std::string_view explain_lack(diff::Layer layer, const model::Phase& phase) {
  const std::optional<diff::Lack> lack = diff::lack_of(layer, phase);
  return lack ? explain(*lack) : "";
}

std::string explain(const diff::NotComparable& layer) {
  std::string_view who = layer.in_old ? "the old log" : "the new log";
  if (layer.in_old == layer.in_new) who = "both logs";
  return fmt::format("in {}, {}", who, explain(layer.in_old ? *layer.in_old : *layer.in_new));
}

}  // namespace tfgd::report
