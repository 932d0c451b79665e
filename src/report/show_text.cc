#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "diff/compare.h"
#include "diff/eval_diff.h"
#include "diff/timing.h"
#include "diff/wording.h"
#include "graph/sorted.h"
#include "model/sorting.h"
#include "report/layer_text.h"
#include "report/show.h"
#include "report/text_report.h"

namespace tfgd {
namespace {

constexpr std::size_t kDamageListed = 20;

using Rows = std::vector<std::vector<std::string>>;

std::string line_text(LineNumber line) {
  return line == 0 ? "" : fmt::format("line {}", line);
}

void print_runs(Page& page, const ShowRequest& request) {
  const Log& log = request.chosen.log();
  page.line("{}{}", page.paint(Ink::bold, log.path), log.is_snapshot ? "  (a snapshot)" : "");
  Rows rows;
  for (const RunView& view : request.runs) {
    std::vector<PhaseKind> kinds;
    for (const Phase& phase : view.run().phases) kinds.push_back(phase.kind);
    const bool is_marked = request.runs.size() > 1 && &view == &request.chosen;
    rows.push_back({fmt::format("{} run {}", is_marked ? '*' : ' ', view.index() + 1),
                    view.run().title(), view.run().command, line_text(view.run().line),
                    kinds.empty() ? "no graph" : list_of(kinds)});
  }
  page.table(rows);
  if (request.runs.size() > 1) page.line("  * is shown below; --run N shows another");
}

std::string describe_walk(const Phase& phase) {
  if (!phase.walk) return phase.build.rejected ? "rejected" : "not walked";
  const Walk& walk = *phase.walk;
  if (walk.gap == Gap::quiet) return "not in the log";
  std::string text = count_of(walk.visits.size(), "visit");
  if (walk.gap == Gap::none) {
    text += fmt::format(", {} with certain evals", walk.evals.sequences.size());
  } else {
    text += fmt::format(", {}", name_of(walk.gap));
  }
  if (!walk.expansions.empty()) text += ", " + count_of(walk.expansions.size(), "expansion");
  if (!walk.failures.empty()) text += fmt::format(", {} failed", walk.failures.size());
  if (!walk.skipped.empty()) text += fmt::format(", {} skipped", walk.skipped.size());
  if (phase.shadow) {
    const ShadowVerdict verdict = phase.shadow->verdict;
    text += fmt::format("; shadow walk: {}",
                        verdict == ShadowVerdict::none ? "no verdict" : name_of(verdict));
  }
  return text;
}

void print_phases(Page& page, const std::vector<const PhaseView*>& phases) {
  Rows rows{{"phase", "graph", "steps", "walk"}};
  for (std::string& heading : rows.front()) heading = page.paint(Ink::faint, heading);
  for (const PhaseView* view : phases) {
    const Build& build = view->build();
    const Snapshot graph = view->shown(build.graph);
    rows.push_back(
        {std::string(name_of(view->kind())),
         fmt::format("{}{}, {}", build.is_whole() ? "" : "partial: ",
                     count_of(graph.nodes.size(), "node"), count_of(graph.edges.size(), "edge")),
         std::to_string(build.steps.size()), describe_walk(view->phase())});
  }
  page.gap();
  page.table(rows);
}

void print_layers(Page& page, const std::vector<const PhaseView*>& phases) {
  Rows rows;
  const auto add = [&](std::string_view layer, auto reason_of) {
    std::map<std::string_view, std::vector<PhaseKind>> by_reason;
    for (const PhaseView* phase : phases)
      by_reason[reason_of(phase->phase())].push_back(phase->kind());
    for (const auto& [reason, kinds] : by_reason) {
      rows.push_back({std::string(std::exchange(layer, "")),
                      reason.empty()
                          ? "in " + list_of(kinds)
                          : fmt::format("{} in {}: {}", page.paint(Ink::yellow, "missing"),
                                        list_of(kinds), reason)});
    }
  };
  add("ordering, graph", [](const Phase& phase) { return explain(phase.build.graph_gap); });
  add("steps", [](const Phase& phase) { return explain(phase.build.steps_gap); });
  add("evals", [](const Phase& phase) { return phase.why_no_evals(); });
  page.gap();
  page.table(rows);
}

void print_stop(Page& page, const PhaseView& phase) {
  const Build& build = phase.build();
  const NameTable& names = phase.run().shared();
  page.gap();
  if (build.graph_gap == Gap::cut && !build.steps.empty()) {
    const Step& step = build.steps.back();
    page.line("the log stops in the {} build, {} {}  {}", name_of(phase.kind()),
              step.delta ? "after" : "in", step.name, line_text(step.line));
  }
  if (const Standstill standstill = standstill_of(phase); !standstill.running.empty()) {
    page.line("the log stops in the {} walk", name_of(phase.kind()));
    page.block("running", {page.fit(texts(standstill.running, names))}, 1);
    if (!standstill.waiting.empty())
      page.block("waiting", {page.fit(texts(standstill.waiting, names))}, 1);
  }
  if (phase.phase().walk && !phase.phase().walk->skipped.empty()) {
    std::vector<NameId> skipped;
    for (const Vertex vertex : phase.phase().walk->skipped)
      skipped.push_back(phase.names_of(vertex).shown);
    page.line("skipped in {}: {}", name_of(phase.kind()), page.fit(texts(as_set(skipped), names)));
  }
}

void print_damage(Page& page, const Log& log) {
  std::vector<std::string> lines;
  for (const auto& [line, what] : log.damage)
    lines.push_back(fmt::format("line {}: {}", line, what));
  page.gap();
  page.block("damage", lines, kDamageListed);
}

void print_pipeline(Page& page, const PhaseView& phase) {
  const std::vector<Changes> changes = phase.step_changes();
  Rows rows;
  for (std::size_t index = 0; index < changes.size(); ++index) {
    const Step& step = phase.build().steps[index];
    rows.push_back({step.name, line_text(step.line),
                    step.delta ? summarize(changes[index]) : "graph not in the log"});
  }
  page.gap();
  page.line("{}", page.paint(Ink::bold, fmt::format("{} steps", name_of(phase.kind()))));
  page.table(rows, "  ");
}

void print_walk(Page& page, const PhaseView& phase, const Walk& walk, const Narrowing& narrowing) {
  const RunView& run = phase.run();
  std::map<std::string_view, std::string> lines;
  for (const auto& [vertex, sequence] : certain_sequences(phase, walk)) {
    if (!narrowing.shows(run.shared()[vertex])) continue;
    for (const NameId action : *sequence)
      lines[run.shared()[vertex]].append(" ").append(run.shared()[run.share(action)]);
  }
  page.gap();
  if (!lines.empty())
    page.line("{}", page.paint(Ink::bold, fmt::format("{} evals", name_of(phase.kind()))));
  for (const auto& [vertex, actions] : lines) page.line("  {}:{}", vertex, actions);
}

/// In the layout of Terraform's own dumps: each node, and under it what it waits for.
void print_graph(Page& page, const PhaseView& phase, const Snapshot& snapshot,
                 const Narrowing& narrowing) {
  const Snapshot shown = shown_in_focus(phase, snapshot, narrowing);
  const NameTable& names = phase.run().shared();
  const Digraph graph(names.size(), by_name(shown.edges, names));
  std::vector<Node> nodes = shown.nodes;
  std::ranges::sort(nodes, {}, [&](const Node& node) { return names[node.name]; });
  for (const Node& node : nodes) {
    const bool has_type = phase.run().is_raw() && node.type != kNoName;
    page.line("{}{}", names[node.name], has_type ? fmt::format(" - {}", names[node.type]) : "");
    for (const NameId dependency : graph.successors(node.name))
      page.line("  {}", names[dependency]);
  }
}

void print_overview(Page& page, const ShowRequest& request) {
  const std::vector<const PhaseView*> phases = request.phases();
  print_runs(page, request);
  print_phases(page, phases);
  print_layers(page, phases);
  const Result health = examine_run(request.chosen);
  print_findings(page, health.findings);
  print_stop(page, request.chosen.phases().back());
  print_damage(page, request.chosen.log());
  page.gap();
  if (const auto note = describe_version_doubt(request.chosen.run(), "log"))
    page.line("note: {}", *note);

  const bool in_detail =
      request.narrowing.phase || !request.narrowing.focus.empty() || page.shows_all();
  if (!in_detail) {
    page.line(
        "{}",
        page.paint(Ink::faint,
                   "--phase P shows a phase's steps, graph and evals; --step NAME one snapshot"));
    return;
  }
  for (const PhaseView* phase : phases) {
    print_pipeline(page, *phase);
    page.gap();
    page.line("{}", page.paint(Ink::bold, fmt::format("{} graph", name_of(phase->kind()))));
    print_graph(page, *phase, phase->build().graph, request.narrowing);
    if (phase->phase().walk) print_walk(page, *phase, *phase->phase().walk, request.narrowing);
  }
}

}  // namespace

std::string show_text(const ShowRequest& request, TextOptions options) {
  Page page(options);
  if (request.narrowing.step) {
    const ChosenGraph graph = choose_graph(request);
    page.line("{}  {}",
              page.paint(Ink::bold, fmt::format("{} graph after {}", name_of(graph.phase->kind()),
                                                graph.step->name)),
              request.chosen.log().place(graph.step->line));
    page.gap();
    print_graph(page, *graph.phase, graph.snapshot, request.narrowing);
  } else if (!request.shadow && !request.timing) {
    print_overview(page, request);
  }
  if (request.shadow) print_shadows(page, request);
  if (request.timing) print_timing(page, request);
  return std::move(page).take();
}

}  // namespace tfgd
