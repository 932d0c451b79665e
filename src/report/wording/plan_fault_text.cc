// Findings about a run that says one thing and does another.

#include <fmt/core.h>

#include <string>
#include <string_view>

#include "base/lists.h"
#include "graph/sorting.h"
#include "report/wording/payload_text.h"
#include "report/wording/phrases.h"

namespace tfgd::report {
namespace {

constexpr std::size_t kInstancesNamed = 5;

/// " (new.log:12)". A snapshot has no lines to point at.
std::string logged_at(LineNumber line, Topic topic) {
  return line == 0 ? "" : fmt::format(" ({})", topic.result.new_run->log().place(line));
}

}  // namespace

FindingText text_of(const check::ReplacementLost& lost, Topic topic) {
  FindingText text{.related = graph::texts(lost.instances, topic.names())};
  text.message =
      fmt::format("replace_triggered_by fires for {}, but the plan does not replace {}",
                  list_of(text.related, kInstancesNamed), text.related.size() == 1 ? "it" : "them");
  text.details = {fmt::format("a change in {} forces the replacement{}, and then {} is planned",
                              lost.trigger == kNoName ? "its trigger" : topic.names()[lost.trigger],
                              logged_at(lost.line, topic), name_of(lost.planned)),
                  "once the trigger's change is applied it will not fire again; plan with "
                  "-replace=ADDRESS for each"};
  return text;
}

FindingText text_of(const check::DestroyUnordered& unordered, Topic topic) {
  const diff::CanonicalRun& run = *topic.result.new_run;
  const std::string_view needed = run.address(topic.finding.from).base;
  const auto dependents = mapped<std::string>(
      unordered.dependents, [&](NameId action) { return run.address(action).base; });
  return {fmt::format("{} may be destroyed before {}, which {} on it", needed,
                      list_of(dependents, kInstancesNamed),
                      dependents.size() == 1 ? "depends" : "depend"),
          {fmt::format("the configuration has the dependency{}, and the graph lacks it",
                       logged_at(unordered.line, topic)),
           "destructions follow the dependencies stored in the state, which can be out of date, as "
           "after `state mv`"},
          graph::texts(unordered.dependents, topic.names())};
}

FindingText text_of(const check::PlannedNotApplied& left_out, Topic topic) {
  FindingText text{.related = graph::texts(left_out.instances, topic.names())};
  text.message = fmt::format("the plan changes {}, but the {} graph lacks all or part of that",
                             list_of(text.related, kInstancesNamed), list_of(topic.finding.phases));
  if (left_out.line != 0)
    text.details = {"the change is recorded at " +
                    topic.result.new_run->log().place(left_out.line)};
  const auto& scope = topic.result.new_run->run().scope;
  if (scope && !scope->empty()) {
    text.details.emplace_back(
        "under -target or -exclude, a plan keeps a dependency whole, and an apply only the "
        "instances that are needed");
  }
  return text;
}

}  // namespace tfgd::report
