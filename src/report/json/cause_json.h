#pragma once

// The `causes` of a JSON report, to which each finding points by its index.

#include <map>
#include <string>
#include <vector>

#include "explain/causes/cause.h"
#include "report/json/json_parts.h"

namespace tfgd::report {

/// Gathers the causes of one stack's findings, which may come from several of its results.
class CauseJson {
 public:
  /// Lists the cause of one of a result's findings, unless it is listed, and returns its index.
  std::size_t index_of(const check::Finding& finding, const check::Result& result);
  Json take() && { return std::move(list_); }

 private:
  struct Known {
    std::vector<explain::Cause> causes;
    std::vector<std::string> identities;
    std::vector<std::size_t> by_finding;
  };

  const Known& causes_of(const check::Result& result);

  std::map<const check::Result*, Known> results_;
  std::map<std::string, std::size_t> indices_;  ///< By identity.
  Json list_ = Json::array();
};

}  // namespace tfgd::report
