#pragma once

// The whole job as one call: pair the stacks, diff, check, accept and judge.
//
//     const std::vector<Operand> operands = open_operands(paths, kDefaultMostUnpacked);
//     const Request request{.rules = load_rules(rule_files)};
//     return compare_estates(operands[0], operands[1], {}, request).status;
//
// Two folders are taken place by place: the two files are read, and their stacks of one label are
// judged and forgotten. Of the rest only labels and resources are kept, and once those have been
// paired their files are read again.

#include "comparison/estate.h"
#include "comparison/operand.h"

namespace tfgd::comparison {

/// Both throw, with a list of the stacks, if none is chosen.
Estate compare_estates(const Operand& old_operand, const Operand& new_operand,
                       const StackChoice& choice, const Request& request,
                       const StackObserver& observer = {});
Estate examine_estate(const Operand& operand, const StackChoice& choice, const Request& request,
                      const StackObserver& observer = {});

}  // namespace tfgd::comparison
