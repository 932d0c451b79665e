#pragma once

// Why a resource is planned differently, read at another time, or on one side only.

#include <map>
#include <set>
#include <string_view>

#include "explain/causes/ordering_causes.h"

namespace tfgd::explain {

class PlanCauses {
 public:
  PlanCauses(const Inputs& inputs, OrderingCauses& orderings);

  [[nodiscard]] Reason of_read(const check::Finding& finding) const {
    return reads_.at(finding.subject);
  }
  [[nodiscard]] Reason of_action(const check::Finding& finding) const;
  Reason of_lone_resource(const check::Finding& finding);

 private:
  /// `side` is the one that reads it late.
  Reason explain_read(NameId data_source, Side side, OrderingCauses& orderings) const;
  void find_readers(Side side);
  /// With their final dots.
  const std::set<std::string_view>& modules_of(Side side);

  const Inputs& inputs_;
  std::map<NameId, Reason> reads_;  ///< By data source, of those that a finding is about.
  std::map<NameId, Side> late_side_;
  /// For a side that reads one of those late: what uses its value, and the data source.
  std::map<Side, std::map<NameId, NameId>> readers_;
  std::map<Side, std::set<std::string_view>> modules_;
};

}  // namespace tfgd::explain
