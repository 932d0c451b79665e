#include "report/wording/finding_text.h"

#include <fmt/core.h>

#include <variant>

#include "report/wording/estate_text.h"
#include "report/wording/payload_text.h"
#include "report/wording/reason_text.h"

namespace tfgd::report {

FindingText describe(const check::Finding& finding, const check::Result& result) {
  FindingText text = std::visit(
      [&](const auto& payload) {
        return text_of(payload, {finding, result});
      },
      finding.payload);
  const bool is_fault =
      finding.check == check::Check::cycle || finding.check == check::Check::failure;
  if (is_fault && result.reported_error && !result.reported_error->summary.empty()) {
    text.details.insert(text.details.begin(), "the error: " + describe(*result.reported_error));
  }
  if (finding.is_in_both) text.message.insert(0, "in both runs, ");
  return text;
}

FindingText describe(const check::Finding& finding, const explain::Explained& result) {
  FindingText text = describe(finding, static_cast<const check::Result&>(result));
  const auto behind = result.reasons.find(result.position_of(finding));
  if (behind == result.reasons.end()) return text;
  const explain::Reasons& reasons = behind->second;
  const check::Side side = reasons.front().side;
  const bool is_fault =
      finding.check == check::Check::cycle || finding.check == check::Check::failure;
  for (const std::string& line : lines_for(reasons, result.run(side))) {
    text.details.push_back(is_fault ? line : fmt::format("{}: {}", name_of(side), line));
  }
  const std::string remedy = is_fault ? remedy_for(reasons, result.run(side)) : "";
  if (!remedy.empty()) text.details.push_back("remedy: " + remedy);
  return text;
}

std::string rule_place(const check::Finding& finding) {
  const auto* rule = finding.as<check::RuleBreach>();
  return rule == nullptr ? "" : fmt::format("{}:{}", rule->file, rule->line);
}

}  // namespace tfgd::report
