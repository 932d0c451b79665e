#include "source/log/run_outcome.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/error.h"
#include "dialect/step_roles.h"
#include "model/address.h"

namespace tfgd::source {
namespace {

bool has_failed(const model::Phase& phase) {
  return phase.build.rejected || phase.build.graph_gap == model::Gap::aborted ||
         (phase.walk && !phase.walk->failures.empty());
}

bool is_cut(const model::Phase& phase) {
  return phase.build.graph_gap == model::Gap::cut ||
         (phase.walk && phase.walk->gap == model::Gap::cut) ||
         (phase.shadow && phase.shadow->walk.gap == model::Gap::cut);
}

bool is_aborted(const model::Phase& phase) {
  return phase.build.graph_gap == model::Gap::aborted ||
         (phase.walk && phase.walk->gap == model::Gap::aborted);
}

/// A failed phase ends its run, so an eval error before the last phase was only a warning.
void drop_survived_errors(model::Run& run) {
  if (run.phases.empty()) return;
  for (model::Phase& phase : std::span(run.phases).first(run.phases.size() - 1)) {
    if (phase.walk && phase.walk->evals.source == model::EvalSource::eval_nodes) {
      phase.walk->failures.clear();
      phase.walk->skipped.clear();
    }
  }
}

model::Ending ending_of(const model::Run& run, const RunSigns& signs) {
  if (signs.crash_line != 0) return model::Ending::crash;
  if (signs.plugin_crash_line != 0) return model::Ending::provider_crash;
  if (run.phases.empty()) return model::Ending::complete;
  const model::Phase& last = run.phases.back();
  if (signs.interrupt_line != 0) return model::Ending::interrupted;
  if (is_cut(last)) return model::Ending::cut;
  // Below DEBUG not even a walk is logged, so nothing shows how far the run came.
  if (has_failed(last) || (!last.walk && last.build.graph_gap == model::Gap::quiet))
    return model::Ending::complete;

  const bool applies = run.command == "apply" || run.command == "destroy";
  if (!applies && run.command != "plan") return model::Ending::complete;
  const model::Ending stopped_early =
      signs.has_epilogue ? model::Ending::unfinished : model::Ending::cut;
  if (!model::is_applying(last.kind)) {
    const bool has_planned =
        last.walk && (run.command == "destroy" ? last.kind == model::PhaseKind::plan_destroy
                                               : model::is_planning(last.kind));
    if (!has_planned) return stopped_early;
    const bool must_check = dialect::has_trait(run, dialect::Trait::checks_apply_graph);
    if (must_check && !signs.checked_apply) return stopped_early;
  }
  // An apply that was declined ends after its plan, but it does end.
  const bool has_applied = model::is_applying(last.kind) && last.walk;
  return applies && !has_applied && !signs.has_epilogue ? model::Ending::cut
                                                        : model::Ending::complete;
}

LineNumber line_of(model::Ending ending, const RunSigns& signs) {
  switch (ending) {
    case model::Ending::complete:
      return 0;
    case model::Ending::crash:
      return signs.crash_line != 0 ? signs.crash_line : signs.panic_line;
    case model::Ending::provider_crash:
      return signs.plugin_crash_line;
    case model::Ending::interrupted:
      return signs.interrupt_line;
    default:
      return signs.last_line;
  }
}

std::optional<std::vector<model::Limit>> scope_of(const model::Run& run, const RunSigns& signs) {
  if (!signs.arguments.limits.empty()) return signs.arguments.limits;
  if (signs.filtered) return std::vector<model::Limit>{{}};
  if (std::ranges::any_of(run.phases, model::is_planning, &model::Phase::kind))
    return std::vector<model::Limit>();
  return std::nullopt;
}

/// An interrupt makes vertices fail that had nothing wrong with them.
void drop_errors_after(LineNumber interrupt, model::Run& run) {
  if (run.phases.empty() || !run.phases.back().walk) return;
  std::erase_if(run.phases.back().walk->failures, [&](const model::Failure& failure) {
    return failure.line == 0 || failure.line > interrupt;
  });
}

/// What looks like damage in so old a log is more likely a form that is not known.
void refuse_if_too_old(const model::Run& run) {
  if (!dialect::has_trait(run, dialect::Trait::older_than_known)) return;
  const auto is_misread = [](const model::Phase& phase) {
    return phase.build.graph_gap == model::Gap::damaged ||
           (phase.walk && phase.walk->gap == model::Gap::damaged);
  };
  const bool needs_graph = is_among(run.command, word_list("plan", "apply", "destroy"));
  if (run.phases.empty() ? needs_graph : std::ranges::any_of(run.phases, is_misread)) {
    throw Error(fmt::format("is a log of {}; the first release whose logs can be read is {}",
                            run.title(), dialect::kFirstKnownRelease));
  }
}

/// From 0.8 to 0.11 no line says when a data source is read, but the apply graph holds just those
/// that were left for it.
void infer_reads(model::Run& run, const NameTable& names) {
  const model::Phase* plan = run.find(model::PhaseKind::plan);
  const model::Phase* apply = run.find(model::PhaseKind::apply);
  if (plan == nullptr || apply == nullptr || !apply->build.is_whole() ||
      apply->build.steps.front().name != dialect::steps::kDiff) {
    return;
  }
  for (const auto& [phase, time] : {std::pair(plan, model::ReadTime::before_apply),
                                    std::pair(apply, model::ReadTime::during_apply)}) {
    for (const model::Node& node : phase->build.graph.nodes) {
      const model::Address address = model::parse_address(names[node.name]);
      if (address.kind == model::ObjectKind::data && address.note.empty())
        run.reads[node.name] = time;
    }
  }
}

}  // namespace

void conclude_run(model::Run& run, const RunSigns& signs, const NameTable& names) {
  refuse_if_too_old(run);
  drop_survived_errors(run);
  run.ending = ending_of(run, signs);
  const bool stops_short = run.ending == model::Ending::cut ||
                           run.ending == model::Ending::unfinished ||
                           std::ranges::any_of(run.phases, is_aborted);
  if (signs.panic_line != 0 && stops_short) run.ending = model::Ending::crash;
  run.ending_line = line_of(run.ending, signs);
  run.scope = scope_of(run, signs);
  if (run.version.empty()) run.era = dialect::releases_of(run, signs.era);
  const bool logs_actions = signs.era >= dialect::Era::marked_steps;
  if (!logs_actions) infer_reads(run, names);

  const auto plan = std::ranges::find_if(run.phases.rbegin(), run.phases.rend(), model::is_planning,
                                         &model::Phase::kind);
  run.plan_is_known = logs_actions && plan != run.phases.rend() && plan->walk &&
                      plan->walk->gap == model::Gap::none && !has_failed(*plan);
  const bool has_crashed =
      run.ending == model::Ending::crash || run.ending == model::Ending::provider_crash;
  run.crashed_on_interrupt =
      has_crashed && signs.interrupt_line != 0 && signs.interrupt_line < run.ending_line;
  if (run.ending == model::Ending::interrupted || run.crashed_on_interrupt)
    drop_errors_after(signs.interrupt_line, run);
}

}  // namespace tfgd::source
