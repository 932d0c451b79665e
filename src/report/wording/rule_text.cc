// The ways in which a rule is broken.

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "base/text.h"
#include "graph/sorting.h"
#include "report/wording/graph_text.h"
#include "report/wording/payload_text.h"
#include "report/wording/phrases.h"

namespace tfgd::report {
namespace {

namespace breach = check::breach;

constexpr std::size_t kAwaitedListed = 6;

std::string hint(std::string_view lead, std::string_view nearest) {
  return nearest.empty() ? "" : fmt::format("; {} {}", lead, nearest);
}

std::string with(const std::vector<std::pair<std::string, std::string>>& captures) {
  std::string text = captures.empty() ? "" : ", with";
  for (const auto& [name, value] : captures) text += fmt::format(" {}={}", printable(name), value);
  return text;
}

struct BreachWriter {
  Topic topic;

  FindingText operator()(const breach::NoVersion& /*unused*/) const {
    return {"it is for some versions only, and the log has no version banner"};
  }

  FindingText operator()(const breach::Unmatched& name) const {
    FindingText text{printable(name.pattern) + " matches nothing" +
                     hint("the nearest name is", name.nearest)};
    if (name.is_lean)
      text.details = {"it may be switched off: a lean snapshot has only the resources that exist"};
    return text;
  }

  FindingText operator()(const breach::Unmatchable& name) const {
    constexpr auto kAdvice = word_list(
        "it has a space, a comma or another character that no name has; give each name a rule",
        R"(a key is literal, as in [0] or ["eu"]; leave it out to mean every instance)",
        "no resource has that note; a destruction is NAME (destroy)",
        "a resource is TYPE.NAME, and **.TYPE.* is each one of a type in any module");
    return {printable(name.pattern) + " can never match, so it forbids nothing",
            {std::string(kAdvice.at(static_cast<std::size_t>(name.flaw)))}};
  }

  FindingText operator()(const breach::NoDeclarations& /*unused*/) const {
    return {"it speaks of declarations, and a lean snapshot has only the resources that exist",
            {"take existing: false from the rule, or take a full snapshot, without --lean"}};
  }

  FindingText operator()(const breach::SwitchedOff& off) const {
    const std::string target = printable(off.pattern) + with(off.captures);
    const std::string cause = "it is declared, but has no instance, as with count = 0";
    const std::string advice =
        "if it may be off, give the rule optional: true; to speak of declarations, existing: false";
    if (topic.finding.from == kNoName) return {target + " is switched off", {cause, advice}};
    return {fmt::format("{} exists, but its target is switched off: {}", topic.from(), target),
            {cause, advice}};
  }

  FindingText operator()(const breach::NoStack& stack) const {
    return {stack.pattern.empty() ? "no stack has all that it names"
                                  : "there is no stack " + printable(stack.pattern)};
  }

  FindingText operator()(const breach::LacksLayer& layer) const {
    return {
        fmt::format("it needs the {} layer, but {}", name_of(layer.layer), explain(layer.lack))};
  }

  FindingText operator()(const breach::NoSuchStep& step) const {
    return {"there is no step " + printable(step.step) + hint("the nearest is", step.nearest)};
  }

  FindingText operator()(const breach::NodeAbsent& node) const {
    return {printable(node.pattern) + " is not in the graph"};
  }

  FindingText operator()(const breach::NodePresent& /*unused*/) const {
    return {fmt::format("{} is in the graph", topic.from())};
  }

  FindingText operator()(const breach::ModulePresent& present) const {
    return {present.module + " is in the graph", {fmt::format("it has {}", topic.from())}};
  }

  FindingText operator()(const breach::HasCycle& /*unused*/) const {
    return {"there is a cycle: " + path()};
  }

  FindingText operator()(const breach::NoPartner& partner) const {
    return {fmt::format("{} has no {} to wait for{}", topic.from(), printable(partner.pattern),
                        with(partner.captures))};
  }

  FindingText operator()(const breach::WrongEdge& edge) const {
    FindingText text{fmt::format("{} {} for {}{}", topic.from(),
                                 edge.is_forbidden ? "waits" : "does not wait", topic.to(),
                                 edge.is_direct ? " directly" : "")};
    if (edge.path == breach::WrongEdge::Path::forward) {
      text.details = {(edge.is_forbidden ? "path: " : "only through: ") + path()};
      return text;
    }
    text.details = {edge.path == breach::WrongEdge::Path::none ? "the reverse does not hold either"
                                                               : "the reverse holds: " + path(),
                    instead(edge.awaited)};
    return text;
  }

  FindingText operator()(const breach::WaitsForNone& none) const {
    return {fmt::format("{} does not wait for any {}{}", topic.from(), printable(none.pattern),
                        none.is_direct ? " directly" : ""),
            {instead(none.awaited)}};
  }

  FindingText operator()(const breach::Race& race) const {
    FindingText text{
        fmt::format("{} does not wait for {}{}", topic.from(), topic.to(),
                    race.others > 0 ? ", or any of " + count_of(race.others, "other") : "")};
    if (race.shared != kNoName)
      text.details.push_back(fmt::format("both use {}", topic.names()[race.shared]));
    text.details.emplace_back(
        "remedy: add depends_on to the resource, or to an output that it uses; on a module call it "
        "would defer the module's data sources");
    return text;
  }

  FindingText operator()(const breach::NoReferences& /*unused*/) const {
    return {
        "sharing needs a plan's references, which a lean snapshot and the apply of a saved plan "
        "lack"};
  }

  FindingText operator()(const breach::UnloggedAction& action) const {
    return {"from 0.14 the log does not record " + action.action};
  }

  FindingText operator()(const breach::UnknownAction& action) const {
    return {"there is no action " + printable(action.action) +
            hint("the nearest is", action.nearest)};
  }

  FindingText operator()(const breach::UncertainEvals& /*unused*/) const {
    return {fmt::format(
        "the log does not tell which actions are those of {}; capture it with -parallelism=1",
        topic.from())};
  }

  FindingText operator()(const breach::WrongEvals& evals) const {
    std::string sequence = "it runs:";
    for (const NameId action : evals.sequence) sequence.append(" ").append(topic.names()[action]);
    return {fmt::format("{} {} {}{}{}", topic.from(), evals.is_forbidden ? "runs" : "does not run",
                        evals.action, evals.after.empty() ? "" : " after ", evals.after),
            {sequence}};
  }

  FindingText operator()(const breach::More& more) const {
    return {fmt::format("it is broken in {} more places", more.count)};
  }

  [[nodiscard]] std::string instead(const std::vector<NameId>& awaited) const {
    return "it waits for " + (awaited.empty()
                                  ? "no action"
                                  : list_of(graph::texts(awaited, topic.names()), kAwaitedListed));
  }

  [[nodiscard]] std::string path() const {
    return path_text(topic.finding.evidence.value().path, topic.names());
  }
};

}  // namespace

FindingText text_of(const check::RuleBreach& rule, Topic topic) {
  constexpr auto kInOld =
      word_list("the rule held on the old log", "the rule did not hold on the old log either",
                "the rule did not apply to the old log");
  FindingText text = std::visit(BreachWriter{topic}, rule.breach);
  text.message = fmt::format("{}: {}", rule.rule, text.message);
  if (!rule.reason.empty()) text.details.insert(text.details.begin(), "reason: " + rule.reason);
  if (rule.in_old) text.details.emplace_back(kInOld.at(static_cast<std::size_t>(*rule.in_old)));
  return text;
}

}  // namespace tfgd::report
