#pragma once

// The ways in which a rule fails, or does not apply. Patterns are as the rule file has them, and
// not yet safe to print.

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "base/line_number.h"
#include "diff/layer.h"

namespace tfgd::check {

enum class RuleStatus : std::uint8_t { passed, failed, skipped };
constexpr auto words_for(RuleStatus /*unused*/) {
  return word_list("passed", "failed", "skipped");
}

namespace breach {

/// The rule is for some versions only, and the log does not give its own.
struct NoVersion {};

struct Unmatched {
  std::string pattern;
  std::string nearest;   ///< Empty if the run has no name of that kind.
  bool is_lean = false;  ///< A lean snapshot would lack the name also if it were only declared.
};

/// No run has such a name, so that to forbid it forbids nothing.
struct Unmatchable {
  enum class Flaw : std::uint8_t { stray_text, key, note, shape };

  std::string pattern;
  Flaw flaw = Flaw::shape;
};

/// The rule speaks of declarations, and a lean snapshot has only the resources that exist.
struct NoDeclarations {};

/// All that `pattern` matches is only declared. The finding's `from`, if any, should wait for it.
struct SwitchedOff {
  std::string pattern;
  std::vector<std::pair<std::string, std::string>> captures;
};

/// No stack matches `pattern` or, if that is empty, has all that the rule names.
struct NoStack {
  std::string pattern;
};

struct LacksLayer {
  diff::Layer layer = diff::Layer::graph;
  diff::Lack lack;
};

struct NoSuchStep {
  std::string step;
  std::string nearest;
};

struct NodeAbsent {
  std::string pattern;
};

/// The finding's `from` is in the graph.
struct NodePresent {};

/// The finding's `from` is one of the module's vertices.
struct ModulePresent {
  std::string module;
};

/// The finding's evidence is the cycle.
struct HasCycle {};

/// Nothing that `pattern` matches has captured what the finding's `from` has.
struct NoPartner {
  std::string pattern;
  std::vector<std::pair<std::string, std::string>> captures;
};

/// The finding's `from` does not wait for its `to`, or does and must not.
struct WrongEdge {
  enum class Path : std::uint8_t { none, forward, backward };

  bool is_forbidden = false;
  bool is_direct = false;
  Path path = Path::none;       ///< Which way the finding's evidence runs.
  std::vector<NameId> awaited;  ///< What `from` waits for instead.
};

/// The finding's `from` waits for no match of `pattern`, and must for one.
struct WaitsForNone {
  std::string pattern;
  bool is_direct = false;
  std::vector<NameId> awaited;  ///< What it waits for instead.
};

/// The finding's `from` does not wait for its `to`, though a resource joins them.
struct Race {
  NameId shared = kNoName;  ///< None where they share only the stack.
  std::size_t others = 0;   ///< That would do as well as `to`.
};
/// A rule with `sharing` needs a plan's references, which the log lacks.
struct NoReferences {};
/// An eval action that this release performs without logging it.
struct UnloggedAction {
  std::string action;
};

struct UnknownAction {
  std::string action;
  std::string nearest;  ///< Empty if the walk has no actions.
};

/// A parallel walk does not tell which actions are those of the finding's `from`.
struct UncertainEvals {};

struct WrongEvals {
  std::string action;
  bool is_forbidden = false;
  std::string after;  ///< The action that a missing one should follow, if any.
  std::vector<NameId> sequence;
};

/// Stands for the breaches past those that are listed.
struct More {
  std::uint64_t count = 0;
};

}  // namespace breach

using Breach =
    std::variant<breach::NoVersion, breach::Unmatched, breach::Unmatchable, breach::NoDeclarations,
                 breach::SwitchedOff, breach::NoStack, breach::LacksLayer, breach::NoSuchStep,
                 breach::NodeAbsent, breach::NodePresent, breach::ModulePresent, breach::HasCycle,
                 breach::NoPartner, breach::WrongEdge, breach::WaitsForNone, breach::Race,
                 breach::NoReferences, breach::UnloggedAction, breach::UnknownAction,
                 breach::UncertainEvals, breach::WrongEvals, breach::More>;

/// The payload of a `rule` finding.
struct RuleBreach {
  Breach breach;
  std::string rule;
  std::string file;  ///< Where the rule is written.
  LineNumber line = 0;
  std::optional<RuleStatus> in_old;  ///< None without an old log.
  std::string reason;
};

enum class SkipReason : std::uint8_t {
  other_release,
  unmatched,
  switched_off,
  no_phase,
  no_phase_with_names,
  no_pair,
  other_stack,
  names_elsewhere
};

struct RuleOutcome {
  std::string name;
  RuleStatus status = RuleStatus::skipped;
  SkipReason reason = SkipReason::no_phase;  ///< Only if it was skipped.
  std::string pattern;                       ///< The one that was unmatched or switched off.
  bool is_built_in = false;

  /// A pack's rule is worth no mention where it does not apply.
  [[nodiscard]] bool is_silent() const { return is_built_in && status == RuleStatus::skipped; }
};

}  // namespace tfgd::check
