#pragma once

// Which findings of one result a baseline accepts.

#include <set>
#include <vector>

#include "check/accept/baseline.h"
#include "check/result.h"

namespace tfgd::check {

/// The entry that accepts this finding and no other.
Baseline::Entry entry_for(const Finding& finding, const Result& result);

class BaselineMatcher {
 public:
  BaselineMatcher(const Baseline& baseline, const Result& result)
      : baseline_(baseline), result_(result) {}

  /// Where only some of a finding's instances are accepted, it keeps the others.
  bool accepts(Finding& finding);
  /// Adds the entries that have matched no finding.
  void note_stale(std::vector<StaleEntry>& stale) const;

 private:
  bool accepts_as(const Baseline::Key& key, Finding& finding);

  const Baseline& baseline_;
  const Result& result_;
  std::set<const Baseline::Entry*> used_;
};

}  // namespace tfgd::check
