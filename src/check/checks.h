#pragma once

// Every check, once. Rule files, the reports and the help all read this table.

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "base/enum_names.h"

namespace tfgd::check {

enum class Severity : std::uint8_t { info, warning, error };
constexpr auto words_for(Severity /*unused*/) {
  return word_list("info", "warning", "error");
}

/// In the order in which findings of one severity are reported.
enum class Check : std::uint8_t {
  incomplete_log,
  scope_differs,
  stack_missing,
  backend_changed,
  cycle,
  failure,
  ordering_reversed,
  ordering_lost,
  instance_ordering_lost,
  stack_ordering_lost,
  action_changed,
  replacement_lost,
  rule,
  not_compared,
  declared_ordering_lost,
  destroy_unordered,
  planned_not_applied,
  ordering_added,
  read_moved,
  resource_removed,
  resource_added,
  stack_added,
  shadow_mismatch,
  slower,
};

struct CheckInfo {
  Check check;
  std::string_view name;
  Severity severity;  ///< Its usual one. A single finding may be milder.
  std::string_view help;
  bool is_acceptable = true;  ///< By `checks`, `allow` or a baseline.
};

inline constexpr auto kChecks = std::to_array<CheckInfo>({
    {Check::incomplete_log, "incomplete-log", Severity::error,
     "A log is cut, torn or too quiet to be judged", false},
    {Check::scope_differs, "scope-differs", Severity::error,
     "The runs were limited to different targets"},
    {Check::stack_missing, "stack-missing", Severity::error, "A stack is only on the old side"},
    {Check::backend_changed, "backend-changed", Severity::error,
     "A stack now points at another state"},
    {Check::cycle, "cycle", Severity::error, "A graph has a cycle"},
    {Check::failure, "failure", Severity::error, "A vertex failed, or the run came to a bad end"},
    {Check::ordering_reversed, "ordering-reversed", Severity::error,
     "Two resources now wait for each other the other way round"},
    {Check::ordering_lost, "ordering-lost", Severity::error,
     "A resource no longer waits for another"},
    {Check::instance_ordering_lost, "instance-ordering-lost", Severity::error,
     "An instance no longer waits for another, though their resources are still ordered"},
    {Check::stack_ordering_lost, "stack-ordering-lost", Severity::error,
     "A Terragrunt unit no longer waits for another"},
    {Check::action_changed, "action-changed", Severity::error,
     "The plan does something else to a resource"},
    {Check::replacement_lost, "replacement-lost", Severity::error,
     "replace_triggered_by fires, and the plan does not replace the instance"},
    {Check::rule, "rule", Severity::error, "A rule of a rule file does not hold"},
    {Check::not_compared, "not-compared", Severity::warning,
     "The order of applying or destroying could not be compared"},
    {Check::declared_ordering_lost, "declared-ordering-lost", Severity::warning,
     "A resource that a mock plan leaves switched off has lost an ordering"},
    {Check::destroy_unordered, "destroy-unordered", Severity::warning,
     "A resource may be destroyed before one that refers to it"},
    {Check::planned_not_applied, "planned-not-applied", Severity::warning,
     "A planned change is missing from the apply graph"},
    {Check::ordering_added, "ordering-added", Severity::warning,
     "A resource now waits for another"},
    {Check::read_moved, "read-moved", Severity::warning, "A data source is read at another time"},
    {Check::resource_removed, "resource-removed", Severity::warning,
     "A resource is only in the old run"},
    {Check::resource_added, "resource-added", Severity::warning,
     "A resource is only in the new run"},
    {Check::stack_added, "stack-added", Severity::warning, "A stack is only on the new side"},
    {Check::shadow_mismatch, "shadow-mismatch", Severity::warning,
     "The shadow graph of 0.7 or 0.8 disagrees with the real one"},
    {Check::slower, "slower", Severity::warning, "A step of building a graph became much slower"},
});

constexpr const CheckInfo& info_of(Check check) {
  return kChecks.at(static_cast<std::size_t>(check));
}

constexpr bool is_about_ordering(Check check) {
  return check == Check::ordering_reversed || check == Check::ordering_lost ||
         check == Check::instance_ordering_lost || check == Check::ordering_added;
}

constexpr auto words_for(Check /*unused*/) {
  std::array<std::string_view, kChecks.size()> names;
  std::ranges::transform(kChecks, names.begin(), &CheckInfo::name);
  return names;
}

static_assert(std::ranges::all_of(kChecks,
                                  [](const CheckInfo& row) { return &info_of(row.check) == &row; }),
              "The rows must be in the order of the enum.");

}  // namespace tfgd::check
