// Findings about how a run went, and whether its log is whole.

#include <fmt/core.h>
#include <fmt/format.h>

#include <string>
#include <string_view>
#include <vector>

#include "graph/sorting.h"
#include "report/wording/graph_text.h"
#include "report/wording/payload_text.h"
#include "report/wording/phrases.h"

namespace tfgd::report {
namespace {

constexpr std::size_t kVerticesListed = 6;
constexpr std::size_t kFailuresListed = 5;

/// A snapshot has no lines to point at.
void add_place(FindingText& text, std::string_view lead, const diff::CanonicalRun& run,
               LineNumber line) {
  if (line != 0) text.details.push_back(fmt::format("{} {}", lead, run.log().place(line)));
}

void add_lost_provider(FindingText& text, const model::Run& run) {
  if (!run.lost_provider.empty())
    text.details.push_back(
        fmt::format("the provider {} exited while it was in use", run.lost_provider));
}

std::string what_is_lacking(const check::IncompleteLog& log, Topic topic) {
  const std::vector<model::PhaseKind>& phases = topic.finding.phases;
  switch (log.lacks) {
    case check::IncompleteLog::Lacks::graph:
      return fmt::format("lacks part of {} ({})", phases.size() == 1 ? "a graph" : "some graphs",
                         list_of(phases));
    case check::IncompleteLog::Lacks::end:
      return "ends before its run does";
    case check::IncompleteLog::Lacks::start:
      return "starts after its run does";
    case check::IncompleteLog::Lacks::planned_actions:
      return "lacks what is planned for " +
             list_of(graph::texts(log.instances, topic.names()), kFailuresListed);
  }
  return "";
}

std::string how_it_ends(const check::BadEnd& end, const model::Run& run) {
  const std::string_view phase = name_of(run.phases.back().kind);
  switch (end.kind) {
    case check::BadEnd::Kind::crash:
      return fmt::format("{} crashes", model::title_of(run.product));
    case check::BadEnd::Kind::provider_crash:
      return "a provider crashes";
    case check::BadEnd::Kind::interrupted:
      return fmt::format("the run is interrupted during {}", phase);
    case check::BadEnd::Kind::aborted_build:
      return fmt::format("the {} graph is left unfinished, in {}", phase, end.step->name);
    case check::BadEnd::Kind::invalid:
      return fmt::format("the {} graph is rejected as invalid", phase);
    case check::BadEnd::Kind::unfinished:
      return fmt::format(
          "the plan ends unfinished after the {} graph; the reason is in the command's output, not "
          "its log",
          phase);
  }
  return "";
}

}  // namespace

FindingText text_of(const check::IncompleteLog& log, Topic topic) {
  FindingText text{fmt::format("the {} {}: {}", name_of(log.log), what_is_lacking(log, topic),
                               explain(log.gap))};
  if (log.lacks == check::IncompleteLog::Lacks::planned_actions) return text;
  const diff::CanonicalRun& run = topic.result.run(log.log);
  if (run.run().ending == model::Ending::cut)
    add_place(text, "it ends at", run, run.run().ending_line);
  if (!run.log().damage.empty()) {
    text.details.push_back("`tfgraphdiff show` lists " +
                           count_of(run.log().damage.size(), "damaged place"));
  }
  return text;
}

FindingText text_of(const check::VertexFailure& failure, Topic topic) {
  const std::vector<NameId>& culprits =
      failure.instances.size() == 1 ? failure.instances : failure.suspects;
  const std::string suspects = list_of(graph::texts(culprits, topic.names()), kVerticesListed);
  FindingText text{fmt::format("{}{} fails{}{}",
                               failure.suspects.size() > 1 ? "at least one of " : "",
                               suspects.empty() ? "a vertex" : suspects,
                               failure.action.empty() ? "" : " in ", failure.action)};
  if (failure.may_be_expected) {
    text.message += "; the test may expect that, which this release does not log";
  }
  const diff::CanonicalRun& run = *topic.result.new_run;
  if (failure.instances.size() > 1) {
    std::vector<std::string> instances;
    for (const NameId instance : graph::by_name(failure.instances, topic.names())) {
      const std::string place = run.log().place(failure.lines.at(instance));
      instances.push_back(joined({std::string(topic.names()[instance]), place}, " at "));
    }
    text.details.push_back("instances: " + list_of(instances, kVerticesListed));
  } else {
    add_place(text, "the error is at", run, failure.line);
  }
  add_lost_provider(text, run.run());
  if (!failure.running.empty()) {
    text.details.push_back(
        fmt::format("still running, and not waited for: {}",
                    list_of(graph::texts(failure.running, topic.names()), kVerticesListed)));
  }
  text.related = graph::texts(failure.skipped, topic.names());
  if (!text.related.empty())
    text.details.push_back("skipped: " + list_of(text.related, kVerticesListed));
  return text;
}

FindingText text_of(const check::BadEnd& end, Topic topic) {
  const model::Run& run = topic.result.new_run->run();
  FindingText text{how_it_ends(end, run)};
  if (end.vertex != kNoName) text.message += fmt::format(" in {}", topic.names()[end.vertex]);
  if (run.crashed_on_interrupt) {
    text.message = fmt::format("{}, and then {}",
                               how_it_ends({check::BadEnd::Kind::interrupted}, run), text.message);
  }
  add_lost_provider(text, run);
  add_place(text, "see", *topic.result.new_run, end.line);
  return text;
}

FindingText text_of(const check::FailedAttempt& attempt, Topic topic) {
  const model::Run& run = topic.result.new_run->log().runs[attempt.run];
  FindingText text{fmt::format(
      "a later {} in the same log stops before it has a plan or apply graph", run.command)};
  add_place(text, fmt::format("it is run {}, at", attempt.run + 1), *topic.result.new_run,
            run.line);
  text.details.emplace_back("to judge an earlier run on purpose, name it with --new-run or --run");
  return text;
}

FindingText text_of(const check::CommandFailed& failed, Topic /*unused*/) {
  return {fmt::format("`{}` fails", failed.command)};
}

FindingText text_of(const check::NotCompared& phase, Topic topic) {
  if (!phase.why || phase.why == check::Uncompared::partial_graph) {
    FindingText text{"neither the apply nor the destroy order could be compared"};
    if (phase.has_other_cause) return text;
    text.details = {
        "from 1.2, a plan with changes logs the apply graph, and `plan -destroy` the destroy graph",
        "before 1.2, log `plan -out=saved` and then `graph -type=apply saved` to one file"};
    return text;
  }
  FindingText text{
      fmt::format("the {} order was not compared: {}", list_of(topic.finding.phases),
                  phase.why == check::Uncompared::no_shared_action
                      ? "no resource changes in both runs"
                      : "none of the resources that change in both runs waits for another")};
  if (phase.has_other_cause) return text;
  text.details = {
      "`tfgraphdiff upgrade` also plans to create, replace and destroy everything",
      "by hand, plan with -replace=ADDRESS for each resource, or against an empty state"};
  return text;
}

FindingText text_of(const check::ShadowMismatch& /*unused*/, Topic /*unused*/) {
  return {"the shadow disagrees with the real walk", {"`tfgraphdiff show --shadow` prints how"}};
}

FindingText text_of(const check::PassingCycle& cycle, Topic /*unused*/) {
  return {fmt::format("a cycle comes and goes{}; a try without it was taken",
                      cycle.log == check::LogRole::old_log ? " on the old side" : ""),
          {fmt::to_string(fmt::join(cycle.path, " -> "))}};
}

FindingText text_of(const check::Slower& slower, Topic topic) {
  FindingText text{fmt::format("{} takes {}; it took {}", slower.new_step->name,
                               seconds(slower.new_step->milliseconds),
                               slower.old_bound ? "under " + seconds(*slower.old_bound)
                                                : seconds(slower.old_step->milliseconds))};
  add_place(text, "old:", *topic.result.old_run, slower.old_step->line);
  add_place(text, "new:", *topic.result.new_run, slower.new_step->line);
  return text;
}

}  // namespace tfgd::report
