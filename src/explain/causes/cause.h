#pragma once

// A cause is one change from which findings follow. One `depends_on` between two modules gives a
// finding for every pair of their resources, and has one cause:
//
//     b.1 ──┐                                        ┌──▶ a.1
//           ├──▶ module.b (expand) ╌╌▶ module.a ─────┤           `module.b (expand)` dropped
//     b.2 ──┘                                        └──▶ a.2    its reference to `module.a`

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "check/result.h"

namespace tfgd::explain {

using check::Side;

/// Where a change was made. It is `unknown` unless the logs rule out the others.
enum class Origin : std::uint8_t { unknown, configuration, engine, state };
constexpr auto words_for(Origin /*unused*/) {
  return word_list("unknown", "configuration", "engine", "state");
}

struct Cause {
  enum class Kind : std::uint8_t {
    unexplained,            ///< The finding is all that is known.
    references,             ///< `subject` gained or lost a reference.
    create_before_destroy,  ///< `subject` sets it, and what has it differs.
    late_read,              ///< The data source `subject` is read at another time.
    stored_dependency,      ///< An edge comes from dependencies that the state records.
    step,                   ///< A step adds an edge on one side only; of `subject`, if it has one.
    declaration,            ///< The resource `subject`, or all of `module`, is on one side only.
  };

  Kind kind = Kind::unexplained;
  Origin origin = Origin::unknown;
  NameId subject = kNoName;
  std::string_view module;    ///< Without its final dot.
  Side side = Side::new_run;  ///< Which has the edge, flag or declaration of the first finding.
  /// The edge that only that side has, where the first finding is about an ordering.
  std::optional<diff::Link> edge;
  /// What `subject` refers to, or what has its flag, on one side only. Both are sorted sets, of
  /// those that matter to a finding.
  std::vector<NameId> dropped;
  std::vector<NameId> gained;
  std::vector<std::size_t> findings;  ///< Their positions in the result, so the gravest first.
};
constexpr auto words_for(Cause::Kind /*unused*/) {
  return word_list("unexplained", "references", "create-before-destroy", "late-read",
                   "stored-dependency", "step", "declaration");
}

/// Every finding has one. They are in the order of their first findings. Each resource that waits
/// differently costs a search of the graphs, up to a bound past which findings are `unexplained`.
std::vector<Cause> find_causes(const check::Result& result);

}  // namespace tfgd::explain
