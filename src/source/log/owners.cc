#include "source/log/owners.h"

#include <string>

#include "model/address.h"

namespace tfgd::source {
namespace {

std::string key_of(const model::Address& address, bool with_module) {
  std::string key = model::resource_of(address);
  if (!with_module) key = std::string(model::parse_address(key).object);
  return key;
}

}  // namespace

NameId Owners::of(NameId vertex) {
  return look_up(by_address_, vertex, true);
}

NameId Owners::of_unqualified(NameId vertex) {
  return look_up(by_object_, vertex, false);
}

NameId Owners::look_up(Index& index, NameId vertex, bool with_module) {
  if (index.candidates.empty()) {
    for (const model::Node& node : graph_->nodes) {
      const model::Address address = model::parse_address((*names_)[node.name]);
      const NameId key = index.addresses.intern(key_of(address, with_module));
      index.candidates.resize(index.addresses.size());
      Candidates& all = index.candidates[key];
      std::optional<NameId>& unless_destroy =
          address.note.starts_with("expand") ? all.expand : all.other;
      std::optional<NameId>& candidate = address.note == "destroy" ? all.destroy : unless_destroy;
      candidate = candidate ? kNoName : node.name;
    }
  }

  const model::Address address = model::parse_address((*names_)[vertex]);
  const std::optional<NameId> key = index.addresses.find(key_of(address, with_module));
  if (!key) return kNoName;
  const Candidates& all = index.candidates[*key];
  if (all.destroy && !address.note.empty()) return *all.destroy;
  return all.expand.value_or(all.other.value_or(kNoName));
}

}  // namespace tfgd::source
