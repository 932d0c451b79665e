#pragma once

// What each check knows beyond the names in its finding. Ids are in the runs' shared table, and
// steps are those of the logs, which outlive a result.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "check/coverage.h"
#include "check/rules/breach.h"
#include "graph/ordering.h"
#include "model/log.h"

namespace tfgd::check {

/// Which of a command's logs is meant.
enum class LogRole : std::uint8_t { old_log, new_log, only_log };
constexpr auto words_for(LogRole /*unused*/) {
  return word_list("old log", "new log", "log");
}

struct IncompleteLog {
  enum class Lacks : std::uint8_t { graph, end, start, planned_actions };

  LogRole log = LogRole::only_log;
  Lacks lacks = Lacks::graph;
  model::Gap gap = model::Gap::cut;
  std::vector<NameId> instances;  ///< Whose planned action is lost.
};

struct ScopeDiffers {
  std::vector<model::Limit> old_scope;  ///< Empty for everything.
  std::vector<model::Limit> new_scope;
};

/// The finding's evidence is the cycle, and its blame the edge that closed it.
struct Cycle {
  std::vector<std::size_t> new_links;  ///< Positions in that path, of the edges that old lacks.
  std::vector<NameId> members;         ///< The canonical names on it, as a sorted set.
};

struct VertexFailure {
  std::vector<NameId>
      suspects;        ///< Several if a parallel walk does not tell; none if nothing does.
  std::string action;  ///< The eval node, where the log has them.
  LineNumber line = 0;
  std::vector<NameId> skipped;
  std::vector<NameId> instances;       ///< Those that failed, of a lone suspect that has keys.
  bool may_be_expected = false;        ///< By a test, whose log cannot show it.
  std::vector<NameId> running;         ///< Other resources' instances that an apply was at work on.
  std::map<NameId, LineNumber> lines;  ///< Of the error of each of `instances`.
};

/// A failure that no vertex is to blame for.
struct BadEnd {
  enum class Kind : std::uint8_t {
    crash,
    provider_crash,
    interrupted,
    aborted_build,
    invalid,
    unfinished
  };

  Kind kind = Kind::crash;
  const model::Step* step = nullptr;  ///< In which a build was aborted.
  LineNumber line = 0;
  NameId vertex = kNoName;  ///< In which Terraform crashed.
};

/// A later run in the same log that never got as far as a graph worth comparing.
struct FailedAttempt {
  std::size_t run = 0;  ///< Its index.
};

/// Terraform reported an error of which its log shows nothing.
struct CommandFailed {
  std::string command;
};

/// Of `stack-missing` and `stack-added`.
struct LoneStack {
  std::string label;
  std::size_t resources = 0;  ///< 0 if they are not known.
};

/// The values can be secrets, so only the names are here.
struct BackendChanged {
  std::string old_type;
  std::string new_type;
  std::vector<std::string> settings;  ///< Those that differ, if the type is the same.
};

/// The finding's `from` and `to` are the labels of units.
struct StackOrderingLost {};

/// A cycle that one try of a plan had, and a later one did not.
struct PassingCycle {
  LogRole log = LogRole::only_log;
  std::vector<std::string> path;  ///< From a vertex back to itself.
};

/// A changed configuration file that no stack reads.
struct UnreadFile {
  std::string file;
};

struct DeclaredOrderingLost {
  NameId switched_off = kNoName;  ///< The finding's `from` or `to`.
};

/// Of `ordering-lost`, `ordering-reversed` and `ordering-added`.
struct OrderingChange {
  /// More distant orderings that changed with it; 0 unless it is its phase's only nearest one.
  std::uint64_t implied = 0;
  /// The finding's ends as they were compared, with a deposed object apart from the current one.
  graph::Edge compared;
  bool is_behind_accepted = false;  ///< It would be implied, but the nearer loss does not cover it.
  /// Null unless the finding stands for a set of pairs: then all that `from` waits for differently,
  /// of which `to` is the first by name. See ordering_sets.h.
  graph::Targets targets;
};

struct InstanceOrderingLost {
  std::vector<NameId> waiters;  ///< The instances of the finding's `from`, as a sorted set.
  std::vector<NameId> awaited;  ///< Those of its `to`.
  graph::Edge example;
  std::uint64_t pairs = 0;  ///< That are lost among them.

  /// Those of both lists that have a key, as a sorted set.
  std::vector<NameId> instances;
};

struct ActionChanged {
  std::optional<model::PlannedChange> before;  ///< None if the old plan did not have the instances.
  model::PlannedChange now;
  std::vector<NameId> instances;
};

/// The finding's subject is the resource. The rest is of the first instance.
struct ReplacementLost {
  std::vector<NameId> instances;
  model::PlannedAction planned = model::PlannedAction::no_op;
  NameId trigger = kNoName;
  LineNumber line = 0;  ///< At which the trigger fires.
};

/// The finding's `from` is a destruction. Its `to` is the first of `dependents`.
struct DestroyUnordered {
  std::vector<NameId> dependents;  ///< The destructions that it should wait for, by name.
  LineNumber line = 0;             ///< At which the first one's dependencies are listed.
};

/// The finding's subject is the resource.
struct PlannedNotApplied {
  std::vector<NameId> instances;
  LineNumber line = 0;  ///< At which the first one's change is recorded.
};

struct NotCompared {
  /// None if the runs have no apply or destroy graph in common.
  std::optional<Uncompared> why;
  bool has_other_cause = false;  ///< Another finding says why, so no other capture would help.
};

struct ReadMoved {
  model::ReadTime now = model::ReadTime::before_apply;
};

/// Of `resource-added` and `resource-removed`.
struct LoneResource {
  bool is_declared_in_both = false;  ///< The other run has it, without an instance.
};

struct ShadowMismatch {};

struct Slower {
  const model::Step* old_step = nullptr;
  const model::Step* new_step = nullptr;
  /// Where the old step was too short to be timed, the milliseconds that it stayed under.
  std::optional<std::int64_t> old_bound;
};

using Payload =
    std::variant<IncompleteLog, ScopeDiffers, Cycle, VertexFailure, BadEnd, FailedAttempt,
                 CommandFailed, LoneStack, BackendChanged, StackOrderingLost, PassingCycle,
                 UnreadFile, DeclaredOrderingLost, OrderingChange, InstanceOrderingLost,
                 ActionChanged, ReplacementLost, DestroyUnordered, PlannedNotApplied, RuleBreach,
                 NotCompared, ReadMoved, LoneResource, ShadowMismatch, Slower>;

}  // namespace tfgd::check
