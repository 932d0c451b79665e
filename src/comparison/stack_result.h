#pragma once

// One stack, judged. Where it was planned in several scenarios, a phase is compared, and a rule
// applies, if it is or does in any of them.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "comparison/merging.h"
#include "comparison/stack_notes.h"
#include "explain/narrowing.h"

namespace tfgd::comparison {

/// A scenario, or the whole stack, that could not be compared.
struct Obstacle {
  std::optional<model::Scenario> scenario;
  check::LogRole log = check::LogRole::only_log;
  Setback setback;
  bool is_required = true;
};

struct StackPair {
  std::optional<StackSide> old_side;  ///< None for a stack that was added, or is examined alone.
  std::optional<StackSide> new_side;  ///< None for one that is missing.
  bool is_alone = false;              ///< There is no old side to any stack.
  bool is_affected = true;            ///< False if its sides cannot differ, and were not planned.

  // What only those know who planned it.
  std::vector<StackNote> notes;
  std::optional<Obstacle> obstacle;  ///< One that befell the whole stack.
  std::optional<check::BackendChanged> moved_state;
  std::vector<std::string> unawaited;  ///< The units that it waits for on the old side alone.
};

/// What else is being judged, which decides what a rule means in a stack that lacks its names.
enum class Scope : std::uint8_t {
  one_stack,       ///< It fails.
  several_stacks,  ///< It is skipped, and fails if no stack has them.
  some_stacks,     ///< It is skipped: the stacks that were not chosen may have them.
};

/// How much was looked at, and what came of it. Narrowing leaves it as it is.
struct Tally {
  check::Grounds grounds;  ///< A finding that several scenarios have counts once.
  /// For each phase, that of the scenario in which it covers most. Sorted by phase.
  std::vector<check::Coverage> coverage;
  std::size_t compared_resources = 0;
  check::Inspection inspection;  ///< Of the runs that were examined alone.

  /// Adds that of another stack.
  void add(const Tally& other);
};

Tally tally_of(const check::Result& result);

struct StackResult : Tally {
  enum class Standing : std::uint8_t {
    counted,
    missing,     ///< Only the old side has it.
    added,       ///< Only the new side has it.
    empty,       ///< It has no resources, so it does not count.
    unaffected,  ///< Its sides cannot differ.
  };

  std::size_t id = 0;  ///< Unique in its estate.
  std::string label;
  std::string old_label;  ///< Only if it is another.
  std::string source;     ///< The file that holds it; the new one if both sides have it.
  Standing standing = Standing::counted;
  check::Verdict verdict = check::Verdict::unknown;
  std::vector<Obstacle> obstacles;
  std::vector<StackNote> notes;
  std::vector<ScenarioResult> scenarios;  ///< Empty if none was compared, or once it is cleared.
  Merged merged;

  /// Frees the logs, and all that points at them.
  void clear() {
    merged = {};
    scenarios.clear();
  }
};
constexpr auto words_for(StackResult::Standing /*unused*/) {
  return word_list("counted", "missing", "added", "empty", "unaffected");
}

/// Drops what was not asked for. Throws if the step is in no run.
void narrow(StackResult& stack, const explain::Narrowing& narrowing);

/// Takes the sets of orderings apart. Throws if there are too many pairs.
void list_every_pair(StackResult& stack, std::size_t most_explained);

StackResult judge_stack(const StackPair& pair, const Request& request, Scope scope);

/// A result for findings that concern no stack.
StackResult judge_findings(std::vector<check::Finding> findings, const Request& request);

}  // namespace tfgd::comparison
