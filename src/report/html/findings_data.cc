#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "explain/causes/cause.h"
#include "report/html/document.h"
#include "report/html/page_data.h"
#include "report/html/phase_pair.h"
#include "report/json/json_parts.h"
#include "report/wording/cause_text.h"
#include "report/wording/finding_text.h"
#include "report/wording/group_text.h"
#include "report/wording/place_text.h"
#include "report/wording/result_text.h"

namespace tfgd::report {
namespace {

std::string place_or_empty(const model::Place* place) {
  return place == nullptr ? "" : place_text(*place);
}

/// The edge on which a finding turns; null if there is none. One step often adds several edges of
/// a cycle, and then the one that the old run lacks is the news.
const diff::Link* blamed_link(const check::Finding& finding) {
  if (!finding.evidence || !finding.evidence->blame) return nullptr;
  const auto* cycle = finding.as<check::Cycle>();
  const diff::Link* blamed = &finding.evidence->blame->broken;
  if (cycle == nullptr || cycle->new_links.empty()) return blamed;
  const std::vector<diff::Link>& path = finding.evidence->path;
  const auto closing = std::ranges::find(cycle->new_links, blamed->step,
                                         [&](std::size_t link) { return path[link].step; });
  return &path[closing == cycle->new_links.end() ? cycle->new_links.front() : *closing];
}

const model::Step* blamed_step(const check::Finding& finding) {
  if (const auto* slower = finding.as<check::Slower>()) return slower->new_step;
  if (const auto* end = finding.as<check::BadEnd>()) return end->step;
  const diff::Link* link = blamed_link(finding);
  if (link == nullptr) return nullptr;
  return finding.evidence->blame->culprit.value_or(*link).step;
}

Json subjects_data(const check::Finding& finding, const NameTable& names) {
  std::vector<NameId> subjects{finding.from, finding.to, finding.subject};
  if (const auto* failure = finding.as<check::VertexFailure>()) subjects = failure->suspects;
  Json texts = Json::array();
  for (const NameId subject : subjects) {
    if (subject != kNoName) texts.push_back(names[subject]);
  }
  return texts;
}

/// Null without a path.
Json evidence_data(const check::Finding& finding, std::span<const PhasePair> phases,
                   const NameTable& names) {
  if (!finding.evidence) return nullptr;
  const check::Evidence& evidence = *finding.evidence;
  const auto side = static_cast<std::size_t>(evidence.side);
  const auto last = std::find_if(phases.rbegin(), phases.rend(), [&](const PhasePair& phase) {
    return phase.kind() == evidence.phase && phase.sides.at(side) != nullptr;
  });
  if (evidence.path.empty() || last == phases.rend()) return nullptr;
  // A run may have two phases of a kind. Where the log has steps, they tell which is meant.
  const Json step = step_place(phases, evidence.path.front().step);

  Json path = Json::array({names[evidence.path.front().from]});
  for (const diff::Link& link : evidence.path) path.push_back(names[link.to]);
  Json blamed;
  if (const diff::Link* link = blamed_link(finding))
    blamed = Json::array({names[link->from], names[link->to]});
  return {{"phase", step.is_null() ? Json(phases.rend() - last - 1) : step["phase"]},
          {"side", side},
          {"path", std::move(path)},
          {"blamed", std::move(blamed)}};
}

Json finding_data(const check::Finding& finding, const explain::Explained& result,
                  std::span<const PhasePair> phases) {
  const NameTable& names = result.names();
  FindingText text = describe(finding, result);
  if (std::string place = rule_place(finding); !place.empty())
    text.details.push_back(std::move(place));
  const bool has_ends = finding.from != kNoName && finding.to != kNoName;
  return {{"check", name_of(finding.check)},
          {"severity", name_of(finding.severity)},
          {"count", finding.count()},
          {"phases", json_of(finding.phases)},
          {"message", std::move(text.message)},
          {"place", place_or_empty(place_of(chief_of(finding, result), result))},
          {"details", std::move(text.details)},
          {"ends", has_ends ? Json::array({names[finding.from], names[finding.to]}) : Json()},
          {"subjects", subjects_data(finding, names)},
          {"evidence", evidence_data(finding, phases, names)},
          {"step", step_place(phases, blamed_step(finding))}};
}

Json cause_data(const explain::Cause& cause, const explain::Explained& result) {
  std::size_t total = 0;
  for (const std::size_t finding : cause.findings) total += result.findings[finding].count();
  return {{"summary", cause.findings.size() > 1 ? describe(cause, result).message : ""},
          {"likeness", explain::likeness_of(cause, result).key},
          {"reason", explain(cause, result)},
          {"remedy", remedy_for(cause, result)},
          {"place", place_or_empty(place_of(cause, result))},
          {"findings", {{"total", total}, {"items", Json::array()}}}};
}

Json warnings_data(const explain::Explained& result) {
  Json warnings = Json::array();
  for (const check::Finding& finding : result.findings) {
    if (finding.check == check::Check::incomplete_log)
      warnings.push_back(describe(finding, result).message);
  }
  for (const check::Note& note : result.notes) {
    if (std::holds_alternative<check::note::Damaged>(note))
      warnings.push_back(describe(note, result));
  }
  return warnings;
}

}  // namespace

Json findings_data(const explain::Explained& result, std::size_t most_bytes) {
  const std::vector<PhasePair> phases = phase_pairs(result);
  const std::vector<explain::Cause>& causes = result.causes;
  Json groups = Json::array();
  Json items = Json::array();
  std::size_t bytes = 0;
  const auto list = [&](std::size_t cause, std::size_t finding) {
    groups[cause]["findings"]["items"].push_back(items.size());
    bytes +=
        size_in_page(items.emplace_back(finding_data(result.findings[finding], result, phases)));
  };
  // Every cause has its first finding listed before any has its second.
  for (std::size_t cause = 0; cause < causes.size() && bytes < most_bytes; ++cause) {
    bytes += size_in_page(groups.emplace_back(cause_data(causes[cause], result)));
    list(cause, causes[cause].findings.front());
  }
  for (std::size_t cause = 0; cause < groups.size(); ++cause) {
    for (const std::size_t finding : std::span(causes[cause].findings).subspan(1)) {
      if (bytes < most_bytes) list(cause, finding);
    }
  }
  std::size_t total = 0;
  for (const check::Finding& finding : result.findings) total += finding.count();
  return {{"findings", {{"total", total}, {"items", std::move(items)}}},
          {"causes", std::move(groups)},
          {"warnings", warnings_data(result)}};
}

}  // namespace tfgd::report
