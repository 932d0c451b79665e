#include "report/items.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include <fmt/format.h>
#include <filesystem>
#include "base/sorted.h"
#include "base/text.h"
#include "model/address.h"
#include "report/wording/cause_text.h"
#include "report/wording/finding_text.h"
#include "report/wording/phrases.h"

namespace tfgd::report {
namespace {

std::string module_around(const check::Finding& finding, const NameTable& names) {
  std::optional<std::string_view> common;
  for (const NameId name : {finding.from, finding.to, finding.subject}) {
    if (name == kNoName) continue;
    const std::string_view module = model::parse_address(names[name]).module;
    if (!common || common->starts_with(module)) {
      common = module;
    } else if (!module.starts_with(*common)) {
      const auto fork = std::ranges::mismatch(module, *common).in1 - module.begin();
      const std::size_t call = module.substr(0, fork).rfind(".module.");
      common = module.substr(0, call == std::string_view::npos ? 0 : call + 1);
    }
  }
  return std::string(common.value_or(""));
}

Item item_of(const explain::Cause& cause, const check::Result& result, Listing listing,
             const std::string& directory) {
  const check::Finding& finding = result.findings[cause.findings.front()];
  Item item{.check = finding.check,
            .severity = finding.severity,
            .fails = finding.severity >= result.failing_severity,
            .text = describe(cause, result, listing),
            .identity = identity_of(cause, result),
            .module = module_around(finding, result.names())};
  for (const std::size_t at : cause.findings) {
    if (result.findings[at].severity != item.severity) break;
    item.phases = set_either(item.phases, result.findings[at].phases);
  }
  if (const model::Place* place = place_of(cause, result)) {
    item.place = {(std::filesystem::path(directory) / place->file).lexically_normal(), place->line};
  }
  if (const auto* rule = finding.as<check::RuleBreach>()) {
    item.rule_file = rule->file;
    item.rule_line = rule->line;
  }
  return item;
}

std::string without(std::string_view text, std::string_view part) {
  std::string rest;
  for (; !part.empty() && contains(text, part); text = after(text, part))
    rest += before(text, part);
  return rest.append(text);
}

/// The first of the gravest stands for those with its key.
template <typename KeyOf>
void merge(std::vector<Item>& items, KeyOf key_of) {
  std::ranges::stable_sort(items, {}, [](const Item& item) {
    return std::tuple(-static_cast<int>(item.severity), item.check, item.rule_file, item.rule_line);
  });
  std::vector<Item> merged;
  std::map<decltype(key_of(items[0])), std::size_t> positions;
  for (Item& item : items) {
    const auto [position, is_new] = positions.try_emplace(key_of(item), merged.size());
    if (is_new) {
      merged.push_back(std::move(item));
      continue;
    }
    Item& first = merged[position->second];
    first.left_out = std::max(first.left_out, item.left_out);
    if (item.severity == first.severity) first.phases = set_either(first.phases, item.phases);
    first.scenarios = set_either(first.scenarios, item.scenarios);
    std::ranges::move(item.sightings, std::back_inserter(first.sightings));
  }
  items = std::move(merged);
}

}  // namespace

std::optional<model::Place> Item::anchor() const {
  if (rule_file.empty()) return place;
  return model::Place{std::filesystem::path(rule_file).lexically_normal(),
                      static_cast<std::uint32_t>(rule_line)};
}

std::vector<std::string> Item::lines() const {
  std::vector<std::string> all = text.details;
  all.insert(all.end(), text.examples.begin(), text.examples.end());
  return all;
}

std::string Item::rule_place() const {
  return rule_file.empty() ? "" : fmt::format("{}:{}", rule_file, rule_line);
}

std::string Item::occasion() const {
  std::vector<std::string> names;
  names.reserve(scenarios.size());
  for (const model::Scenario scenario : scenarios) names.emplace_back(name_of(scenario));
  return fmt::format("{}{}{}", phases.empty() ? "" : "in " + list_of(phases),
                     phases.empty() || names.empty() ? "" : "; ",
                     names.empty() ? ""
                                   : (names.size() == 1 ? "scenario " : "scenarios ") +
                                         list_of(names, names.size()));
}

std::string Item::stacks(std::size_t most) const {
  if (sightings.empty()) return "";
  const bool is_in_one_call =
      std::ranges::count(sightings, module, &Sighting::module) == std::ssize(sightings);
  std::set<std::string_view> distinct;
  std::vector<std::string> names;
  for (const Sighting& sighting : sightings) {
    distinct.insert(sighting.stack);
    std::string_view call = sighting.module;
    consume_end(call, ".");
    names.push_back(is_in_one_call ? sighting.stack : fmt::format("{} ({})", sighting.stack, call));
  }
  return fmt::format("{}{}",
                     distinct.size() == 1 ? "stack " : count_of(distinct.size(), "stack") + ": ",
                     list_of(names, most));
}

std::vector<Item> items_of(const check::Result& result, Extent extent,
                           const std::string& directory) {
  std::vector<Item> items;
  std::size_t alike = 0;
  for (const explain::Cause& cause : explain::find_causes(result)) {
    const check::Finding& finding = result.findings[cause.findings.front()];
    const bool is_like_last = !items.empty() && items.back().check == finding.check &&
                              items.back().severity == finding.severity &&
                              items.back().rule_place() == rule_place(finding);
    alike = is_like_last ? alike + 1 : 1;
    if (alike > extent.most_alike) {
      ++items.back().left_out;
    } else {
      items.push_back(
          item_of(cause, result, extent.listing,
                  directory.empty() ? result.new_run->run().stack_name.directory : directory));
    }
  }
  return items;
}

void merge_scenarios(std::vector<Item>& items) {
  merge(items, [](const Item& item) { return std::tuple(item.rule_place(), item.identity); });
}

void merge_stacks(std::vector<Item>& items) {
  merge(items, [](const Item& item) {
    return std::tuple(item.check, item.severity, item.rule_place(), item.module.empty(),
                      without(item.text.message, item.module));
  });
}

}  // namespace tfgd::report
