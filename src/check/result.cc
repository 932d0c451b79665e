#include "check/result.h"

#include <algorithm>

#include "base/lists.h"
#include "base/sorted.h"

namespace tfgd::check {

std::vector<model::PhaseKind> Result::compared() const {
  return as_set(mapped(coverage, &Coverage::phase));
}

std::size_t Result::count(RuleStatus status) const {
  return std::ranges::count(rules, status, &RuleOutcome::status);
}

bool Result::has(Check check) const {
  return std::ranges::count(findings, check, &Finding::check) > 0;
}

}  // namespace tfgd::check
