#include "gate/upgrade.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/text.h"
#include "gate/pairs.h"
#include "gate/release_choice.h"
#include "gate/unit_order.h"

namespace tfgd::gate {
namespace {

using comparison::Scope;
using comparison::StackPair;

class Upgrade {
 public:
  Upgrade(const Job& job, comparison::Request request, comparison::StackObserver observer)
      : job_(job),
        planning_(job),
        request_(planning_.with_policy(std::move(request))),
        observer_(std::move(observer)) {
    request_.has_one_configuration = !job.query.base && !job.query.old_directory;
  }

  comparison::Estate run() && {
    std::vector<const repository::Stack*> affected;
    for (const repository::Stack* found : planning_.chosen()) {
      if (is_affected(*found)) {
        affected.push_back(found);
        continue;
      }
      unplanned_.push_back(bare_pair(*found));
      unplanned_.back().is_affected = false;
    }
    sees_all_ = unplanned_.empty() && job_.choice.patterns.empty();
    if (!affected.empty()) planning_.survey().complete_old_side();
    for (const repository::Stack* found : affected) take(*found);
    compare_order_of_units();

    for (const StackPair& pair : unplanned_) judge(1).add(pair);
    planning_.session().capture(stacks_, [&](capture::Stack& stack) { finish(stack); });
    if (!judge_) throw Error("--stack matches none of the workspaces");
    comparison::Estate estate = std::move(*judge_).finish(unread_files());
    estate.is_mock = job_.is_mock;
    return estate;
  }

 private:
  /// What goes with a stack that is being planned.
  struct Entry {
    const repository::Stack* found;
    std::optional<repository::Pin> unmet;
    Words unawaited;
  };

  /// Where no release is asked for, none is looked for: a job that plans nothing needs none.
  bool is_affected(const repository::Stack& found) {
    if (found.is_affected || (!job_.old_release && !job_.new_release)) return found.is_affected;
    const ReleaseChoice choice = choose_releases(planning_, found);
    return choice.unmet || choice.old_binary != choice.new_binary;
  }

  void take(const repository::Stack& found) {
    if (!found.new_side) return unplanned_.push_back(bare_pair(found));
    std::optional<model::Setback> bar = bar_to(job_, found);
    const ReleaseChoice choice = bar ? ReleaseChoice() : choose_releases(planning_, found);
    if (choice.lacking) bar = capture::unfair_try(capture::how_to_install(*choice.lacking)).setback;
    if (bar) {
      unplanned_.emplace_back(bare_pair(found)).obstacle = {.setback = *bar};
      return;
    }

    capture::Stack& stack = stacks_.emplace_back(planning_.stack_for(found));
    entries_.push_back({&found, choice.unmet});
    if (found.old_side) {
      stack.sides.push_back(planning_.side_for(found, *found.old_side, "old", choice.old_binary));
    } else {
      // Its backend may not exist yet, and `init` would make it.
      const std::string workspace =
          found.new_side->inputs.workspace.value_or(std::string(capture::kDefaultWorkspace));
      stack.footing =
          std::make_shared<capture::Footing>(capture::Footing{{{capture::State(), workspace}}});
      stack.scenarios = {model::Scenario::create};
    }
    stack.sides.push_back(planning_.side_for(found, *found.new_side, "new", choice.new_binary));
  }

  void compare_order_of_units() {
    const auto is_unit = [](const Entry& entry) { return entry.found->new_side->is_unit; };
    if (request_.has_one_configuration || std::ranges::none_of(entries_, is_unit)) return;
    try {
      std::map<std::string, Words> lost = lost_unit_orderings(planning_);
      for (Entry& entry : entries_) entry.unawaited = lost[entry.found->path];
    } catch (const capture::Failure& failure) {
      unknown_order_ = failure.setback;
    } catch (const Error& error) {
      unknown_order_ = capture::unfair_try(error.what()).setback;
    }
  }

  /// The first stack decides the scope, since a lone one may turn out to have several workspaces.
  comparison::EstateJudge& judge(std::size_t workspaces) {
    std::call_once(judge_is_made_, [&] {
      const bool is_one = workspaces == 1 && planning_.chosen().size() == 1;
      const Scope scope = is_one ? Scope::one_stack : Scope::several_stacks;
      judge_.emplace(request_, sees_all_ ? scope : Scope::some_stacks, observer_);
    });
    return *judge_;
  }

  void finish(capture::Stack& stack) {
    const auto& [found, unmet, unawaited] = entries_[&stack - stacks_.data()];
    planning_.keep_errors(*found, stack);
    const std::vector<Planned> workspaces = workspaces_of(job_, *found, stack);
    const std::size_t done = ++done_;
    for (const Planned& planned : workspaces) {
      StackPair pair =
          pair_of(planned, found->old_side ? stack.sides.data() : nullptr, stack.sides.back());
      pair.unawaited = unawaited;
      if (unknown_order_ && found->new_side->is_unit && !pair.obstacle)
        pair.obstacle = {.log = check::LogRole::new_log, .setback = *unknown_order_};
      note_unmet_pin(unmet, stack, pair.notes);
      const check::Verdict verdict = judge(workspaces.size()).add(pair);
      planning_.tell(event::Ended{pair.new_side->label(), verdict, done, stacks_.size()});
    }
    stack = {};  // So that memory follows the jobs, and not the number of stacks.
  }

  std::vector<check::Finding> unread_files() {
    std::vector<check::Finding> findings;
    if (!job_.choice.patterns.empty()) return findings;
    for (const std::string& file : planning_.survey().unread())
      findings.push_back(
          {.check = check::Check::not_compared, .payload = check::UnreadFile{printable(file)}});
    return findings;
  }

  const Job& job_;
  Planning planning_;
  comparison::Request request_;
  comparison::StackObserver observer_;
  bool sees_all_ = true;
  std::vector<StackPair> unplanned_;
  std::vector<capture::Stack> stacks_;
  std::vector<Entry> entries_;  ///< One for each of those.
  std::optional<model::Setback> unknown_order_;
  std::atomic<std::size_t> done_ = 0;
  std::once_flag judge_is_made_;
  std::optional<comparison::EstateJudge> judge_;
};

}  // namespace

comparison::Estate upgrade(const Job& job, comparison::Request request,
                           comparison::StackObserver observer) {
  return Upgrade(job, std::move(request), std::move(observer)).run();
}

}  // namespace tfgd::gate
