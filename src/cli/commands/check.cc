#include <vector>

#include "base/error.h"
#include "cli/commands/shared.h"
#include "comparison/comparison.h"

namespace tfgd::cli {

Outcome run_check(const Settings& settings) {
  const comparison::Request request = request_of(settings);
  const std::vector<comparison::Operand> operands = operands_of(settings);
  if (!settings.rule_files.empty() && request.rules.rules.empty())
    throw Error("the rule files hold no rules to check");
  report::Report report = report_of(settings);
  return deliver(comparison::examine_estate(operands[0], {settings.stacks, settings.scenarios},
                                            request, report.observer()),
                 report, settings);
}

}  // namespace tfgd::cli
