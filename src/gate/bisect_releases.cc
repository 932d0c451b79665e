#include "gate/bisect_releases.h"

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "base/error.h"
#include "base/lists.h"
#include "gate/pairs.h"

namespace tfgd::gate {
namespace {

const repository::Stack& only_stack(const Planning& planning) {
  Words labels = mapped(planning.chosen(), &repository::Stack::label);
  if (labels.size() > 1) {
    throw Error("bisect takes one stack; choose with --stack among these " +
                comparison::list_stacks(std::move(labels)));
  }
  const repository::Stack& found = *planning.chosen()[0];
  if (const std::optional<model::Setback> bar = bar_to(planning.job(), found))
    throw Error(bar->summary);
  return found;
}

comparison::Estate judge_pairs(const std::vector<comparison::StackPair>& pairs,
                               const comparison::Request& request) {
  if (pairs.empty()) throw Error("--stack matches none of the workspaces");
  using enum comparison::Scope;
  comparison::EstateJudge judge(request, pairs.size() == 1 ? one_stack : several_stacks);
  for (const comparison::StackPair& pair : pairs) judge.add(pair);
  return std::move(judge).finish();
}

Trial trial_of(const std::vector<comparison::StackPair>& pairs, comparison::Request request) {
  request.makes_baseline = false;  // That would accept every fault.
  const check::Verdict verdict = judge_pairs(pairs, request).verdict;
  if (verdict == check::Verdict::unknown) return Trial::unjudged;
  return verdict == check::Verdict::pass ? Trial::good : Trial::bad;
}

}  // namespace

Bisected bisect_releases(const Job& job, std::span<const std::string> releases,
                         comparison::Request request) {
  Planning planning(job);
  request = planning.with_policy(std::move(request));
  request.has_one_configuration = true;
  const repository::Stack& found = only_stack(planning);

  std::vector<Path> binaries;
  for (const std::string& name : releases) binaries.push_back(planning.releases().find(name));
  const auto release_of = [&](const Path& binary) {
    return planning.releases().release_of(binary);
  };
  std::ranges::stable_sort(binaries, dialect::is_older, release_of);
  const auto capture_with = [&](const Path& binary,
                                std::shared_ptr<const capture::Footing> footing) {
    capture::Stack stack = planning.stack_for(found);
    stack.sides = {planning.side_for(found, *found.new_side, release_of(binary).number, binary)};
    stack.footing = std::move(footing);
    planning.session().capture({&stack, 1});
    planning.keep_errors(found, stack);
    return stack;
  };

  Bisected made;
  for (const Path& binary : binaries) made.releases.push_back({release_of(binary)});
  const capture::Stack oldest = capture_with(binaries.front(), nullptr);
  std::map<std::size_t, std::vector<comparison::StackPair>> pairs;
  made.found = bisect(binaries.size(), [&](std::size_t index) {
    const capture::CapturedSide side = oldest.footing
                                           ? capture_with(binaries[index], oldest.footing).sides[0]
                                           : capture::CapturedSide();
    for (const Planned& planned : workspaces_of(job, found, oldest))
      pairs[index].push_back(pair_of(planned, oldest.sides.data(), side));
    return made.releases[index].trial.emplace(trial_of(pairs[index], request));
  });

  const auto unjudged = std::ranges::find(made.releases, Trial::unjudged, &TriedRelease::trial);
  const std::size_t deciding = made.found.first_bad.value_or(
      unjudged == made.releases.end() ? made.found.last_good : unjudged - made.releases.begin());
  made.estate = judge_pairs(pairs.at(deciding), request);
  made.estate.is_mock = job.is_mock;
  return made;
}

}  // namespace tfgd::gate
