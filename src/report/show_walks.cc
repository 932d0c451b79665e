#include <algorithm>

#include "diff/shadow_diff.h"
#include "diff/timing.h"
#include "diff/wording.h"
#include "model/sorting.h"
#include "report/layer_text.h"
#include "report/show.h"

namespace tfgd {
namespace {

constexpr std::size_t kSlowestListed = 5;
constexpr std::size_t kPathListed = 30;

void print_shadow(Page& page, const PhaseView& phase, const Shadow& shadow) {
  constexpr auto kVerdicts =
      word_list("the log has no verdict on it", "Terraform says that it agrees",
                "Terraform says that it disagrees");
  const NameTable& names = phase.run().shared();
  const ShadowDiff diff = diff_shadow(phase, shadow);
  page.gap();
  page.line("{}  {}  {}", page.paint(Ink::bold, name_of(phase.kind())),
            kVerdicts.at(static_cast<std::size_t>(shadow.verdict)),
            phase.run().log().place(shadow.line));
  if (!shadow.graph) page.block("graph", {"the same as the real one"}, 1);
  print_ordering(page, diff.ordering, names);
  print_graph_changes(page, diff.graph, {}, names);
  if (!diff.walks_compared) {
    page.block("walk", {"not comparable: lines of one of the walks are missing"}, 1);
    return;
  }
  std::vector<std::string> visits;
  if (!diff.visits.added_nodes.empty())
    visits.push_back(page.plus(page.fit(texts(diff.visits.added_nodes, names))));
  if (!diff.visits.removed_nodes.empty())
    visits.push_back(page.minus(page.fit(texts(diff.visits.removed_nodes, names))));
  page.block("visits", visits, visits.size());
  print_evals(page, diff.evals, names);
  if (visits.empty() && diff.evals.sequences.empty() && diff.evals.counts.empty()) {
    page.block("walk", {"the same visits and evals"}, 1);
  }
}

std::string timed(std::int64_t milliseconds, std::string_view name) {
  return fmt::format("{:>9}  {}", seconds(milliseconds), name);
}

std::vector<std::string> timed(const PhaseView& phase, const std::vector<TimedVertex>& vertices,
                               std::size_t most) {
  std::vector<std::string> lines;
  for (const auto& [vertex, milliseconds] :
       std::span(vertices).first(std::min(most, vertices.size()))) {
    lines.push_back(timed(milliseconds, phase.text_of(vertex)));
  }
  return lines;
}

}  // namespace

void print_shadows(Page& page, const ShowRequest& request) {
  const std::vector<const PhaseView*> phases = request.phases();
  if (std::ranges::none_of(
          phases, [](const PhaseView* phase) { return phase->phase().shadow.has_value(); })) {
    page.line("there is no shadow walk; Terraform makes them by default from 0.7.8 to 0.8.6");
    return;
  }
  page.line("+ is only in the shadow, - only in the real graph or walk");
  for (const PhaseView* phase : phases) {
    if (phase->phase().shadow) print_shadow(page, *phase, *phase->phase().shadow);
  }
}

void print_timing(Page& page, const ShowRequest& request) {
  const bool has_visits = !request.chosen.log().is_snapshot;
  page.gap();
  if (!has_visits)
    page.line("a snapshot keeps only the times of steps of {} or more", seconds(kShortStep));
  if (request.chosen.run().clock_resolution > 1)
    page.line("this log's clock has whole seconds only");
  for (const PhaseView* phase : request.phases()) {
    page.gap();
    page.line("{}", page.paint(Ink::bold, name_of(phase->kind())));
    std::vector<const Step*> steps;
    for (const Step& step : phase->build().steps) {
      if (has_visits || step.milliseconds > 0) steps.push_back(&step);
    }
    std::ranges::stable_sort(steps, std::greater(), &Step::milliseconds);
    std::vector<std::string> lines;
    for (const Step* step :
         std::span(steps).first(std::min(page.limit(kSlowestListed), steps.size()))) {
      lines.push_back(timed(step->milliseconds, step->name));
    }
    page.block("steps", lines, lines.size());
    if (!has_visits) continue;
    lines = timed(*phase, slowest_vertices(*phase), page.limit(kSlowestListed));
    page.block("vertices", lines, lines.size());
    const std::vector<TimedVertex> path = critical_path(*phase);
    page.block("critical", timed(*phase, path, path.size()), kPathListed);
  }
}

}  // namespace tfgd
