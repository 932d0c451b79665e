#pragma once

// All that one run says of one resource: the answer to `why LOG NAME`.

#include <cstddef>
#include <optional>
#include <vector>

#include "diff/build_history.h"
#include "diff/canonical_run.h"
#include "explain/reasons.h"
#include "model/glob.h"

namespace tfgd::explain {

/// The nearest actions on either side of one, in one phase. Those of resources that are only
/// declared are passed through.
struct Neighbours {
  model::PhaseKind phase = model::PhaseKind::plan;
  NameId action = kNoName;
  std::vector<NameId> waits_for;  ///< A sorted set, like the next.
  std::vector<NameId> awaited_by;
  bool is_whole = true;  ///< False if the graph is partial, so that there may be more.
};

struct CycleThrough {
  model::PhaseKind phase = model::PhaseKind::plan;
  std::vector<diff::Link> links;
  Reasons reasons;
};

struct Profile {
  NameId resource = kNoName;                   ///< Or another kind of vertex.
  std::optional<model::ReadTime> read;         ///< Of a data source.
  std::vector<diff::InstanceFacts> instances;  ///< Those that were asked for, by name.
  Reasons for_failure;
  Reasons for_action;
  Reasons for_flag;
  Reasons for_targeting;
  Reasons for_order;                 ///< For the edges that join it to its neighbours directly.
  std::vector<CycleThrough> cycles;  ///< At most one for each phase.
  std::vector<Neighbours> neighbours;
};

/// Each profile searches the run's graphs.
inline constexpr std::size_t kMostProfiles = 100;

/// Of each resource and data source that a glob names, or else of each other vertex, by name.
/// Neighbours are those in `kind`, or else in the plan, apply and destroy graphs. Throws if it
/// names none, or over kMostProfiles.
std::vector<Profile> profiles_of(const diff::CanonicalRun& run, const model::Glob& name,
                                 std::optional<model::PhaseKind> kind);

}  // namespace tfgd::explain
