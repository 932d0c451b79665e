#include "parse/run_outcome.h"

#include <algorithm>

#include "model/address.h"
#include "parse/pipeline.h"

namespace tfgd {
namespace {

constexpr Version kChecksApplyGraph{1, 2};

bool has_failed(const Phase& phase) {
  return phase.build.rejected || phase.build.graph_gap == Gap::aborted ||
         (phase.walk && !phase.walk->failures.empty());
}

bool is_cut(const Phase& phase) {
  return phase.build.graph_gap == Gap::cut || (phase.walk && phase.walk->gap == Gap::cut) ||
         (phase.shadow && phase.shadow->walk.gap == Gap::cut);
}

bool is_aborted(const Phase& phase) {
  return phase.build.graph_gap == Gap::aborted || (phase.walk && phase.walk->gap == Gap::aborted);
}

/// A failed phase ends its run, so an eval error before the last phase was only a warning.
void drop_survived_errors(Run& run) {
  if (run.phases.empty()) return;
  for (Phase& phase : std::span(run.phases).first(run.phases.size() - 1)) {
    if (phase.walk && phase.walk->evals.source == EvalSource::eval_nodes) {
      phase.walk->failures.clear();
      phase.walk->skipped.clear();
    }
  }
}

Ending ending_of(const Run& run, const RunSigns& signs) {
  if (signs.crash_line != 0) return Ending::crash;
  if (signs.plugin_crash_line != 0) return Ending::provider_crash;
  if (run.phases.empty()) return Ending::complete;
  const Phase& last = run.phases.back();
  if (is_cut(last)) return Ending::cut;
  if (signs.interrupt_line != 0) return Ending::interrupted;
  // Below DEBUG not even a walk is logged, so nothing shows how far the run came.
  if (has_failed(last) || (!last.walk && last.build.graph_gap == Gap::quiet))
    return Ending::complete;

  const bool applies = run.command == "apply" || run.command == "destroy";
  if (!applies && run.command != "plan") return Ending::complete;
  const Ending stopped_early = signs.has_epilogue ? Ending::unfinished : Ending::cut;
  if (!is_applying(last.kind)) {
    const bool has_planned =
        last.walk &&
        (run.command == "destroy" ? last.kind == PhaseKind::plan_destroy : is_planning(last.kind));
    if (!has_planned) return stopped_early;
    const bool must_check = parse_version(run.version) >= kChecksApplyGraph;
    if (must_check && !signs.checked_apply) return stopped_early;
  }
  // An apply that was declined ends after its plan, but it does end.
  const bool has_applied = is_applying(last.kind) && last.walk;
  return applies && !has_applied && !signs.has_epilogue ? Ending::cut : Ending::complete;
}

LineNumber line_of(Ending ending, const RunSigns& signs) {
  switch (ending) {
    case Ending::complete:
      return 0;
    case Ending::crash:
      return signs.crash_line != 0 ? signs.crash_line : signs.panic_line;
    case Ending::provider_crash:
      return signs.plugin_crash_line;
    case Ending::interrupted:
      return signs.interrupt_line;
    default:
      return signs.last_line;
  }
}

std::optional<std::vector<Limit>> scope_of(const Run& run, const RunSigns& signs) {
  if (!signs.arguments.limits.empty()) return signs.arguments.limits;
  if (signs.filtered) return std::vector<Limit>{{}};
  if (std::ranges::any_of(run.phases, is_planning, &Phase::kind)) return std::vector<Limit>();
  return std::nullopt;
}

std::string era_of(const Run& run, const RunSigns& signs) {
  const auto any_walk = [&](auto has) {
    return std::ranges::any_of(run.phases,
                               [&](const Phase& phase) { return phase.walk && has(*phase.walk); });
  };
  if (run.product == Product::opentofu) return "1.6 or later";
  if (run.clock_resolution == 1) return "0.15 or later";
  if (!signs.has_step_starts) return signs.has_build_starts ? "0.9 to 0.11" : "0.8 or earlier";
  if (signs.has_rootless_evals) return "0.13";
  if (any_walk([](const Walk& walk) { return walk.evals.source == EvalSource::eval_nodes; })) {
    return "0.12";
  }
  return "0.12 or later";
}

/// From 0.8 to 0.11 no line says when a data source is read, but the apply graph holds just those
/// that were left for it.
void infer_reads(Run& run, const NameTable& names) {
  const Phase* plan = run.find(PhaseKind::plan);
  const Phase* apply = run.find(PhaseKind::apply);
  if (plan == nullptr || apply == nullptr || !apply->build.is_whole() ||
      apply->build.steps.front().name != pipeline::kDiff) {
    return;
  }
  for (const auto& [phase, time] :
       {std::pair(plan, ReadTime::before_apply), std::pair(apply, ReadTime::during_apply)}) {
    for (const Node& node : phase->build.graph.nodes) {
      const Address address = parse_address(names[node.name]);
      if (address.kind == ObjectKind::data && address.note.empty()) run.reads[node.name] = time;
    }
  }
}

}  // namespace

void conclude_run(Run& run, const RunSigns& signs, const NameTable& names) {
  drop_survived_errors(run);
  run.ending = ending_of(run, signs);
  const bool stops_short = run.ending == Ending::cut || run.ending == Ending::unfinished ||
                           std::ranges::any_of(run.phases, is_aborted);
  if (signs.panic_line != 0 && stops_short) run.ending = Ending::crash;
  run.ending_line = line_of(run.ending, signs);
  run.scope = scope_of(run, signs);
  if (run.version.empty()) run.era = era_of(run, signs);
  if (!signs.has_step_starts) infer_reads(run, names);

  const auto plan =
      std::ranges::find_if(run.phases.rbegin(), run.phases.rend(), is_planning, &Phase::kind);
  run.plan_is_known = signs.has_step_starts && plan != run.phases.rend() && plan->walk &&
                      plan->walk->gap == Gap::none && !has_failed(*plan);
}

}  // namespace tfgd
