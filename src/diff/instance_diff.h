#pragma once

// What is lost among instances, while their resources stay ordered:
//
//     before:  web ──▶ db["eu"]
//     after:   web ──▶ db["us"]        db["eu"] is still there

#include <cstdint>
#include <vector>

#include "diff/canonical_run.h"

namespace tfgd::diff {

/// Two actions that are still ordered, though not all of their instances that were.
struct NarrowedOrdering {
  graph::Edge actions;
  std::vector<NameId> waiters;  ///< The instances in the lost pairs, as sorted sets.
  std::vector<NameId> awaited;
  graph::Edge example;  ///< The first lost pair, by name.
  std::uint64_t pairs = 0;
};

/// Takes the nearest lost pairs of the instances that both graphs have, and never lists a set's.
/// Pairs in different instances of one module call are left out: Terraform orders some of those
/// for no reason, and OpenTofu does not.
std::vector<NarrowedOrdering> find_narrowed_orderings(const CanonicalPhase& old_phase,
                                                      const CanonicalPhase& new_phase);

}  // namespace tfgd::diff
