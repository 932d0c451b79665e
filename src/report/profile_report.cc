#include "report/profile_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

#include "base/lists.h"
#include "graph/sorting.h"
#include "report/json/json_parts.h"
#include "report/wording/graph_text.h"
#include "report/wording/phrases.h"
#include "report/wording/place_text.h"
#include "report/wording/reason_text.h"

namespace tfgd::report {
namespace {

constexpr std::size_t kLinesListed = 8;
constexpr std::size_t kNamesOfAProfile = 4;

/// What stands in for the planned actions of a resource that has none.
std::string why_unplanned(const explain::Profile& profile, const diff::CanonicalRun& run) {
  if (run.existence(profile.resource) == model::Existence::declared) {
    return "nothing: it has no instance, as with count = 0";
  }
  if (profile.read) {
    return profile.read == model::ReadTime::before_apply ? "read while planning" : "read at apply";
  }
  if (run.run().plan_is_known) return "nothing";
  const auto has_failed = [](const model::Phase& phase) {
    return !model::is_applying(phase.kind) &&
           (phase.build.rejected || (phase.walk && !phase.walk->failures.empty()));
  };
  return std::ranges::any_of(run.run().phases, has_failed)
             ? "not known, as the run fails before its plan is whole"
             : "not known: that takes a whole plan of 0.12 or later";
}

/// One line for each action, with the instances that have it.
std::vector<std::string> plan_lines(const explain::Profile& profile, const diff::CanonicalRun& run,
                                    const TextWriter& out) {
  std::map<std::string_view, std::vector<const diff::InstanceFacts*>> by_action;
  for (const diff::InstanceFacts& instance : profile.instances) {
    if (instance.change != nullptr) by_action[instance.change->word()].push_back(&instance);
  }
  if (by_action.empty()) return {why_unplanned(profile, run)};
  std::vector<std::string> lines;
  for (const auto& [action, instances] : by_action) {
    std::vector<std::string> names;
    for (const auto* instance : instances) names.emplace_back(run.shared()[instance->name]);
    const bool is_only = instances.size() == 1 && instances[0]->name == profile.resource;
    lines.push_back(fmt::format(
        "{}{}  {}", action, is_only ? "" : " for " + list_of(names, out.limit(kNamesOfAProfile)),
        run.log().place(instances[0]->change->line())));
  }
  return lines;
}

bool is_replaced(const explain::Profile& profile) {
  return std::ranges::any_of(profile.instances, &diff::InstanceFacts::is_replaced);
}

std::vector<std::string> because_lines(const explain::Profile& profile,
                                       const diff::CanonicalRun& run) {
  std::vector<std::string> lines = lines_for(profile.for_action, run);
  const bool is_named = !profile.for_action.empty() &&
                        profile.for_action[0].kind != explain::Reason::Kind::depends_on_unknown;
  if (is_replaced(profile) && !is_named) {
    lines.emplace_back(
        "the log does not say what forces the replacement; the plan's own output does");
  }
  return lines;
}

std::vector<std::string> order_lines(const explain::Profile& profile, const diff::CanonicalRun& run,
                                     const TextWriter& out) {
  std::vector<std::string> lines;
  for (const explain::Neighbours& near : profile.neighbours) {
    const auto list = [&](const std::vector<NameId>& actions) {
      if (actions.empty()) return std::string("nothing");
      return list_of(graph::texts(actions, run.shared()), out.limit(kNamesOfAProfile));
    };
    lines.push_back(fmt::format("in {}{}, {} waits for {}; awaited by {}",
                                near.is_whole ? "" : "what the log has of ", name_of(near.phase),
                                near.action == profile.resource ? "it" : "its destruction",
                                list(near.waits_for), list(near.awaited_by)));
  }
  return lines;
}

/// The gravest trouble first.
std::string remedy_in(const explain::Profile& profile, const diff::CanonicalRun& run) {
  explain::Reasons all;
  for (const explain::CycleThrough& cycle : profile.cycles) append(all, cycle.reasons);
  append(all, profile.for_failure);
  append(all, profile.for_action);
  append(all, profile.for_order);
  const bool swaps_key =
      !profile.for_flag.empty() && profile.for_flag.back().kind == explain::Reason::Kind::other_key;
  if (swaps_key) all.push_back(profile.for_flag.back());
  if (is_replaced(profile)) append(all, profile.for_flag);
  return remedy_for(all, run);
}

void print_profile(TextWriter& out, const explain::Profile& profile,
                   const diff::CanonicalRun& run) {
  const model::Place* place = run.place_of(profile.resource);
  out.gap();
  out.line("{}  {}", out.paint(Ink::bold, run.shared()[profile.resource]),
           place == nullptr ? "" : place_text(*place));
  if (run.address(profile.resource).is_resource_or_data())
    out.block("plan", plan_lines(profile, run, out), kLinesListed);
  out.block("failure", lines_for(profile.for_failure, run), kLinesListed);
  out.block("because", because_lines(profile, run), kLinesListed);
  out.block("flag", lines_for(profile.for_flag, run), kLinesListed);
  out.block("target", lines_for(profile.for_targeting, run), kLinesListed);
  for (const explain::CycleThrough& cycle : profile.cycles) {
    std::vector<std::string> lines = lines_for(cycle.reasons, run);
    lines.insert(lines.begin(), fmt::format("in {}: {}", name_of(cycle.phase),
                                            path_text(cycle.links, run.shared())));
    out.block("cycle", lines, kLinesListed);
  }
  out.block("order", order_lines(profile, run, out), kLinesListed);
  // A cycle has given the reasons for the edges that matter.
  if (profile.cycles.empty()) out.block("edges", lines_for(profile.for_order, run), kLinesListed);
  if (const std::string remedy = remedy_in(profile, run); !remedy.empty()) {
    out.block("remedy", {remedy}, 1);
  }
}

Json json_of(const explain::Profile& profile, const diff::CanonicalRun& run) {
  const NameTable& names = run.shared();
  const model::Place* place = run.place_of(profile.resource);
  Json instances = Json::array();
  for (const diff::InstanceFacts& instance : profile.instances) {
    const model::PlannedChange* change = instance.change;
    instances.push_back({{"name", names[instance.name]},
                         {"action", change == nullptr ? Json() : Json(change->word())},
                         {"line", line_or_null(change == nullptr ? 0 : change->line())}});
  }
  Json cycles = Json::array();
  for (const explain::CycleThrough& cycle : profile.cycles) {
    Json path = Json::array({names[cycle.links.front().from]});
    for (const diff::Link& link : cycle.links) path.push_back(names[link.to]);
    cycles.push_back({{"phase", name_of(cycle.phase)},
                      {"path", std::move(path)},
                      {"reasons", report::json_of(cycle.reasons, run)}});
  }
  Json neighbours = Json::array();
  for (const explain::Neighbours& near : profile.neighbours) {
    neighbours.push_back({{"phase", name_of(near.phase)},
                          {"action", names[near.action]},
                          {"partial", !near.is_whole},
                          {"waits_for", report::json_of(near.waits_for, names)},
                          {"awaited_by", report::json_of(near.awaited_by, names)}});
  }
  const std::string remedy = remedy_in(profile, run);
  return {{"name", names[profile.resource]},
          {"place", place == nullptr ? Json() : report::json_of(*place)},
          {"existence", name_of(run.existence(profile.resource))},
          {"instances", std::move(instances)},
          {"failure_reasons", report::json_of(profile.for_failure, run)},
          {"action_reasons", report::json_of(profile.for_action, run)},
          {"flag_reasons", report::json_of(profile.for_flag, run)},
          {"target_reasons", report::json_of(profile.for_targeting, run)},
          {"edge_reasons", report::json_of(profile.for_order, run)},
          {"cycles", std::move(cycles)},
          {"neighbours", std::move(neighbours)},
          {"remedy", remedy.empty() ? Json() : Json(remedy)}};
}

}  // namespace

std::string profiles_text(const std::vector<explain::Profile>& profiles,
                          const diff::CanonicalRun& run, TextOptions options) {
  TextWriter out(options);
  for (const explain::Profile& profile : profiles) print_profile(out, profile, run);
  return std::move(out).take();
}

std::string profiles_json(const std::vector<explain::Profile>& profiles,
                          const diff::CanonicalRun& run) {
  Json resources = Json::array();
  for (const explain::Profile& profile : profiles) resources.push_back(json_of(profile, run));
  return json_text(
      {{"format", kReportFormat}, {"log", json_of(run)}, {"resources", std::move(resources)}});
}

Json json_of(const explain::Reasons& reasons, const diff::CanonicalRun& run) {
  Json list = Json::array();
  for (const explain::Reason& reason : reasons) {
    list.push_back({{"kind", name_of(reason.kind)},
                    {"subject", run.shared()[reason.subject]},
                    {"other", reason.other == kNoName ? Json() : Json(run.shared()[reason.other])},
                    {"message", sentence_for(reason, run)},
                    {"line", line_or_null(reason.line)}});
  }
  return list;
}

}  // namespace tfgd::report
