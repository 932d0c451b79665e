#include "report/json/cause_json.h"

#include "report/wording/cause_text.h"
#include "report/wording/group_text.h"

namespace tfgd::report {
namespace {

Json json_of_cause(const explain::Cause& cause, const check::Result& result) {
  const NameTable& names = result.names();
  const GroupText text = describe(cause, result);
  Json object{{"kind", name_of(cause.kind)},
              {"origin", name_of(cause.origin)},
              {"findings", 0},
              {"message", text.message}};
  if (!text.cause.empty()) object["reason"] = text.cause;
  if (const std::string remedy = remedy_for(cause, result); !remedy.empty())
    object["remedy"] = remedy;
  if (cause.subject != kNoName) object["subject"] = names[cause.subject];
  if (!cause.module.empty()) object["subject"] = cause.module;
  if (!cause.dropped.empty()) object["dropped"] = json_of(cause.dropped, names);
  if (!cause.gained.empty()) object["gained"] = json_of(cause.gained, names);
  if (const model::Place* place = place_of(cause, result)) object["place"] = json_of(*place);
  return object;
}

}  // namespace

std::size_t CauseJson::index_of(const check::Finding& finding, const check::Result& result) {
  const Known& known = causes_of(result);
  const std::size_t at =
      known.by_finding[static_cast<std::size_t>(&finding - result.findings.data())];
  const auto [index, is_new] = indices_.try_emplace(known.identities[at], list_.size());
  if (is_new) list_.push_back(json_of_cause(known.causes[at], result));
  Json& count = list_[index->second]["findings"];
  count = count.get<std::size_t>() + 1;
  return index->second;
}

const CauseJson::Known& CauseJson::causes_of(const check::Result& result) {
  const auto [entry, is_new] = results_.try_emplace(&result);
  Known& known = entry->second;
  if (!is_new) return known;
  known.causes = explain::find_causes(result);
  known.by_finding.resize(result.findings.size());
  for (const explain::Cause& cause : known.causes) {
    for (const std::size_t finding : cause.findings)
      known.by_finding[finding] = known.identities.size();
    known.identities.push_back(identity_of(cause, result));
  }
  return known;
}

}  // namespace tfgd::report
