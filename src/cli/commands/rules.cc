#include <string>
#include <utility>
#include <vector>

#include "check/rules/packs.h"
#include "cli/commands/shared.h"
#include "report/rule_file.h"

namespace tfgd::cli {

Outcome run_rules(const Settings& settings) {
  if (!settings.packs.empty()) return {std::string(check::text_of(settings.packs[0]))};
  const std::vector<comparison::Operand> operands = operands_of(settings);
  const comparison::Operand& operand = operands[0];
  const bool has_several =
      operand.is_folder() || (!settings.run && model::stacks_of(*operand.log()).size() > 1);
  report::RuleFileWriter writer;
  comparison::for_each_stack(operand, {settings.stacks}, [&](const comparison::StackSide& stack) {
    const comparison::Attempt attempt = comparison::one_run_of(stack);
    comparison::Runs runs(settings.raw);
    // A label that another stack has too would hold that to these rules.
    writer.add(runs.add(*attempt.log, *attempt.run, {}),
               has_several && !stack.number ? stack.label() : "");
  });
  return {std::move(writer).finish(operand.path())};
}

}  // namespace tfgd::cli
