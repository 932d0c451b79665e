#include <fmt/core.h>

#include <map>
#include <mutex>
#include <utility>

#include "base/text.h"
#include "cli/commands/capturing.h"
#include "cli/commands/shared.h"
#include "cli/output.h"
#include "comparison/snapshot.h"
#include "report/wording/capture_notes.h"

namespace tfgd::cli {
namespace {

using comparison::Setback;

/// The place of the attempt's run in its log, where it is given its stack and scenario. A plan that
/// failed is stored too, if only as a run without graphs: a diff must not take it for one that was
/// never asked for.
std::size_t label_run(const comparison::Attempt& attempt, const capture::CapturedStack& stack,
                      model::Log& log) {
  const std::size_t index =
      attempt.run && !log.runs[*attempt.run].scenario ? *attempt.run : log.runs.size();
  if (!attempt.run) {
    const dialect::Release release = stack.sides[0].release.value_or(dialect::Release());
    log.runs.push_back({.product = release.product, .version = release.number, .command = "plan"});
  } else if (index != *attempt.run) {
    log.runs.push_back(log.runs[*attempt.run]);  // One plan serves two scenarios.
  }
  log.runs[index].stack_name = capture::stack_name_of(stack);
  log.runs[index].scenario = attempt.scenario;
  return index;
}

/// Empty if the state allows none of the scenarios.
std::string snapshot_of(const capture::CapturedStack& stack, const comparison::StackSide& side,
                        const Settings& settings) {
  model::Log unplanned;
  std::vector<std::pair<const model::Log*, std::size_t>> places;
  for (const comparison::Attempt& attempt : side.attempts) {
    if (attempt.setback && attempt.setback->is_skip()) continue;
    model::Log& log = attempt.run ? *stack.sides[0].find(*attempt.scenario)->log : unplanned;
    places.emplace_back(&log, label_run(attempt, stack, log));
  }
  std::vector<source::StoredRun> runs;
  runs.reserve(places.size());
  for (const auto& [log, index] : places) runs.push_back({log, &log->runs[index]});
  return runs.empty() ? "" : comparison::take_snapshot(runs, {.lean = settings.lean});
}

struct Remarks {
  std::vector<std::string> lines;
  bool is_lacking = false;
};

Remarks remarks_on(const capture::CapturedSide& captured, const comparison::StackSide& side) {
  if (captured.failure) {
    return {
        {"not captured: " + report::capture_setback_text(capture::setback_of(*captured.failure))},
        true};
  }
  Remarks remarks{report::notes_on(captured)};
  for (const comparison::Attempt& attempt : side.attempts) {
    if (!attempt.setback) continue;
    const Setback& setback = *attempt.setback;
    remarks.is_lacking |=
        attempt.is_required || (!setback.is_skip() && setback.kind != Setback::Kind::failed);
    remarks.lines.push_back(fmt::format("{} was not captured: {}", name_of(*attempt.scenario),
                                        report::capture_setback_text(setback)));
  }
  return remarks;
}

}  // namespace

Outcome run_capture(const Settings& settings) {
  std::mutex mutex;
  std::map<std::string, Remarks> remarks;
  {
    capture::Session session(session_settings(settings));
    const Path binary = session.find_binary(settings.capture.new_binary);
    std::vector<capture::CapturedStack> stacks;
    for (const repository::FoundStack& stack : stacks_of(settings, session)) {
      stacks.push_back(
          {stack.label, stack.directory, {{.side = {"new", binary, *stack.new_side}}}});
    }
    std::filesystem::create_directories(*settings.capture.folder);

    session.capture(stacks, [&](capture::CapturedStack& stack) {
      keep_errors(stack, settings);
      const comparison::StackSide side =
          capture::attempts_of(stack, stack.sides[0], settings.capture.scenarios);
      const Path file = *settings.capture.folder / capture::file_stem_of(stack).concat(".snapshot");
      const std::string snapshot = snapshot_of(stack, side, settings);

      const std::scoped_lock lock(mutex);
      std::filesystem::create_directories(file.parent_path());
      if (snapshot.empty()) {
        std::filesystem::remove(file);  // An earlier capture's.
      } else {
        write_file(file, snapshot);
      }
      remarks[side.title()] = remarks_on(stack.sides[0], side);
      stack = {};
    });
  }

  Outcome outcome;
  for (const auto& [label, its] : remarks) {
    for (const std::string& line : its.lines) complain(fmt::format("{}: {}", label, line));
    if (its.is_lacking) outcome.status = check::ExitStatus::could_not_judge;
  }
  return outcome;
}

}  // namespace tfgd::cli
