#include <vector>

#include "cli/commands/shared.h"
#include "comparison/comparison.h"

namespace tfgd::cli {

Outcome run_diff(const Settings& settings) {
  const comparison::Request request = request_of(settings);
  const std::vector<comparison::Operand> operands = operands_of(settings);
  report::Report report = report_of(settings);
  return deliver(
      comparison::compare_estates(operands[0], operands[1], {settings.stacks, settings.scenarios},
                                  request, report.observer()),
      report, settings);
}

}  // namespace tfgd::cli
