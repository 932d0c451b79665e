#pragma once

// What the formats for people list: each cause with its findings, in words that outlive the result.

#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "comparison/merging.h"
#include "explain/causes/cause.h"
#include "report/wording/group_text.h"

namespace tfgd::report {

/// A stack that has an item.
struct Sighting {
  std::string stack;
  std::string module;  ///< The module call that the item lies within there, or empty.

  friend auto operator<=>(const Sighting&, const Sighting&) = default;
};

/// Its check, severity and phases are those of the cause's gravest findings.
struct Item : comparison::Occasions {
  check::Check check = check::Check::failure;
  check::Severity severity = check::Severity::error;
  bool fails = false;  ///< Under the --fail-on in force.
  GroupText text;
  std::string identity;  ///< The same from run to run, and unique in its result.
  explain::Likeness likeness;
  std::optional<model::Place> place;
  /// The line to annotate: a broken rule's own, or else one in the repository.
  std::optional<model::Place> anchor;
  std::string rule_file;  ///< Where a broken rule is written.
  LineNumber rule_line = 0;
  std::size_t left_out = 0;  ///< How many more of its check follow it, and were not made items.

  std::vector<Sighting> sightings;  ///< Empty in the report of one stack.

  /// The details and then the examples.
  [[nodiscard]] std::vector<std::string> lines() const;
  /// "rules.yaml:4", or empty.
  [[nodiscard]] std::string rule_place() const;
  /// "in plan, apply; when planning create", or empty.
  [[nodiscard]] std::string occasion() const;
  /// "2 stacks: app (module.web), db", or empty. Past `most`, only their number.
  [[nodiscard]] std::string stacks(std::size_t most) const;
};

inline constexpr std::size_t kEveryItem = std::numeric_limits<std::size_t>::max();

/// How much of a result is put into words.
struct Extent {
  std::size_t most_alike = kEveryItem;  ///< Of one check, severity and rule.
  Listing listing = Listing::examples;
};

/// An item for each cause, the gravest first.
std::vector<Item> items_of(const comparison::Merged& merged, Extent extent);

/// Makes one of the items that are alike in several stacks, and sorts them.
void merge_stacks(std::vector<Item>& items);

}  // namespace tfgd::report
