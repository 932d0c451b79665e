#pragma once

// Chains of reasons, for findings, their causes and `why` alike. Each link is something that a log
// says, or that its graph shows; what the log leaves open is left open. Those that one run gives
// are found here, and those that take two in causes/. For a replacement that nobody asked for:
//
//     grant    depends_on_unknown   policy       refers to a data source that is read late
//     policy   waits_for_change     vault["b"]   which is read late as this instance changes

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "check/finding.h"
#include "diff/canonical_run.h"
#include "explain/subject.h"

namespace tfgd::explain {

using check::Side;

/// Where a change was made. It is `unknown` unless the logs rule out the others.
enum class Origin : std::uint8_t { unknown, configuration, engine, state };
constexpr auto words_for(Origin /*unused*/) {
  return word_list("unknown", "configuration", "engine", "state");
}

/// Names are shared ones. What a kind does not use is kNoName, or empty.
struct Reason {
  enum class Kind : std::uint8_t {
    unexplained,
    // For a difference between two runs
    references,             ///< The subject gained or lost a reference.
    create_before_destroy,  ///< The subject sets it, and what has it differs.
    late_read,              ///< The subject, a data source, is read at another time.
    step,         ///< The step in `words` adds an edge on one side only; of the subject, if any.
    declaration,  ///< The subject, or all of the module in `words`, is on one side only.
    // For a planned action
    trigger,             ///< `words` is the entry of `replace_triggered_by` that fired.
    forcing_attributes,  ///< `words` are their names.
    unknown_argument,    ///< A data source is read late for want of one.
    held_back,           ///< It is read late with all its arguments known, for no named change.
    waits_for_change,    ///< It is read late since `other` has the change in `words`.
    depends_on_unknown,  ///< `other` has the change in `words`, so its values may be unknown.
    module_depends_on,   ///< It has that dependency from the `depends_on` of the module in `words`.
    // For a failure, in the phase in `words`
    fails,
    skipped,  ///< For want of `other`.
              // For create_before_destroy
    sets_flag,
    inherits_flag,       ///< From `other`, which depends on it by `path`.
    flag_only_in_state,  ///< Its destruction was put off, though the configuration does not ask.
    flag_not_in_state,   ///< `other` waits for its destruction, though the configuration has the
                         ///< flag.
    other_key,           ///< It is destroyed, and `other` created, in no order.
                         // For an edge, from the subject to `other`
    stored_dependency,
    destroyed_last,    ///< The flag turned the edge round.
    module_expansion,  ///< The subject is a module's `(expand)`.
    module_close,      ///< `other` is a module's `(close)`.
    // For -target and -exclude
    targeted,               ///< `words` are the targets that name it, or some of its instances.
    kept_for_target,        ///< `path` leads to it from one.
    destroyed_with_target,  ///< It depends on `other`.
    left_out,               ///< Of the graph of the phase in `words`.
  };

  Kind kind = Kind::unexplained;
  NameId subject = kNoName;
  NameId other = kNoName;
  std::vector<std::string> words;
  std::vector<NameId> path;
  LineNumber line = 0;        ///< 0 in a snapshot, and for what only a graph shows.
  Side side = Side::new_run;  ///< Of two runs, the one that has the fact, edge or declaration.

  // Only of a difference between two runs:
  Origin origin = Origin::unknown;
  std::optional<diff::Link> edge;  ///< That only its side has.
  /// What the subject refers to, or what has its flag, on one side only. Both are sorted sets, of
  /// those that matter to a finding.
  std::vector<NameId> dropped;
  std::vector<NameId> gained;
};
constexpr auto words_for(Reason::Kind /*unused*/) {
  return word_list("unexplained", "references", "create-before-destroy", "late-read", "step",
                   "declaration", "trigger", "forcing-attributes", "unknown-argument", "held-back",
                   "waits-for-change", "depends-on-unknown", "module-depends-on", "fails",
                   "skipped", "sets-flag", "inherits-flag", "flag-only-in-state",
                   "flag-not-in-state", "other-key", "stored-dependency", "destroyed-last",
                   "module-expansion", "module-close", "targeted", "kept-for-target",
                   "destroyed-with-target", "left-out");
}

using Reasons = std::vector<Reason>;

/// Why an instance is replaced, updated or read late. For a resource, why its first such instance
/// is. Each of the few links looks at all that one resource refers to.
Reasons reasons_for_action(const diff::CanonicalRun& run, NameId name);

/// The deferred read that a resource depends on, and why it is deferred; empty if there is none.
Reasons reasons_for_late_input(const diff::CanonicalRun& run, NameId resource);

/// That it fails, or is skipped for another's failure.
Reasons reasons_for_failure(const Subject& subject);

/// That a change of key is not ordered as a replacement would be. Searches the graph.
Reasons reasons_for_other_key(const Subject& subject);

/// Where a resource's create_before_destroy comes from; empty if it has none. Searches the graph.
Reasons reasons_for_flag(const diff::CanonicalRun& run, NameId resource);

/// The resource at the end of that chain. kNoName if there is none, or the log does not tell.
NameId setter_of_flag(const diff::CanonicalRun& run, NameId resource);

/// Whether a run that says nothing of the flag thereby denies it.
bool tells_flag(const diff::CanonicalRun& run, NameId resource);

/// Whether the plan does anything to an instance of the resource.
bool has_pending_change(const diff::CanonicalRun& run, NameId resource);

/// Why a targeted run has it, or lacks it or some instances. Searches the graph.
Reasons reasons_for_targeting(const Subject& subject);

/// What the vertices of modules mean in a cycle, and then the reasons for its edges.
Reasons reasons_for_cycle(const diff::CanonicalPhase& phase, std::span<const diff::Link> links);

/// What the state and create_before_destroy have to do with some edges of an apply or destroy
/// graph. Linear in the graph's stored dependencies.
Reasons reasons_for_edges(const diff::CanonicalPhase& phase, std::span<const diff::Link> links);

}  // namespace tfgd::explain
