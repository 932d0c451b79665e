#include "check/rules/node_search.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <string>

#include "check/rules/name_flaws.h"
#include "model/address.h"

namespace tfgd::check {

NodeSearch::NodeSearch(const model::Glob& name, const Terms& terms) : name_(name), terms_(terms) {
  if (!is_module_address(name)) return;
  module_ = name.object();
  contents_.emplace(
      fmt::format("{}.**{}", module_->text(), name.note().empty() ? "" : model::kDestroySuffix));
  is_bare_ = name.note().empty() && !terms.inventory.has(*contents_);
}

std::string_view NodeSearch::module_of(NameId vertex) const {
  const std::string_view base = terms_.inventory.run().address(vertex).base;
  const std::vector<std::string_view> segments = model::segments_of(base);
  for (std::size_t at = 0; at + 1 < segments.size() && segments[at] == "module"; at += 2) {
    const std::string_view call = segments[at + 1];
    const std::string_view module = base.substr(0, call.data() + call.size() - base.data());
    if (module_ && module_->match(module)) return module;
  }
  return {};
}

bool NodeSearch::is_known() const {
  if (!is_bare_) return terms_.inventory.has(sought());
  return std::ranges::any_of(terms_.inventory.vertices(),
                             [&](NameId vertex) { return !module_of(vertex).empty(); });
}

bool NodeSearch::may_be_hidden() const {
  const Inventory& inventory = terms_.inventory;
  const bool lacks_keys = name_.names_actions() && name_.has_keys() && !inventory.has_plan();
  return name_.note().empty() &&
         std::ranges::any_of(inventory.find(sought()), [&](const Inventory::Match& match) {
           return lacks_keys || inventory.is_left_out(match.vertex);
         });
}

std::vector<NameId> NodeSearch::names_in(const IndexedGraph& indexed, bool with_plan) const {
  const diff::CanonicalRun& run = terms_.inventory.run();
  std::vector<NameId> names;
  if (is_bare_) {
    for (const model::Node& node : indexed.nodes())
      names.push_back(indexed.phase().names_of(node.name).canonical);
    return names;
  }
  for (const diff::Match& match : terms_.select(sought(), indexed))
    names.push_back(indexed.id_of(match));
  if (!sought().names_actions()) {
    // To forbid a vertex by its name in the log is to forbid it.
    for (const model::Node& node : indexed.nodes()) {
      const NameId name = indexed.phase().names_of(node.name).canonical;
      if (sought().match(run.log().names[node.name]) && terms_.counts(name)) names.push_back(name);
    }
  } else if (with_plan) {
    for (const NameId instance : terms_.inventory.planned_instances()) {
      if (sought().match(run.shared()[instance]))
        names.push_back(sought().has_keys() ? instance : run.resource_of(instance));
    }
  }
  return names;
}

std::vector<Finding> NodeSearch::find(const IndexedGraph& indexed, bool with_plan) const {
  BreachList breaches;
  std::set<std::string> seen;
  for (const NameId name : names_in(indexed, with_plan)) {
    if (!module_) {
      if (seen.emplace(terms_.inventory.run().shared()[name]).second)
        breaches.add(finding_of(breach::NodePresent{}, name));
      continue;
    }
    const std::string_view called = module_of(name);
    const std::string module = name_.has_keys() ? std::string(called) : model::without_keys(called);
    if (!module.empty() && seen.insert(module).second)
      breaches.add(finding_of(
          breach::ModulePresent{name_.note().empty() ? module : model::destruction_of(module)},
          name));
  }
  return std::move(breaches).finish();
}

}  // namespace tfgd::check
