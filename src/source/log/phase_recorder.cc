#include "source/log/phase_recorder.h"

#include <algorithm>
#include <iterator>
#include <string_view>
#include <utility>

#include "dialect/step_roles.h"
#include "graph/paths.h"
#include "model/address.h"

namespace tfgd::source {
namespace {

model::Gap meaning_of_early_end(Sequel sequel) {
  if (sequel == Sequel::nothing) return model::Gap::cut;
  return sequel == Sequel::halt ? model::Gap::aborted : model::Gap::damaged;
}

/// A rejected graph is printed at every level, even where no line says which one it is.
model::PhaseKind kind_by_vertices(const model::Graph& graph, const NameTable& names,
                                  model::PhaseKind applying) {
  const auto has = [&](model::Role role) {
    return std::ranges::any_of(graph.nodes, [&](const model::Node& node) {
      const model::Address address = model::parse_address(names[node.name]);
      return address.is_resource_or_data() && address.role == role;
    });
  };
  if (has(model::Role::destroy) || has(model::Role::destroy_deposed)) return applying;
  return has(model::Role::expand) ? model::PhaseKind::plan : model::PhaseKind::validate;
}

}  // namespace

PhaseRecorder::PhaseRecorder(model::Log& log, std::optional<model::PhaseKind> kind, LineNumber line,
                             input::Instant time)
    : log_(log), kind_(kind), steps_(time), is_announced_(kind.has_value()) {
  evidence_.line = line;
}

void PhaseRecorder::on_step(const StepLine& step) {
  provider_exited_last_ = false;
  if (!is_walked()) {
    steps_.record(step);
  } else if (step.dump) {
    walk()->on_subgraph(step.dump);
  }
}

void PhaseRecorder::on_references(std::string_view text, LineNumber line) {
  if (!is_walked()) evidence_.references.add(text, line);
}

void PhaseRecorder::on_invalid_graph(DumpPtr dump) {
  if (!is_walked()) {
    evidence_.rejected_graph = std::move(dump);
  } else if (is_certain(dump) && dump->copies.empty() && !shadow_walk_) {
    std::ranges::move(graph::shortest_cycles(graph::Digraph(log_.names.size(), dump->graph.edges)),
                      std::back_inserter(subgraph_cycles_));
  }
}

void PhaseRecorder::on_provider_exit(input::Instant time) {
  steps_.on_provider_exit(time.milliseconds);
  provider_exited_last_ = true;
}

/// A schema that cannot be had stops validation without a word, and `validate` has no last line.
bool PhaseRecorder::lacks_schema(const model::Run& run) const {
  const std::vector<LoggedStep>& steps = evidence_.logged.steps;
  return kind_ == model::PhaseKind::validate && !steps.empty() &&
         steps.back().name == dialect::steps::kAttachSchema && steps.back().dump &&
         (run.command == "validate" || provider_exited_last_);
}

void PhaseRecorder::choose_builds() {
  std::vector<LoggedBuild> builds = std::move(steps_).finish(is_announced_);
  if (builds.empty()) return;
  // Late 0.7 builds the legacy graph for the real walk, and then a new one for the shadow.
  const auto legacy = std::ranges::find_if(builds.rbegin(), builds.rend(), &LoggedBuild::is_legacy);
  const bool walks_legacy = shadow_is_experiment_ && legacy != builds.rend();
  if (walks_legacy && legacy != builds.rbegin()) {
    if (const model::Graph* graph = finished_graph(builds.back())) shadow_graph_ = *graph;
    evidence_.references = {};
  }
  evidence_.logged = std::move(walks_legacy ? *legacy : builds.back());
}

void PhaseRecorder::start_walk(model::PhaseKind kind, bool serial) {
  // 0.15.0 walks a destroy plan as a plan; otherwise the walk knows best.
  if (kind_ != model::PhaseKind::plan_destroy) kind_ = kind;
  choose_builds();
  const model::Graph* graph = finished_graph(evidence_.logged);
  real_walk_ = std::make_unique<WalkRecorder>(
      log_.names, graph == nullptr ? model::Graph() : *graph, evidence_.logged.is_legacy, serial);
}

void PhaseRecorder::start_shadow(LineNumber line, bool serial) {
  shadow_ = model::Shadow{.graph = shadow_graph_, .line = line};
  shadow_walk_ =
      std::make_unique<WalkRecorder>(log_.names, shadow_graph_.value_or(real_walk_->graph()),
                                     evidence_.logged.is_legacy && !shadow_graph_, serial);
}

void PhaseRecorder::end_shadow(model::ShadowVerdict verdict, LineNumber line) {
  if (!shadow_) {
    log_.add_damage(line, model::Damage::Kind::shadow_without_start);
    real_walk_->note_lost_lines();
    shadow_ = model::Shadow{.walk = {.gap = model::Gap::damaged}};
  }
  shadow_->verdict = verdict;
  shadow_->line = line;
}

/// A build that is neither announced nor walked is told by its steps and its place in the run.
std::optional<model::PhaseKind> PhaseRecorder::infer_kind(Sequel sequel,
                                                          const model::Run& run) const {
  const LoggedBuild& build = evidence_.logged;
  const model::PhaseKind last =
      run.phases.empty() ? model::PhaseKind::init : run.phases.back().kind;
  const model::PhaseKind applying =
      last == model::PhaseKind::plan_destroy ? model::PhaseKind::destroy : model::PhaseKind::apply;
  if (build.has_step(dialect::steps::kDiff)) return applying;
  if (build.steps.empty() && evidence_.rejected_graph)
    return kind_by_vertices(evidence_.rejected_graph->graph, log_.names, applying);
  if (build.steps.empty() || !dialect::steps::opens_main_graph(build.steps[0].name))
    return std::nullopt;
  if (sequel == Sequel::next_phase) return std::nullopt;

  if (model::is_planning(last)) {
    // 0.7 builds the legacy graph once more after every plan, only to check it.
    if (run.command == "plan" && !evidence_.rejected_graph) return std::nullopt;
    return applying;
  }
  if (!build.is_legacy || last == model::PhaseKind::refresh) {
    const bool destroys = run.command == "destroy" || build.steps[0].name == dialect::steps::kState;
    return destroys ? model::PhaseKind::plan_destroy : model::PhaseKind::plan;
  }
  if (last == model::PhaseKind::init) return model::PhaseKind::input;
  return last == model::PhaseKind::input ? model::PhaseKind::validate : model::PhaseKind::refresh;
}

std::optional<model::Phase> PhaseRecorder::finish(Sequel sequel, const model::Run& run) {
  if (!is_walked()) choose_builds();
  if (!kind_) kind_ = infer_kind(sequel, run);
  if (!kind_) return std::nullopt;

  model::Phase phase{.kind = *kind_, .line = evidence_.line};
  const model::Gap if_unfinished = meaning_of_early_end(sequel);
  if (is_walked()) {
    phase.walk = real_walk_->finish(shadow_ ? model::Gap::damaged : if_unfinished);
    if (phase.walk->gap == model::Gap::damaged && !phase.walk->visits.empty()) {
      log_.add_damage(phase.walk->visits.front().line, model::Damage::Kind::walk_with_gaps);
    }
  } else if (!evidence_.rejected_graph) {
    // A walk goes on to its end whatever fails, but a build stops at its first error.
    evidence_.if_unfinished =
        sequel == Sequel::epilogue || lacks_schema(run) ? model::Gap::aborted : if_unfinished;
  }
  if (shadow_walk_) shadow_->walk = shadow_walk_->finish(if_unfinished);
  phase.shadow = std::move(shadow_);
  phase.build = audit_build(evidence_, phase.walk ? &*phase.walk : nullptr, log_);
  std::ranges::move(subgraph_cycles_, std::back_inserter(phase.build.cycles));
  if (phase.kind == model::PhaseKind::plan) {
    phase.build.references = evidence_.references.by_vertex(log_.names);
  }
  return phase;
}

}  // namespace tfgd::source
