#include "report/wording/place_text.h"

#include <fmt/core.h>

namespace tfgd::report {

std::string place_text(const model::Place& place) {
  const std::string_view download = place.download();
  return download.empty() ? fmt::format("{}:{}", place.file, place.line)
                          : fmt::format("downloaded {}:{}", download, place.line);
}

const model::Place* place_of(NameId name, const check::Result& result) {
  if (name == kNoName) return nullptr;
  const model::Place* place = result.new_run->place_of(name);
  return place != nullptr || result.old_run == nullptr ? place : result.old_run->place_of(name);
}

NameId chief_of(const check::Finding& finding, const check::Result& result) {
  if (finding.as<check::Cycle>() != nullptr) {
    for (const diff::Link& link : finding.evidence.value().path) {
      if (place_of(link.from, result) != nullptr) return link.from;
    }
  }
  return finding.from == kNoName ? finding.subject : finding.from;
}

std::string with_place(NameId name, const diff::CanonicalRun& run) {
  const model::Place* place = run.place_of(name);
  if (place == nullptr) return std::string(run.shared()[name]);
  return fmt::format("{} ({})", run.shared()[name], place_text(*place));
}

std::string with_places(std::string_view message, const check::Finding& finding,
                        const check::Result& result) {
  const model::Place* chief = place_of(chief_of(finding, result), result);
  std::string text = chief == nullptr ? "" : place_text(*chief) + "  ";
  text += message;
  const model::Place* awaited = place_of(finding.to, result);
  if (awaited == nullptr || awaited == chief) return text;
  const bool ends_with_awaited =
      finding.check == check::Check::ordering_lost || finding.check == check::Check::ordering_added;
  if (ends_with_awaited) return fmt::format("{} ({})", text, place_text(*awaited));
  const NameId resource = result.new_run->resource_of(finding.to);
  return fmt::format("{} ({} is at {})", text,
                     result.names()[resource == kNoName ? finding.to : resource],
                     place_text(*awaited));
}

}  // namespace tfgd::report
