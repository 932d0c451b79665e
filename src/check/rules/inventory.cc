#include "check/rules/inventory.h"

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>

#include "base/sorted.h"
#include "model/address.h"

namespace tfgd::check {

Inventory::Inventory(const diff::CanonicalRun& run, const diff::CanonicalRun* other)
    : run_(run), other_(other) {
  for (const diff::CanonicalPhase& phase : run.phases()) take_stock(phase);
  take_stock_of_plan();
  for (std::vector<Entry>* entries : {&resources_, &instances_, &vertices_}) make_set(*entries);
  for (const Entry& entry : vertices_) all_.push_back(entry.vertex);
  make_set(all_);
  std::erase(planned_, kNoName);
  make_set(planned_);
}

void Inventory::add(const diff::VertexNames& names) {
  vertices_.push_back({run_.shared()[names.canonical], names.canonical});
  if (names.resource == kNoName) return;
  resources_.push_back({run_.shared()[names.resource], names.resource});
  const model::Address& address = run_.address(names.canonical);
  if (address.has_keys()) instances_.push_back({address.base, names.canonical});
}

void Inventory::take_stock(const diff::CanonicalPhase& phase) {
  for (const model::Node& node : phase.build().graph.nodes) add(phase.names_of(node.name));
  for (const model::Step& step : phase.build().steps) {
    if (!step.delta) continue;
    for (const model::Node& node : step.delta->added.nodes) add(phase.names_of(node.name));
  }
  if (!phase.phase().walk) return;
  for (const model::Visit& visit : phase.phase().walk->visits) {
    const diff::VertexNames& names = phase.names_of(visit.vertex);
    add(names);
    // Up to 0.11, only its visit shows an unchanged instance.
    if (phase.kind() == model::PhaseKind::plan && names.instance != names.action)
      planned_.push_back(names.instance);
  }
}

void Inventory::take_stock_of_plan() {
  for (const auto& [instance, change] : run_.run().planned) {
    add(run_.names_of(instance));
    if (change.action() != model::PlannedAction::destroy &&
        change.action() != model::PlannedAction::forget) {
      planned_.push_back(run_.names_of(instance).instance);
    }
  }
  for (const auto& [instance, time] : run_.run().reads) {
    add(run_.names_of(instance));
    planned_.push_back(run_.names_of(instance).instance);
  }
  const auto is_destroyed = [&](NameId resource) {
    const auto action = run_.shared().find(model::destruction_of(run_.shared()[resource]));
    return action && std::ranges::any_of(run_.phases(), [&](const diff::CanonicalPhase& phase) {
             return phase.actions().contains(*action);
           });
  };
  for (const auto& [resource, facts] : run_.run().resources) {
    const diff::VertexNames& names = run_.names_of(resource, dialect::Context::all_instances);
    if (names.resource == kNoName) continue;
    add(names);
    if (!has_plan() && facts.existence == model::Existence::exists && !is_destroyed(names.resource))
      planned_.push_back(names.resource);
  }
}

const std::vector<Inventory::Entry>& Inventory::entries_like(const model::Glob& glob) const {
  if (!glob.names_actions()) return vertices_;
  return glob.has_keys() ? instances_ : resources_;
}

std::vector<Inventory::Match> Inventory::find(const model::Glob& glob) const {
  std::vector<Match> found;
  const auto search = [&](const std::vector<Entry>& entries, const model::Glob& pattern) {
    // Where no key can come between its segments, a match starts as the pattern does.
    const std::string_view text = pattern.text();
    const std::string_view start = &entries == &resources_ && pattern.choices().size() == 1
                                       ? text.substr(0, text.find_first_of("*{"))
                                       : "";
    for (auto entry = std::ranges::lower_bound(entries, start, {}, &Entry::name);
         entry != entries.end() && entry->name.starts_with(start); ++entry) {
      if (auto captures = pattern.match(entry->name))
        found.push_back({entry->name, entry->vertex, *std::move(captures)});
    }
  };
  const model::Glob object = glob.names_actions() ? glob.object() : glob;
  search(entries_like(glob), object);
  std::vector<model::Glob> keyless;
  for (const model::Glob& one : object.choices()) {
    const std::string text = model::without_keys(one.text());
    if (glob.names_actions() && glob.has_keys() && !text.empty()) keyless.emplace_back(text);
  }
  if (!keyless.empty()) {
    const bool may_be_unchanged = found.empty() && !has_plan();
    const auto keyed = std::ssize(found);
    search(resources_, model::Glob(std::move(keyless)));
    const auto has_other_keys = [&](const Match& match) {
      return exists(match.vertex) && !may_be_unchanged;
    };
    found.erase(std::remove_if(found.begin() + keyed, found.end(), has_other_keys), found.end());
  }
  return found;
}

std::string_view Inventory::nearest_to(const model::Glob& glob) const {
  std::vector<std::string_view> names;
  for (const Entry& entry : entries_like(glob)) names.push_back(entry.name);
  if (glob.names_actions() && glob.has_keys()) {
    for (const Entry& entry : resources_) names.push_back(entry.name);
  }
  return model::nearest_name(glob.names_actions() ? glob.object().text() : glob.text(), names);
}

bool Inventory::exists(NameId name) const {
  return diff::exists(run_.existence(name),
                      other_ == nullptr ? model::Existence::unknown : other_->existence(name));
}

bool Inventory::is_left_out(NameId name) const {
  const auto& scope = run_.run().scope;
  return scope && !scope->empty() && run_.resource_of(name) != kNoName &&
         run_.existence(name) == model::Existence::unknown;
}

}  // namespace tfgd::check
