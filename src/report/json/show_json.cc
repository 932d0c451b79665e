#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/lists.h"
#include "base/sorted.h"
#include "diff/eval_diff.h"
#include "diff/shadow_diff.h"
#include "explain/timing.h"
#include "report/json/json_parts.h"
#include "report/show.h"
#include "report/wording/graph_text.h"

namespace tfgd::report {
namespace {

Json shown_names(const diff::CanonicalPhase& phase, std::vector<graph::Vertex> vertices) {
  for (graph::Vertex& vertex : vertices) vertex = phase.names_of(vertex).shown;
  return json_of(as_set(std::move(vertices)), phase.run().shared());
}

std::vector<NameId> node_names(const model::Graph& graph) {
  return mapped(graph.nodes, &model::Node::name);
}

void add_graph(Json& object, const diff::CanonicalPhase& phase, const model::Graph& logged,
               const explain::Narrowing& narrowing) {
  const model::Graph shown = shown_in_focus(phase, logged, narrowing);
  object["nodes"] = json_of(node_names(shown), phase.run().shared());
  object["edges"] = json_of(shown.edges, phase.run().shared());
}

Json json_of_steps(const diff::CanonicalPhase& phase, const explain::Narrowing& narrowing) {
  const std::vector<diff::Changes> changes = phase.step_changes();
  const std::optional<std::size_t> wanted =
      narrowing.step ? phase.find_step(*narrowing.step) : std::nullopt;
  Json steps = Json::array();
  for (std::size_t index = 0; index < changes.size(); ++index) {
    const model::Step& step = phase.build().steps[index];
    Json object{{"name", step.name},
                {"line", line_or_null(step.line)},
                {"milliseconds", step.milliseconds}};
    if (step.delta) add_changes(object["changes"], changes[index], phase.run().shared());
    if (step.delta && wanted == index)
      add_graph(object, phase, phase.build().after_step(index), narrowing);
    steps.push_back(std::move(object));
  }
  return steps;
}

Json json_of_sorted(std::map<std::string_view, Json>&& members) {
  Json object = Json::object();
  for (auto& [key, value] : members) add_member(object, std::string(key), std::move(value));
  return object;
}

void add_walk(Json& object, const diff::CanonicalPhase& phase, const model::Walk& walk,
              const explain::Narrowing& narrowing) {
  const diff::CanonicalRun& run = phase.run();
  std::map<std::string_view, Json> evals;
  for (const auto& [vertex, sequence] : diff::certain_sequences(phase, walk)) {
    if (sequence->empty() || !narrowing.shows(run.shared()[vertex])) continue;
    for (const NameId action : *sequence)
      evals[run.shared()[vertex]].push_back(run.shared()[run.share(action)]);
  }
  object["evals"] = json_of_sorted(std::move(evals));

  std::map<std::string_view, Json> expansions;
  for (const auto& [owner, graph] : walk.expansions)
    expansions[phase.text_of(owner)] = shown_names(phase, node_names(graph));
  object["expansions"] = json_of_sorted(std::move(expansions));

  Json& failures = object["failures"] = Json::array();
  for (const model::Failure& failure : walk.failures) {
    failures.push_back({{"suspects", shown_names(phase, failure.suspects)},
                        {"action", failure.action},
                        {"line", line_or_null(failure.line)}});
  }
  object["skipped"] = shown_names(phase, walk.skipped);
  const explain::Standstill standstill = explain::standstill_of(phase);
  object["running"] = json_of(standstill.running, run.shared());
  object["waiting"] = json_of(standstill.waiting, run.shared());
}

Json json_of_shadow(const diff::CanonicalPhase& phase, const model::Shadow& shadow) {
  const NameTable& names = phase.run().shared();
  const diff::ShadowDiff diff = diff::diff_shadow(phase, shadow);
  Json object{{"verdict", name_of(shadow.verdict)}, {"ordering", json_of(diff.ordering, names)}};
  add_changes(object, diff.graph, names);
  if (diff.walks_compared) {
    object["visits"]["added"] = json_of(diff.visits.added_nodes, names);
    object["visits"]["removed"] = json_of(diff.visits.removed_nodes, names);
    object["evals"] = json_of(diff.evals, names);
  }
  return object;
}

Json json_of_times(const diff::CanonicalPhase& phase,
                   const std::vector<explain::TimedVertex>& vertices) {
  Json list = Json::array();
  for (const explain::TimedVertex& timed : vertices) {
    list.push_back({{"name", phase.text_of(timed.vertex)},
                    {"milliseconds", timed.milliseconds},
                    {"queued_milliseconds", timed.queued},
                    {"running", timed.running}});
  }
  return list;
}

Json json_of_shown_phase(const diff::CanonicalPhase& view, const ShowRequest& request) {
  const model::Phase& phase = view.phase();
  Json object{{"phase", name_of(phase.kind)},
              {"walked", phase.walk.has_value()},
              {"partial", !phase.build.is_whole()}};
  Json& missing = object["missing"] = Json::array();
  for (const diff::Layer layer : diff::kLayers) {
    const std::string_view reason = explain_lack(layer, phase);
    if (!reason.empty()) missing.push_back({{"layer", name_of(layer)}, {"reason", reason}});
  }
  add_graph(object, view, phase.build.graph, request.narrowing);
  object["ordering"] = json_of(view.ordering(phase.build.graph), view.run().shared());
  object["steps"] = json_of_steps(view, request.narrowing);
  object["evals"] = Json::object();
  if (phase.walk) add_walk(object, view, *phase.walk, request.narrowing);
  if (phase.shadow) object["shadow"] = json_of_shadow(view, *phase.shadow);
  if (request.timing && !view.run().log().is_snapshot) {
    object["slowest_vertices"] = json_of_times(view, explain::slowest_vertices(view));
    object["critical_path"] = json_of_times(view, explain::critical_path(view));
  }
  return object;
}

}  // namespace

std::string show_json(const ShowRequest& request) {
  choose_graph(request);  // A phase or step that the log lacks is an error in any format.
  Json report{{"format", kReportFormat}, {"chosen_run", request.chosen.index() + 1}};
  for (const diff::CanonicalRun& run : request.runs) {
    Json object = json_of(run);
    object["line"] = line_or_null(run.run().line);
    object["ending"] = name_of(run.run().ending);
    const explain::Explained& health = request.health[run.index()];
    object["findings"] = Json::array();
    for (const check::Finding& finding : health.findings) {
      object["findings"].push_back(json_of(finding, health));
    }
    Json& phases = object["phases"] = Json::array();
    for (const diff::CanonicalPhase& phase : run.phases()) {
      if (request.narrowing.shows(phase.kind()))
        phases.push_back(json_of_shown_phase(phase, request));
    }
    report["runs"].push_back(std::move(object));
  }
  Json& damage = report["damage"] = Json::array();
  for (const auto& [line, kind] : request.chosen.log().damage)
    damage.push_back({{"line", line}, {"what", describe(kind)}});
  return json_text(report);
}

}  // namespace tfgd::report
