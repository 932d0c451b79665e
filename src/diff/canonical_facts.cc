// The part of CanonicalRun that files a run's facts under canonical names.

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "diff/canonical_run.h"

namespace tfgd::diff {
namespace {

/// Two logged resources go by one name once a `moved` block has joined them.
void merge(model::ResourceFacts& into, const model::ResourceFacts& facts) {
  const model::Existence existence = std::max(into.existence, facts.existence);
  if (!into.place) into = facts;
  into.existence = existence;
}

}  // namespace

NameId CanonicalRun::resource_of(NameId name) const {
  if (name == kNoName || !address(name).is_resource_or_data()) return kNoName;
  if (address(name).role == model::Role::plain && !address(name).has_keys()) return name;
  return shared_.find(model::resource_of(address(name))).value_or(kNoName);
}

NameId CanonicalRun::action_of(NameId compared) const {
  if (compared == kNoName || address(compared).role != model::Role::destroy_deposed) {
    return compared;
  }
  return shared_.intern(model::destruction_of(address(compared).base));
}

const model::ResourceFacts& CanonicalRun::facts_of(NameId name) const {
  static const model::ResourceFacts nothing;
  const FactsByName& all = facts();
  auto found = all.find(name);
  if (found == all.end()) found = all.find(resource_of(name));
  return found == all.end() ? nothing : found->second.resource;
}

const model::Place* CanonicalRun::place_of(NameId name) const {
  const std::optional<model::Place>& place = facts_of(name).place;
  return place ? &*place : nullptr;
}

const model::Place* CanonicalRun::place_of_call(NameId name) const {
  const FactsByName& all = facts();
  const std::string keyless = model::without_keys(address(name).base);
  for (std::string_view call = keyless; !call.empty();) {
    const auto found = all.find(shared_.find(call).value_or(kNoName));
    const auto* place = found == all.end() ? nullptr : &found->second.resource.place;
    if (place != nullptr && *place && (*place)->download().empty()) return &**place;
    call = model::call_of(model::parse_address(call).module);
  }
  return nullptr;
}

std::span<const InstanceFacts> CanonicalRun::instances_of(NameId name) const {
  const FactsByName& all = facts();
  const auto found = all.find(resource_of(name));
  return found == all.end() ? std::span<const InstanceFacts>() : found->second.instances;
}

const CanonicalRun::FactsByName& CanonicalRun::facts() const {
  if (facts_) return *facts_;
  FactsByName& facts = facts_.emplace();
  for (const auto& [logged, known] : run().resources) {
    const VertexNames names = names_of(logged, Context::all_instances);
    merge(facts[names.resource == kNoName ? names.canonical : names.resource].resource, known);
  }
  for (auto& [name, known] : facts) {
    std::optional<model::Place>& place = known.resource.place;
    if (place && !directory_.empty()) place = place->within(directory_);
  }
  gather_instances(facts);
  // Instances that were split off existed if their resource did.
  for (const auto [resource, heir] : heirs_) {
    if (const auto found = facts.find(resource); found != facts.end()) {
      const Facts& origin = found->second;  // Unlike `found`, it outlasts an insertion.
      merge(facts[heir].resource, origin.resource);
    }
  }
  return facts;
}

void CanonicalRun::gather_instances(FactsByName& facts) const {
  std::map<NameId, InstanceFacts> instances;  // By logged name.
  for (const auto& [logged, change] : run().planned) instances[logged].change = &change;
  for (const auto& [logged, reasons] : run().reasons) instances[logged].reasons = &reasons;
  for (auto& [logged, instance] : instances) {
    const VertexNames names = names_of(logged);
    instance.name = names.canonical;
    if (names.resource != kNoName) facts[names.resource].instances.push_back(instance);
  }
}

}  // namespace tfgd::diff
