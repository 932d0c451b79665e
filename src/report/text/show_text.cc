#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "base/sorted.h"
#include "diff/eval_diff.h"
#include "explain/timing.h"
#include "graph/sorting.h"
#include "report/show.h"
#include "report/text/layer_text.h"
#include "report/text/text_report.h"
#include "report/wording/graph_text.h"
#include "report/wording/phrases.h"
#include "report/wording/result_text.h"

namespace tfgd::report {
namespace {

constexpr std::size_t kDamageListed = 20;

using Rows = std::vector<std::vector<std::string>>;

std::string line_text(LineNumber line) {
  return line == 0 ? "" : fmt::format("line {}", line);
}

void print_runs(TextWriter& out, const ShowRequest& request) {
  const model::Log& log = request.chosen.log();
  out.line("{}{}", out.paint(Ink::bold, log.path), log.is_snapshot ? "  (a snapshot)" : "");
  Rows rows;
  for (const diff::CanonicalRun& view : request.runs) {
    std::vector<model::PhaseKind> kinds;
    for (const model::Phase& phase : view.run().phases) kinds.push_back(phase.kind);
    const bool is_marked = request.runs.size() > 1 && &view == &request.chosen;
    rows.push_back({fmt::format("{} run {}", is_marked ? '*' : ' ', view.index() + 1),
                    view.run().title(), view.run().command, line_text(view.run().line),
                    kinds.empty() ? "no graph" : list_of(kinds), view.run().stack_name.label()});
  }
  out.table(rows);
  if (request.runs.size() > 1) out.line("  * is shown below; --run N shows another");
}

std::string describe_walk(const model::Phase& phase) {
  if (!phase.walk) return phase.build.rejected ? "rejected" : "not walked";
  const model::Walk& walk = *phase.walk;
  if (walk.gap == model::Gap::quiet) return "not in the log";
  std::string text = phase.build.is_lean() ? "walked" : count_of(walk.visits.size(), "visit");
  if (walk.gap == model::Gap::none) {
    text += fmt::format(", {} with certain evals", walk.evals.sequences.size());
  } else if (walk.gap != model::Gap::lean) {
    text += fmt::format(", {}", name_of(walk.gap));
  }
  if (!walk.expansions.empty()) text += ", " + count_of(walk.expansions.size(), "expansion");
  if (!walk.failures.empty()) text += fmt::format(", {} failed", walk.failures.size());
  if (!walk.skipped.empty()) text += fmt::format(", {} skipped", walk.skipped.size());
  if (phase.shadow) {
    const model::ShadowVerdict verdict = phase.shadow->verdict;
    text += fmt::format("; shadow walk: {}",
                        verdict == model::ShadowVerdict::none ? "no verdict" : name_of(verdict));
  }
  return text;
}

void print_phase_table(TextWriter& out, const std::vector<const diff::CanonicalPhase*>& phases) {
  Rows rows{{"phase", "graph", "steps", "walk"}};
  for (std::string& heading : rows.front()) heading = out.paint(Ink::faint, heading);
  for (const diff::CanonicalPhase* view : phases) {
    const model::Build& build = view->build();
    const model::Graph graph = view->shown(build.graph);
    rows.push_back(
        {std::string(name_of(view->kind())),
         fmt::format("{}{}, {}", build.is_whole() ? "" : "partial: ",
                     count_of(graph.nodes.size(), "node"), count_of(graph.edges.size(), "edge")),
         std::to_string(build.steps.size()), describe_walk(view->phase())});
  }
  out.gap();
  out.table(rows);
}

void print_layers(TextWriter& out, const std::vector<const diff::CanonicalPhase*>& phases) {
  Rows rows;
  const auto add = [&](std::string_view label, diff::Layer layer) {
    std::map<std::string_view, std::vector<model::PhaseKind>> by_reason;
    for (const diff::CanonicalPhase* phase : phases)
      by_reason[explain_lack(layer, phase->phase())].push_back(phase->kind());
    for (const auto& [reason, kinds] : by_reason) {
      rows.push_back({std::string(std::exchange(label, "")),
                      reason.empty()
                          ? "in " + list_of(kinds)
                          : fmt::format("{} in {}: {}", out.paint(Ink::yellow, "missing"),
                                        list_of(kinds), reason)});
    }
  };
  if (phases.empty() || !phases.front()->build().is_lean()) {
    add("ordering, graph", diff::Layer::graph);
  } else {
    add("ordering", diff::Layer::ordering);
    add("graph", diff::Layer::graph);
  }
  add("steps", diff::Layer::steps);
  add("evals", diff::Layer::evals);
  out.gap();
  out.table(rows);
}

void print_stop(TextWriter& out, const diff::CanonicalPhase& phase) {
  const model::Build& build = phase.build();
  const NameTable& names = phase.run().shared();
  out.gap();
  if (build.graph_gap == model::Gap::cut && !build.steps.empty()) {
    const model::Step& step = build.steps.back();
    out.line("the log stops in the {} build, {} {}  {}", name_of(phase.kind()),
             step.delta ? "after" : "in", step.name, line_text(step.line));
  }
  if (const explain::Standstill standstill = explain::standstill_of(phase);
      !standstill.running.empty()) {
    out.line("the log stops in the {} walk", name_of(phase.kind()));
    out.block("running", {out.fit(graph::texts(standstill.running, names))}, 1);
    if (!standstill.waiting.empty())
      out.block("waiting", {out.fit(graph::texts(standstill.waiting, names))}, 1);
  }
  if (phase.phase().walk && !phase.phase().walk->skipped.empty()) {
    std::vector<NameId> skipped;
    for (const graph::Vertex vertex : phase.phase().walk->skipped)
      skipped.push_back(phase.names_of(vertex).shown);
    out.line("skipped in {}: {}", name_of(phase.kind()),
             out.fit(graph::texts(as_set(skipped), names)));
  }
}

void print_damage(TextWriter& out, const model::Log& log) {
  std::vector<std::string> lines;
  lines.reserve(log.damage.size());
  for (const auto& [line, kind] : log.damage)
    lines.push_back(fmt::format("line {}: {}", line, describe(kind)));
  out.gap();
  out.block("damage", lines, kDamageListed);
}

void print_pipeline(TextWriter& out, const diff::CanonicalPhase& phase) {
  const std::vector<diff::Changes> changes = phase.step_changes();
  Rows rows;
  for (std::size_t index = 0; index < changes.size(); ++index) {
    const model::Step& step = phase.build().steps[index];
    rows.push_back({step.name, line_text(step.line),
                    step.delta ? summarize(changes[index]) : "graph not in the log"});
  }
  out.gap();
  out.line("{}", out.paint(Ink::bold, fmt::format("{} steps", name_of(phase.kind()))));
  out.table(rows, "  ");
}

void print_walk(TextWriter& out, const diff::CanonicalPhase& phase, const model::Walk& walk,
                const explain::Narrowing& narrowing) {
  const diff::CanonicalRun& run = phase.run();
  std::map<std::string_view, std::string> lines;
  for (const auto& [vertex, sequence] : diff::certain_sequences(phase, walk)) {
    if (!narrowing.shows(run.shared()[vertex])) continue;
    for (const NameId action : *sequence)
      lines[run.shared()[vertex]].append(" ").append(run.shared()[run.share(action)]);
  }
  out.gap();
  if (!lines.empty())
    out.line("{}", out.paint(Ink::bold, fmt::format("{} evals", name_of(phase.kind()))));
  for (const auto& [vertex, actions] : lines) out.line("  {}:{}", vertex, actions);
}

/// In the layout of Terraform's own dumps: each node, and under it what it waits for.
void print_graph(TextWriter& out, const diff::CanonicalPhase& phase, const model::Graph& logged,
                 const explain::Narrowing& narrowing) {
  const model::Graph shown = shown_in_focus(phase, logged, narrowing);
  const NameTable& names = phase.run().shared();
  const graph::Digraph graph(names.size(), graph::by_name(shown.edges, names));
  std::vector<model::Node> nodes = shown.nodes;
  std::ranges::sort(nodes, {}, [&](const model::Node& node) { return names[node.name]; });
  for (const model::Node& node : nodes) {
    const bool has_type = phase.run().is_raw() && node.type != kNoName;
    out.line("{}{}", names[node.name], has_type ? fmt::format(" - {}", names[node.type]) : "");
    for (const NameId dependency : graph.successors(node.name)) out.line("  {}", names[dependency]);
  }
}

void print_overview(TextWriter& out, const ShowRequest& request) {
  const std::vector<const diff::CanonicalPhase*> phases = request.phases();
  print_runs(out, request);
  print_phase_table(out, phases);
  print_layers(out, phases);
  const explain::Explained& health = request.health[request.chosen.index()];
  print_findings(out, health);
  print_stop(out, request.chosen.phases().back());
  print_damage(out, request.chosen.log());
  out.gap();
  for (const check::Note& note : health.notes) {
    // The runs and the damage have been listed above.
    if (std::holds_alternative<check::note::NoVersion>(note) ||
        std::holds_alternative<check::note::NewerVersion>(note))
      out.line("note: {}", describe(note, health));
  }

  const bool in_detail =
      request.narrowing.phase || !request.narrowing.focus.empty() || out.shows_all();
  if (!in_detail) {
    out.line(
        "{}",
        out.paint(Ink::faint,
                  "--phase P shows a phase's steps, graph and evals; --step NAME one snapshot"));
    return;
  }
  for (const diff::CanonicalPhase* phase : phases) {
    print_pipeline(out, *phase);
    out.gap();
    out.line("{}", out.paint(Ink::bold, fmt::format("{} graph", name_of(phase->kind()))));
    print_graph(out, *phase, phase->build().graph, request.narrowing);
    if (phase->phase().walk) print_walk(out, *phase, *phase->phase().walk, request.narrowing);
  }
}

}  // namespace

std::string show_text(const ShowRequest& request, TextOptions options) {
  TextWriter out(options);
  if (request.narrowing.step) {
    const ChosenGraph graph = choose_graph(request);
    out.line("{}  {}",
             out.paint(Ink::bold, fmt::format("{} graph after {}", name_of(graph.phase->kind()),
                                              graph.step->name)),
             request.chosen.log().place(graph.step->line));
    out.gap();
    print_graph(out, *graph.phase, graph.logged, request.narrowing);
  } else if (!request.shadow && !request.timing) {
    print_overview(out, request);
  }
  if (request.shadow) print_shadows(out, request);
  if (request.timing) print_timing(out, request);
  return std::move(out).take();
}

}  // namespace tfgd::report
