#include "report/items.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>

#include "base/lists.h"
#include "base/sorted.h"
#include "model/address.h"
#include "report/wording/finding_text.h"
#include "report/wording/phrases.h"

namespace tfgd::report {
namespace {

Item item_of(const comparison::MergedCause& merged_cause, const comparison::Merged& merged,
             Listing listing) {
  const explain::Cause& cause = *merged_cause.cause;
  const explain::Explained& result = *merged_cause.result;
  const check::Finding& finding = *merged.findings[merged_cause.findings[0]].finding;
  Item item{merged_cause,
            finding.check,
            finding.severity,
            finding.severity >= result.failing_severity,
            describe(merged_cause, merged, listing),
            explain::identity_of(cause, result),
            explain::likeness_of(cause, result)};
  if (const model::Place* place = place_of(cause, result)) item.place = *place;
  if (const model::Place* anchor = anchor_of(cause, result)) item.anchor = *anchor;
  if (const auto* rule = finding.as<check::RuleBreach>()) {
    item.rule_file = rule->file;
    item.rule_line = rule->line;
    item.anchor = model::Place{rule->file, static_cast<std::uint32_t>(rule->line)}.within("");
  }
  return item;
}

}  // namespace

std::vector<std::string> Item::lines() const {
  std::vector<std::string> all = text.details;
  append(all, text.examples);
  return all;
}

std::string Item::rule_place() const {
  return rule_file.empty() ? "" : fmt::format("{}:{}", rule_file, rule_line);
}

std::string Item::occasion() const {
  const std::string names = list_of(mapped<std::string>(scenarios, name_of<model::Scenario>));
  return joined({phases.empty() ? "" : "in " + list_of(phases),
                 names.empty() ? "" : (scenarios.size() == 1 ? "scenario " : "scenarios ") + names},
                "; ");
}

std::string Item::stacks(std::size_t most) const {
  if (sightings.empty()) return "";
  const bool is_in_one_call =
      std::ranges::count(sightings, likeness.module, &Sighting::module) == std::ssize(sightings);
  std::set<std::string_view> distinct;
  std::vector<std::string> names;
  for (const Sighting& sighting : sightings) {
    distinct.insert(sighting.stack);
    const std::string_view call = model::call_of(sighting.module);
    names.push_back(is_in_one_call ? sighting.stack : fmt::format("{} ({})", sighting.stack, call));
  }
  return fmt::format("{}{}",
                     distinct.size() == 1 ? "stack " : count_of(distinct.size(), "stack") + ": ",
                     list_of(names, most));
}

std::vector<Item> items_of(const comparison::Merged& merged, Extent extent) {
  std::vector<Item> items;
  std::size_t alike = 0;
  for (const comparison::MergedCause& cause : merged.causes) {
    const check::Finding& finding = *merged.findings[cause.findings.front()].finding;
    const bool is_like_last = !items.empty() && items.back().check == finding.check &&
                              items.back().severity == finding.severity &&
                              items.back().rule_place() == rule_place(finding);
    alike = is_like_last ? alike + 1 : 1;
    if (alike > extent.most_alike) {
      ++items.back().left_out;
    } else {
      items.push_back(item_of(cause, merged, extent.listing));
    }
  }
  return items;
}

void merge_stacks(std::vector<Item>& items) {
  const auto kind_of = [](const Item& item) {
    return std::tuple(-static_cast<int>(item.severity), item.check, item.rule_file, item.rule_line);
  };
  std::ranges::stable_sort(items, {}, kind_of);
  std::map<std::tuple<decltype(kind_of(items[0])), std::string, std::uint64_t>, std::size_t> known;
  for (Item& item : std::exchange(items, {})) {
    const auto [position, is_new] =
        known.try_emplace({kind_of(item), item.likeness.key, item.text.findings}, items.size());
    if (is_new) {
      items.push_back(std::move(item));
      continue;
    }
    Item& first = items[position->second];
    first.left_out = std::max(first.left_out, item.left_out);
    first.phases = set_either(first.phases, item.phases);
    first.scenarios = set_either(first.scenarios, item.scenarios);
    append(first.sightings, item.sightings);
  }
}

}  // namespace tfgd::report
