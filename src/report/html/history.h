#pragma once

// Both sides of a phase, after every step, as one graph. An edge that step 3 of the old build adds
// and step 9 removes, and that step 4 of the new build adds for good, is stored once:
//
//     a -> b    old: 3, 9    new: 4

#include <array>
#include <cstddef>
#include <map>
#include <vector>

#include "report/html/phase_pair.h"

namespace tfgd::report {

/// By side, the steps at which a thing comes and goes in turn. The finished graph counts as one
/// more step after the last.
using Lifetime = std::array<std::vector<std::size_t>, 2>;

/// By shown name.
struct History {
  struct Entry {
    Lifetime lifetime;
    NameId action = kNoName;
    NameId resource = kNoName;
    std::array<NameId, 2> types{kNoName, kNoName};
  };

  std::map<NameId, Entry> nodes;
  std::map<graph::Edge, Lifetime> edges;
};

/// A side without a graph for each step has only its finished graph.
History history_of(const PhasePair& phase);

}  // namespace tfgd::report
