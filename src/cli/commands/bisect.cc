#include <algorithm>
#include <map>
#include <utility>

#include "cli/commands/capturing.h"
#include "cli/commands/stacks.h"
#include "report/bisect_report.h"

namespace tfgd::cli {
namespace {

using capture::Trial;

struct Binary {
  Path path;
  dialect::Release release;
};

std::vector<Binary> oldest_first(std::span<const std::string> names,
                                 const capture::Session& session) {
  std::vector<Binary> binaries;
  for (const std::string& name : names) {
    const Path path = session.find_binary(name);
    binaries.push_back({path, session.release_of(path)});
  }
  std::ranges::stable_sort(binaries, dialect::is_older, &Binary::release);
  return binaries;
}

Trial trial_of(const comparison::StackPair& pair, comparison::Request request) {
  request.makes_baseline = false;  // That would accept every fault.
  switch (comparison::judge_stack(pair, request, comparison::Scope::one_stack).verdict) {
    case check::Verdict::pass:
      return Trial::good;
    case check::Verdict::fail:
      return Trial::bad;
    default:
      return Trial::unjudged;
  }
}

struct Search {
  std::vector<report::TriedRelease> releases;
  std::map<std::size_t, comparison::StackPair> pairs;  ///< Of each one tried, with the oldest.
  capture::Bisection found;

  /// The comparison that accounts for the outcome.
  [[nodiscard]] const comparison::StackPair& deciding_pair() const {
    const auto unjudged =
        std::ranges::find(releases, Trial::unjudged, &report::TriedRelease::trial);
    return pairs.at(found.first_bad.value_or(
        unjudged == releases.end() ? found.last_good : unjudged - releases.begin()));
  }
};

Search search(const Settings& settings, const comparison::Request& request) {
  capture::Session session(session_settings(settings));
  const repository::FoundStack stack = stacks_of(settings, session).front();
  const std::vector<Binary> binaries =
      oldest_first(std::span(settings.operands).subspan(1), session);
  const auto capture_with = [&](const Binary& binary,
                                std::shared_ptr<const capture::Footing> footing) {
    const capture::Side side{binary.release.number, binary.path, *stack.new_side};
    capture::CapturedStack captured{
        stack.label, stack.directory, {{.side = side}}, std::move(footing)};
    session.capture({&captured, 1});
    keep_errors(captured, settings);
    return captured;
  };

  Search made;
  for (const Binary& binary : binaries) made.releases.push_back({binary.release});
  const capture::CapturedStack oldest = capture_with(binaries.front(), nullptr);
  made.found = capture::bisect(binaries.size(), [&](std::size_t index) {
    const capture::CapturedSide side = oldest.footing
                                           ? capture_with(binaries[index], oldest.footing).sides[0]
                                           : capture::CapturedSide();
    made.pairs[index] = pair_of(oldest, oldest.sides[0], side, settings);
    return made.releases[index].trial.emplace(trial_of(made.pairs[index], request));
  });
  return made;
}

}  // namespace

Outcome run_bisect(const Settings& settings) {
  comparison::Request request = request_of(settings);
  request.has_one_configuration = true;
  const Search made = search(settings, request);

  report::Report report = report_of(settings);
  comparison::EstateJudge judge(request, comparison::Scope::one_stack, report.observer());
  judge.add(made.deciding_pair());
  Outcome outcome = deliver(std::move(judge).finish(), report, settings);
  outcome.text = report::bisect_report(made.releases, made.found, std::move(outcome.text),
                                       report_options(settings));
  return outcome;
}

}  // namespace tfgd::cli
