#include "report/html/html_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "report/html/document.h"
#include "report/html/phase_pair.h"
#include "report/html/stack_data.h"

namespace tfgd::report {
namespace {

/// A note if no run has the phase that was asked for. Throws if none has the step.
std::vector<std::string> check_narrowing(const check::Result& result,
                                         const explain::Narrowing& narrowing) {
  std::vector<const diff::CanonicalPhase*> all;
  for (const PhasePair& phase : phase_pairs(result))
    std::ranges::remove_copy(phase.sides, std::back_inserter(all), nullptr);
  std::vector<const diff::CanonicalPhase*> asked = all;
  std::erase_if(asked, [&](const auto* phase) { return !narrowing.shows(phase->kind()); });

  const auto has_step = [&](const auto* phase) {
    return phase->find_step(*narrowing.step).has_value() || phase->build().is_lean();
  };
  const auto& searched = asked.empty() ? all : asked;
  if (narrowing.step && std::ranges::none_of(searched, has_step))
    explain::refuse_step(*narrowing.step, searched);
  if (!narrowing.phase || !asked.empty()) return {};
  return {fmt::format("note: no run has {}", name_of(*narrowing.phase))};
}

}  // namespace

std::string html_report(const check::Result& result, const PictureOptions& options) {
  const std::vector<std::string> remarks = check_narrowing(result, options.narrowing);
  Json stack = stack_data(result, result.verdict, options);
  Json report{{"verdict", stack["verdict"]},
              {"headline", stack["headline"]},
              {"remarks", remarks},
              {"depth", options.depth},
              {"table", nullptr}};
  report["stacks"].push_back(std::move(stack));
  return html_document(report);
}

}  // namespace tfgd::report
