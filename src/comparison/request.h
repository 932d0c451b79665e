#pragma once

// How logs are to be judged.

#include <optional>
#include <span>
#include <string>

#include "check/accept/baseline.h"
#include "check/examine.h"
#include "check/rules/packs.h"
#include "check/rules/rule.h"
#include "check/verdict.h"

namespace tfgd::comparison {

struct Request {
  bool raw = false;
  bool has_one_configuration = false;  ///< Both sides were planned from the same files.
  std::size_t most_explained = check::kMostExplained;

  check::RuleSet rules;
  std::optional<check::Baseline> baseline;
  bool makes_baseline = false;  ///< Accept all that is found, and record it.
  check::Gate gate;
};

/// Errors name the file.
void load_rules(std::span<const std::string> files, std::span<const check::Pack> packs,
                check::RuleSet& rules);
check::Baseline load_baseline(const std::string& file);

}  // namespace tfgd::comparison
