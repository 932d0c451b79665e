#pragma once

// An estate is any number of stacks, judged as one. Each stack is compared by itself, on any
// thread, and what only all of them can decide is left to the end:
//
//     EstateJudge judge(request, Scope::several_stacks);
//     judge.add({old_dns, new_dns});
//     judge.add({old_iam, std::nullopt});
//     const Estate estate = std::move(judge).finish();

#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "comparison/stack_result.h"

namespace tfgd::comparison {

struct Estate {
  std::string old_path;  ///< The operands; empty where there is none.
  std::string new_path;
  bool is_diff = true;              ///< False if logs were examined alone.
  bool is_mock = false;             ///< Some plan had mock providers.
  std::vector<StackResult> stacks;  ///< Sorted by label.
  /// The findings of no one stack: rules that found none to apply in, and files that none reads.
  std::optional<StackResult> overall;
  /// For each rule, `failed` if it failed anywhere, else `passed` if it passed anywhere.
  std::vector<check::RuleOutcome> rules;
  std::vector<check::StaleEntry> stale;  ///< Those that matched nothing in any stack.
  std::size_t passed_over = 0;           ///< Files in folders that are not logs.

  check::Verdict verdict = check::Verdict::unknown;
  check::ExitStatus status = check::ExitStatus::could_not_judge;
  /// Only the shortfalls of the whole; those of a stack are in its result.
  enum class Shortfall : std::uint8_t { none, no_stack_counts, every_rule_skipped };
  Shortfall shortfall = Shortfall::none;
  /// If one was asked for, and every stack could be judged from whole logs.
  std::optional<check::Baseline> new_baseline;

  /// Of all stacks together.
  [[nodiscard]] Tally total() const;
};

/// Is shown each stack of an estate of several as soon as it is judged, one at a time, and may
/// clear it, so that memory follows the largest stack and not their number.
using StackObserver = std::function<void(StackResult&)>;

class EstateJudge {
 public:
  /// The request must outlive it.
  EstateJudge(const Request& request, Scope scope, StackObserver observer = {});

  /// Compares the stack on the calling thread. Several threads may call at once.
  check::Verdict add(const StackPair& pair);
  /// `overall` are findings that concern no one stack.
  Estate finish(std::vector<check::Finding> overall = {}) &&;

 private:
  void tally(StackResult& stack);
  void find_homeless_rules(std::vector<check::Finding>& findings);

  const Request& request_;
  Scope scope_;
  StackObserver observer_;
  std::mutex mutex_;
  Estate estate_;
  bool has_stale_ = false;  ///< Whether any stack has given its stale entries yet.
};

}  // namespace tfgd::comparison
