#pragma once

// The reports on an estate, in one format or several:
//
//     Report report({options});
//     Estate estate = compare_estates(old, now, choice, request, report.observer());
//     const std::string text = report.write(estate)[0];

#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "comparison/estate.h"
#include "report/formats.h"

namespace tfgd::report {

class Report {
 public:
  /// The options differ only in their format and colour.
  explicit Report(std::span<const ReportOptions> each);

  [[nodiscard]] comparison::StackObserver observer();

  /// In the order of the options. Throws if those ask for a picture or a step of several stacks.
  std::vector<std::string> write(comparison::Estate& estate);

 private:
  void take(comparison::StackResult& stack, bool is_only);

  ReportOptions options_;
  std::vector<std::unique_ptr<Writer>> writers_;
  std::set<std::size_t> taken_;  ///< The ids of stacks.
};

}  // namespace tfgd::report
