#include "report/json/json_parts.h"

#include <string>
#include <utility>

#include "check/finding_key.h"
#include "graph/sorting.h"
#include "report/wording/finding_text.h"
#include "report/wording/place_text.h"

namespace tfgd::report {
namespace {

Json text_or_null(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

Json json_of_link(const diff::Link& link, const NameTable& names) {
  return {{"from", names[link.from]},
          {"to", names[link.to]},
          {"step", link.step == nullptr ? Json() : Json(link.step->name)},
          {"line", line_or_null(link.step == nullptr ? 0 : link.step->line)}};
}

Json json_of_evidence(const check::Evidence& evidence, const NameTable& names) {
  Json object{{"phase", name_of(evidence.phase)},
              {"side", name_of(evidence.side)},
              {"path", Json::array()}};
  for (const diff::Link& link : evidence.path) object["path"].push_back(json_of_link(link, names));
  if (!evidence.blame) return object;
  object["break"] = json_of_link(evidence.blame->broken, names);
  object["fate"] = name_of(evidence.blame->fate);
  if (evidence.blame->culprit) object["culprit"] = json_of_link(*evidence.blame->culprit, names);
  return object;
}

}  // namespace

Json line_or_null(LineNumber line) {
  return line == 0 ? Json() : Json(line);
}

Json json_of(const std::vector<NameId>& ids, const NameTable& names) {
  return graph::texts(ids, names);
}

Json json_of(const std::vector<graph::Edge>& edges, const NameTable& names) {
  Json list = Json::array();
  for (const graph::Edge edge : graph::by_name(edges, names))
    list.push_back(Json::array({names[edge.from], names[edge.to]}));
  return list;
}

Json json_of(const std::vector<model::PhaseKind>& phases) {
  Json list = Json::array();
  for (const model::PhaseKind phase : phases) list.push_back(name_of(phase));
  return list;
}

Json json_of(const diff::CanonicalRun& run) {
  Json object{{"product", name_of(run.run().product)},
              {"version", run.run().version},
              {"command", run.run().command},
              {"run", run.index() + 1}};
  for (const auto& [type, version] : run.run().providers) {
    object["providers"].push_back({{"type", type}, {"version", version}});
  }
  if (!run.run().era.empty()) object["era"] = run.run().era;
  if (const std::string label = run.run().stack_name.label(); !label.empty())
    object["stack"] = label;
  return object;
}

Json json_of(const model::Place& place) {
  Json object{{"file", place.file}, {"line", place.line}};
  if (!place.download().empty()) object["downloaded"] = true;
  return object;
}

Json json_of(const check::Finding& finding, const explain::Explained& result) {
  Json object{{"check", name_of(finding.check)},
              {"severity", name_of(finding.severity)},
              {"phases", json_of(finding.phases)}};
  const check::FindingKey key = check::key_of(finding, result.names());
  for (const auto& [field, part] :
       {std::pair("from", &key.from), std::pair("to", &key.to), std::pair("subject", &key.subject),
        std::pair("change", &key.change)}) {
    if (!part->empty()) object[field] = *part;
  }
  if (const auto* place = place_of(chief_of(finding, result), result))
    object["place"] = json_of(*place);
  if (const auto* place = place_of(finding.to, result)) object["to_place"] = json_of(*place);
  const FindingText text = describe(finding, result);
  object["message"] = text.message;
  if (!text.details.empty()) object["details"] = text.details;
  if (!text.related.empty()) object["related"] = text.related;
  if (finding.evidence) object["explanation"] = json_of_evidence(*finding.evidence, result.names());
  if (const auto* rule = finding.as<check::RuleBreach>()) {
    object["file"] = rule->file;
    object["line"] = rule->line;
  }
  return object;
}

Json json_of(const std::vector<check::Coverage>& coverage) {
  Json list = Json::array();
  for (const check::Coverage& phase : coverage) {
    list.push_back({{"phase", name_of(phase.phase)},
                    {"actions", phase.actions},
                    {"orderings", phase.orderings},
                    {"uncompared", phase.uncompared}});
  }
  return list;
}

void add_changes(Json& object, const diff::Changes& changes, const NameTable& names) {
  object["nodes"]["added"] = json_of(changes.added_nodes, names);
  object["nodes"]["removed"] = json_of(changes.removed_nodes, names);
  object["edges"]["added"] = json_of(changes.added_edges, names);
  object["edges"]["removed"] = json_of(changes.removed_edges, names);
}

Json json_of(const diff::OrderingDiff& ordering, const NameTable& names) {
  return {{"lost", json_of(ordering.lost.nearest, names)},
          {"added", json_of(ordering.added.nearest, names)},
          {"implied_lost", ordering.lost.implied},
          {"implied_added", ordering.added.implied},
          {"uncompared", ordering.uncompared}};
}

Json json_of(const diff::EvalDiff& evals, const NameTable& names) {
  Json list = Json::array();
  for (const diff::SequenceDiff& sequence : evals.sequences) {
    Json rows = Json::array();
    for (const auto& [before, after] : sequence.rows) {
      rows.push_back(Json::array({text_or_null(before), text_or_null(after)}));
    }
    list.push_back({{"kind", "sequence"},
                    {"vertices", json_of(sequence.vertices, names)},
                    {"aligned", std::move(rows)}});
  }
  for (const diff::CountDiff& count : evals.counts) {
    list.push_back({{"kind", "count"},
                    {"action", count.action},
                    {"old", count.old_count},
                    {"new", count.new_count}});
  }
  return list;
}

}  // namespace tfgd::report
