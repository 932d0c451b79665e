#include "comparison/request.h"

#include "base/text.h"
#include "check/rules/rule_file.h"
#include "source/load.h"

namespace tfgd::comparison {

void load_rules(std::span<const std::string> files, std::span<const check::Pack> packs,
                check::RuleSet& rules) {
  for (const std::string& file : files) {
    check::read_rule_file(source::load_text(file, check::kLargestRuleFile), printable(file), rules);
  }
  for (const check::Pack pack : packs) check::add_pack(pack, rules);
}

check::Baseline load_baseline(const std::string& file) {
  return check::read_baseline(source::load_text(file, check::kLargestBaseline), printable(file));
}

}  // namespace tfgd::comparison
