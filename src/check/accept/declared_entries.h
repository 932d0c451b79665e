#pragma once

// Format 1 baselines were written when orderings spoke of declared resources too. An entry that
// names one matches no finding now, but what it implied then may have become the nearest change:
//
//     app ──▶ listener (count = 0) ──▶ partition        The entry app -> listener must go on
//                                                       covering app -> partition.

#include <map>
#include <vector>

#include "check/accept/baseline.h"
#include "check/accept/implied_pairs.h"
#include "check/result.h"

namespace tfgd::check {

class DeclaredEntries {
 public:
  DeclaredEntries(const Baseline& baseline, const Result& result)
      : baseline_(baseline), result_(result) {}

  /// Whether such entries imply the finding in each of its phases. Searches the graph once for each
  /// of those entries, and again whenever `from` changes.
  bool imply(const Finding& finding);

 private:
  [[nodiscard]] std::vector<graph::Edge> entries_for(const diff::PhaseDiff& phase, Side side) const;
  bool imply(const Finding& finding, const diff::PhaseDiff& phase);

  const Baseline& baseline_;
  const Result& result_;
  /// By graph, for the orderings that only it has.
  std::map<const diff::CanonicalPhase*, ImpliedPairs> implied_;
};

}  // namespace tfgd::check
