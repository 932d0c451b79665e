// Findings about what waits for what, each with the path and the step behind it.

#include <fmt/core.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/sorted.h"
#include "check/rules/packs.h"
#include "graph/sorting.h"
#include "report/wording/graph_text.h"
#include "report/wording/payload_text.h"
#include "report/wording/phrases.h"

namespace tfgd::report {
namespace {

constexpr std::size_t kInstancesListed = 5;

std::string_view source_of(const diff::Link& link) {
  return link.is_stored ? ", from dependencies stored in the state" : "";
}

/// What became of the broken edge in the run that lacks it.
std::string fate_text(const check::Blame& blame, const diff::CanonicalRun& run) {
  if (blame.fate == diff::Fate::unknown) {
    return fmt::format("lacks that edge; no step can be blamed, since {}", explain(blame.gap));
  }
  if (blame.culprit) {
    return fmt::format("{} is {} by {}", path_text(*blame.culprit, run.shared()),
                       name_of(blame.fate), cite(blame.culprit->step, run));
  }
  if (blame.broken.step == nullptr) return "no step adds that edge";
  if (blame.twin == nullptr) {
    return fmt::format("has no {}, and no other step adds that edge", blame.broken.step->name);
  }
  std::string text = fmt::format("{}{} does not add that edge", cite(blame.twin, run),
                                 blame.twin->line == 0 ? "" : ",");
  if (blame.missing_end != kNoName)
    text.append("; the graph has no ").append(run.shared()[blame.missing_end]);
  return text;
}

std::vector<std::string> evidence_lines(Topic topic) {
  if (!topic.finding.evidence) return {};
  const check::Evidence& evidence = *topic.finding.evidence;
  const check::Blame& blame = evidence.blame.value();
  std::vector<std::string> lines;
  const auto say = [&](check::Side side, const std::string& text) {
    lines.push_back(fmt::format("{}: {}", name_of(side), text));
  };

  const std::string broken = path_text(blame.broken, topic.names());
  const std::string adder = cite(blame.broken.step, topic.result.run(evidence.side));
  say(evidence.side, fmt::format("{}, added by {}{}", broken, adder, source_of(blame.broken)));
  const check::Side other = opposite(evidence.side);
  say(other, fate_text(blame, topic.result.run(other)));
  if (evidence.path.size() > 1) {
    lines.push_back(fmt::format("{} path: {}", name_of(evidence.side),
                                path_text(evidence.path, topic.names())));
  }
  if (!blame.reverse_path.empty()) {
    say(other, fmt::format("{}, completed by {}", path_text(blame.reverse_path, topic.names()),
                           cite(blame.reversed_by.step, topic.result.run(other))));
  }
  return lines;
}

std::string ordering_sentence(Topic topic) {
  if (topic.finding.check == check::Check::ordering_reversed) {
    return fmt::format("{0} waited for {1}; now {1} waits for it", topic.from(), topic.to());
  }
  return fmt::format("{} {} waits for {}", topic.from(),
                     topic.finding.check == check::Check::ordering_added ? "now" : "no longer",
                     topic.to());
}

void add_known_reason(Topic topic, FindingText& text) {
  if (topic.finding.check == check::Check::ordering_added) return;
  const std::string_view reason = check::known_reason(topic.from(), topic.to());
  if (!reason.empty()) text.details.push_back(fmt::format("why it matters: {}", reason));
}

}  // namespace

FindingText text_of(const check::Cycle& cycle, Topic topic) {
  const check::Evidence& evidence = topic.finding.evidence.value();
  const diff::CanonicalRun& run = *topic.result.new_run;
  FindingText text{"there is a cycle: " + path_text(evidence.path, topic.names())};
  for (std::size_t at = 0; at < evidence.path.size(); ++at) {
    const std::string edge = path_text(evidence.path[at], topic.names());
    const bool is_new = set_has(cycle.new_links, at);
    text.details.push_back(
        fmt::format("{}, added by {}{}{}", edge, cite(evidence.path[at].step, run),
                    source_of(evidence.path[at]), is_new ? "  (not in old)" : ""));
    if (is_new) text.related.push_back(edge);
  }
  text.details.push_back("closed by " + cite(evidence.blame.value().broken.step, run));
  return text;
}

FindingText text_of(const check::OrderingChange& change, Topic topic) {
  FindingText text{ordering_sentence(topic), evidence_lines(topic)};
  add_known_reason(topic, text);
  if (change.is_behind_accepted) {
    text.details.emplace_back(
        topic.finding.evidence
            ? "an accepted loss lies between them, but this one has a path of its own"
            : "it may only follow from an accepted loss, but the old side lacks the steps to tell");
  }
  if (change.implied > 0) {
    text.details.push_back(
        fmt::format("{} {} with it", count_of(change.implied, "more distant ordering"),
                    topic.finding.check == check::Check::ordering_added ? "added" : "lost"));
  }
  return text;
}

FindingText text_of(const check::InstanceOrderingLost& loss, Topic topic) {
  FindingText text{.details = evidence_lines(topic),
                   .related = graph::texts(loss.instances, topic.names())};
  const NameTable& names = topic.names();
  const auto list = [&](const std::vector<NameId>& instances) {
    return list_of(graph::texts(instances, names), kInstancesListed);
  };
  if (loss.pairs == std::uint64_t{loss.waiters.size()} * loss.awaited.size()) {
    text.message = fmt::format("{} no longer wait{} for {}", list(loss.waiters),
                               loss.waiters.size() == 1 ? "s" : "", list(loss.awaited));
  } else {
    text.message = fmt::format("{} no longer waits for {}, and so for {} of their instances",
                               names[loss.example.from], names[loss.example.to],
                               count_of(loss.pairs - 1, "more pair"));
  }
  text.message += "; other instances are still ordered";
  add_known_reason(topic, text);
  return text;
}

FindingText text_of(const check::DeclaredOrderingLost& loss, Topic topic) {
  FindingText text{fmt::format("{} no longer waits for {}, which matters once {} is switched on",
                               topic.from(), topic.to(), topic.names()[loss.switched_off]),
                   evidence_lines(topic)};
  add_known_reason(topic, text);
  return text;
}

}  // namespace tfgd::report
