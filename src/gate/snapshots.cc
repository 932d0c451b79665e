#include "gate/snapshots.h"

#include <atomic>
#include <mutex>
#include <optional>
#include <utility>

#include "base/lists.h"
#include "comparison/snapshot.h"
#include "gate/pairs.h"
#include "gate/release_choice.h"

namespace tfgd::gate {
namespace {

/// The place of the attempt's run in its log, where it is given its stack and scenario. A plan that
/// failed is stored too, if only as a run without graphs: a diff must not take it for one that was
/// never asked for.
std::size_t label_run(const Planned& planned, const comparison::Attempt& attempt, model::Log& log) {
  const std::size_t index =
      attempt.run && !log.runs[*attempt.run].scenario ? *attempt.run : log.runs.size();
  if (!attempt.run) {
    const dialect::Release release = planned.stack.sides[0].release.value_or(dialect::Release());
    log.runs.push_back({.product = release.product, .version = release.number, .command = "plan"});
    if (!attempt.setback || attempt.setback->kind != model::Setback::Kind::failed)
      log.runs.back().ending = model::Ending::cut;
  } else if (index != *attempt.run) {
    log.runs.push_back(log.runs[*attempt.run]);  // One plan serves two scenarios.
  }
  log.runs[index].stack_name = name_in(planned.found, planned.workspace);
  log.runs[index].scenario = attempt.scenario;
  log.runs[index].is_mock = planned.job.is_mock;
  return index;
}

std::string snapshot_of(const Planned& planned, const comparison::StackSide& side, bool is_lean) {
  model::Log unplanned;
  std::vector<std::pair<const model::Log*, std::size_t>> places;
  for (const comparison::Attempt& attempt : side.attempts) {
    if (attempt.setback && attempt.setback->is_skip()) continue;
    model::Log& log = attempt.run
                          ? *planned.stack.sides[0].find(planned.workspace, *attempt.scenario)->log
                          : unplanned;
    places.emplace_back(&log, label_run(planned, attempt, log));
  }
  const auto runs = mapped(places, [](const auto& place) {
    return source::StoredRun{place.first, &place.first->runs[place.second]};
  });
  return runs.empty() ? "" : comparison::take_snapshot(runs, {.lean = is_lean});
}

Captured captured_of(const Planned& planned, bool is_lean) {
  const capture::CapturedSide& only = planned.stack.sides[0];
  const comparison::StackSide side = attempts_of(planned, only);
  Captured captured{side.label(), file_stem_of(side.name).concat(".snapshot"),
                    snapshot_of(planned, side, is_lean)};
  add_notes(planned, only, captured.notes);
  for (const comparison::Attempt& attempt : side.attempts) {
    if (!attempt.setback) continue;
    const bool befell_all = only.failure && only.plans.empty();
    const bool is_excused =
        attempt.setback->is_skip() || attempt.setback->kind == model::Setback::Kind::failed;
    captured.obstacles.push_back({befell_all ? std::nullopt : attempt.scenario,
                                  check::LogRole::only_log, *attempt.setback,
                                  attempt.is_required || !is_excused});
    if (befell_all) break;
  }
  return captured;
}

}  // namespace

void capture_stacks(const Job& job, bool is_lean, const std::function<void(Captured)>& keep) {
  Planning planning(job);
  planning.survey().complete_old_side();
  std::vector<capture::Stack> stacks;
  std::vector<std::optional<repository::Pin>> unmet;
  std::vector<const repository::Stack*> sources;
  for (const repository::Stack* found : planning.chosen()) {
    if (const std::optional<model::Setback> bar = bar_to(job, *found)) {
      const model::StackName name = name_in(*found, "");
      keep({name.label(), file_stem_of(name).concat(".snapshot"), "", {}, {{.setback = *bar}}});
      continue;
    }
    const ReleaseChoice choice = choose_releases(planning, *found);
    stacks.emplace_back(planning.stack_for(*found)).sides = {
        planning.side_for(*found, *found->new_side, "new", choice.new_binary)};
    unmet.push_back(job.new_release ? std::nullopt : choice.unmet);
    sources.push_back(found);
  }

  std::mutex mutex;
  std::atomic<std::size_t> ended = 0;
  planning.session().capture(stacks, [&](capture::Stack& stack) {
    const std::size_t at = &stack - stacks.data();
    const std::size_t done = ++ended;
    planning.keep_errors(*sources[at], stack);
    for (const Planned& planned : workspaces_of(job, *sources[at], stack)) {
      Captured captured = captured_of(planned, is_lean);
      note_unmet_pin(unmet[at], stack, captured.notes);
      planning.tell(event::Ended{captured.label, std::nullopt, done, stacks.size()});
      const std::scoped_lock lock(mutex);
      keep(std::move(captured));
    }
    stack = {};
  });
}

}  // namespace tfgd::gate
