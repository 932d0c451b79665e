#pragma once

// A judged estate, as the words that the formats lay out. It points at nothing, so a stack's logs
// can be dropped once it has been added.

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "comparison/estate.h"
#include "report/items.h"

namespace tfgd::report {

struct RuleLine {
  std::string name;
  check::RuleStatus status = check::RuleStatus::skipped;
  std::string reason;  ///< Why it was skipped.
};

/// What one side is. A part that is not known, or not the same throughout, is empty.
struct Heading {
  std::string title;  ///< "Terraform 1.9.8"
  std::string command;
  std::string path;
};

struct StackDigest {
  std::string label;
  check::Verdict verdict = check::Verdict::unknown;
  std::string word;      ///< "PASS", or "-" for a stack that does not count.
  std::string outcome;   ///< "1 error", "missing", or what it lacks for a verdict.
  std::string coverage;  ///< What was compared.
  Heading old_side;
  Heading new_side;
  std::vector<Item> items;
  std::vector<RuleLine> rules;
  std::vector<std::string> notes;      ///< With what could not be compared.
  std::vector<std::string> providers;  ///< Those whose versions differ, as a sorted set.
  std::string source;                  ///< The file that holds its log.
  std::size_t allowed = 0;
  std::size_t baselined = 0;

  // Only of a stack that is alone.
  std::vector<std::pair<model::PhaseKind, std::string>> phases;  ///< Their changes, in brief.
  std::vector<std::string> unpaired;                             ///< Phases that one run lacks.

  /// The outcome and the coverage.
  [[nodiscard]] std::string headline() const;
};

struct Digest {
  check::Verdict verdict = check::Verdict::unknown;
  std::string headline;
  Heading old_side;  ///< Empty if logs were examined alone.
  Heading new_side;
  std::vector<StackDigest> stacks;  ///< Those that failed first, then the unknown.
  /// Of several stacks, those of the ones that did not pass, each once with its stacks.
  std::vector<Item> items;
  std::vector<Item> overall;  ///< Those among them that concern no one stack.
  std::vector<RuleLine> rules;
  std::vector<std::string> remarks;
  std::vector<std::string> providers;  ///< Those whose versions differ, as a sorted set.
  std::size_t allowed = 0;
  std::size_t baselined = 0;

  /// The stacks that need a row each: none if there is only one.
  [[nodiscard]] std::span<const StackDigest> rows() const {
    return stacks.size() == 1 ? std::span<const StackDigest>() : stacks;
  }
};

class Digester {
 public:
  /// With `lists_passes`, a stack that passes among others has its items listed too.
  Digester(Extent extent, bool lists_passes) : extent_(extent), lists_passes_(lists_passes) {}

  const StackDigest& add(const comparison::StackResult& stack, bool is_only);
  [[nodiscard]] Digest finish(const comparison::Estate& estate) const;

 private:
  Extent extent_;
  bool lists_passes_;
  std::map<std::size_t, StackDigest> stacks_;  ///< By id.
};

/// The scenario to show where there is room for one: that of the gravest finding, or else the first
/// that differs. Null if none has a graph.
const check::Result* telling_result(const comparison::StackResult& stack);

/// The error for what only one stack has.
[[noreturn]] void refuse_several(const comparison::Estate& estate, std::string_view option);

}  // namespace tfgd::report
