#include <algorithm>

#include "diff/shadow_diff.h"
#include "explain/timing.h"
#include "graph/sorting.h"
#include "report/show.h"
#include "report/text/layer_text.h"
#include "report/wording/phrases.h"

namespace tfgd::report {
namespace {

constexpr std::size_t kSlowestListed = 5;
constexpr std::size_t kPathListed = 30;

void print_shadow(TextWriter& out, const diff::CanonicalPhase& phase, const model::Shadow& shadow) {
  constexpr auto kVerdicts =
      word_list("the log has no verdict on it", "Terraform says that it agrees",
                "Terraform says that it disagrees");
  const NameTable& names = phase.run().shared();
  const diff::ShadowDiff diff = diff::diff_shadow(phase, shadow);
  out.gap();
  out.line("{}  {}  {}", out.paint(Ink::bold, name_of(phase.kind())),
           kVerdicts.at(static_cast<std::size_t>(shadow.verdict)),
           phase.run().log().place(shadow.line));
  if (!shadow.graph) out.block("graph", {"the same as the real one"}, 1);
  print_ordering(out, diff.ordering, names);
  print_graph_changes(out, diff.graph, {}, names);
  if (!diff.walks_compared) {
    out.block("walk", {"not comparable: lines of one of the walks are missing"}, 1);
    return;
  }
  std::vector<std::string> visits;
  if (!diff.visits.added_nodes.empty())
    visits.push_back(out.plus(out.fit(graph::texts(diff.visits.added_nodes, names))));
  if (!diff.visits.removed_nodes.empty())
    visits.push_back(out.minus(out.fit(graph::texts(diff.visits.removed_nodes, names))));
  out.block("visits", visits, visits.size());
  print_evals(out, diff.evals, names);
  if (visits.empty() && diff.evals.sequences.empty() && diff.evals.counts.empty()) {
    out.block("walk", {"the same visits and evals"}, 1);
  }
}

std::string timed(std::int64_t milliseconds, std::string_view name) {
  return fmt::format("{:>9}  {}", seconds(milliseconds), name);
}

std::vector<std::string> timed(const diff::CanonicalPhase& phase,
                               const std::vector<explain::TimedVertex>& vertices,
                               std::size_t most) {
  std::vector<std::string> lines;
  for (const explain::TimedVertex& one :
       std::span(vertices).first(std::min(most, vertices.size()))) {
    std::string& line = lines.emplace_back(timed(one.milliseconds, phase.text_of(one.vertex)));
    if (one.running) line += ", unfinished";
    // A clock of whole seconds may tick between any two lines.
    if (one.queued >= model::kShortStep && one.queued > phase.run().run().clock_resolution) {
      line += fmt::format(", after {} of waiting for a -parallelism slot", seconds(one.queued));
    }
  }
  return lines;
}

}  // namespace

void print_shadows(TextWriter& out, const ShowRequest& request) {
  const std::vector<const diff::CanonicalPhase*> phases = request.phases();
  if (std::ranges::none_of(phases, [](const diff::CanonicalPhase* phase) {
        return phase->phase().shadow.has_value();
      })) {
    out.line("there is no shadow walk; Terraform makes them by default from 0.7.8 to 0.8.6");
    return;
  }
  out.line("+ is only in the shadow, - only in the real graph or walk");
  for (const diff::CanonicalPhase* phase : phases) {
    if (phase->phase().shadow) print_shadow(out, *phase, *phase->phase().shadow);
  }
}

void print_timing(TextWriter& out, const ShowRequest& request) {
  const bool has_visits = !request.chosen.log().is_snapshot;
  out.gap();
  if (!has_visits)
    out.line("a snapshot keeps only the times of steps of {} or more", seconds(model::kShortStep));
  if (request.chosen.run().clock_resolution > 1)
    out.line("this log's clock has whole seconds only");
  for (const diff::CanonicalPhase* phase : request.phases()) {
    out.gap();
    out.line("{}", out.paint(Ink::bold, name_of(phase->kind())));
    std::vector<const model::Step*> steps;
    for (const model::Step& step : phase->build().steps) {
      if (has_visits || step.milliseconds > 0) steps.push_back(&step);
    }
    std::ranges::stable_sort(steps, std::greater(), &model::Step::milliseconds);
    std::vector<std::string> lines;
    for (const model::Step* step :
         std::span(steps).first(std::min(out.limit(kSlowestListed), steps.size()))) {
      lines.push_back(timed(step->milliseconds, step->name));
    }
    out.block("steps", lines, lines.size());
    if (!has_visits) continue;
    lines = timed(*phase, explain::slowest_vertices(*phase), out.limit(kSlowestListed));
    out.block("vertices", lines, lines.size());
    const std::vector<explain::TimedVertex> path = explain::critical_path(*phase);
    out.block("critical", timed(*phase, path, path.size()), kPathListed);
  }
}

}  // namespace tfgd::report
