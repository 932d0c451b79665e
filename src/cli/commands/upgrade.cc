#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/text.h"
#include "cli/commands/capturing.h"
#include "cli/commands/stacks.h"
#include "report/wording/capture_notes.h"

namespace tfgd::cli {
namespace {

/// A stack that the change adds or removes is not planned: it has nothing to be compared with, and
/// its backend may not exist.
comparison::StackPair lone_stack(const repository::FoundStack& stack) {
  comparison::StackPair pair;
  (stack.old_side ? pair.old_side : pair.new_side) = comparison::StackSide{
      .name = {.directory = printable(stack.label)}, .directory = stack.label};
  return pair;
}

comparison::Scope scope_of(std::span<const repository::FoundStack> stacks,
                           const Settings& settings) {
  if (!settings.stacks.empty()) return comparison::Scope::some_stacks;
  return stacks.size() == 1 ? comparison::Scope::one_stack : comparison::Scope::several_stacks;
}

}  // namespace

Outcome run_upgrade(const Settings& settings) {
  comparison::Request request = request_of(settings);
  request.has_one_configuration = !settings.capture.base && !settings.capture.old_directory;
  report::Report report = report_of(settings);
  std::optional<comparison::EstateJudge> judge;
  {
    capture::Session session(session_settings(settings));
    const Path old_binary = session.find_binary(settings.capture.old_binary);
    const Path new_binary = session.find_binary(settings.capture.new_binary);
    const std::vector<repository::FoundStack> found = stacks_of(settings, session);
    judge.emplace(request, scope_of(found, settings), report.observer());

    std::vector<capture::CapturedStack> stacks;
    for (const repository::FoundStack& stack : found) {
      if (stack.old_side && stack.new_side) {
        stacks.push_back(capture::both_sides_of(stack, old_binary, new_binary));
      } else {
        judge->add(lone_stack(stack));
      }
    }
    session.capture(stacks, [&](capture::CapturedStack& stack) {
      keep_errors(stack, settings);
      comparison::StackPair pair = pair_of(stack, stack.sides[0], stack.sides[1], settings);
      if (!stack.untracked.empty())
        pair.notes.push_back(report::note_on_untracked(stack.untracked));
      judge->add(pair);
      stack = {};  // So that memory follows the jobs, and not the number of stacks.
    });
  }
  return deliver(std::move(*judge).finish(), report, settings);
}

}  // namespace tfgd::cli
