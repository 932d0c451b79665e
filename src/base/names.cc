#include "base/names.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <utility>

namespace tfgd::inline base {
namespace {

std::uint32_t hash_of(std::string_view name) {
  return static_cast<std::uint32_t>(XXH3_64bits(name.data(), name.size()));
}

}  // namespace

NameId NameTable::intern(std::string_view name) {
  const std::uint32_t hash = hash_of(name);
  Slot& slot = slots_[slot_for(name, hash)];
  if (slot.id != kNoName) return slot.id;

  const auto id = static_cast<NameId>(names_.size());
  auto* copy = static_cast<char*>(text_->allocate(name.size() + 1, 1));
  names_.emplace_back(copy, name.copy(copy, name.size()));
  slot = {hash, id};
  if (names_.size() * 2 > slots_.size()) grow();
  return id;
}

std::optional<NameId> NameTable::find(std::string_view name) const {
  const NameId id = slots_[slot_for(name, hash_of(name))].id;
  if (id == kNoName) return std::nullopt;
  return id;
}

std::size_t NameTable::slot_for(std::string_view name, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
    const Slot& slot = slots_[at];
    if (slot.id == kNoName || (slot.hash == hash && names_[slot.id] == name)) return at;
  }
}

void NameTable::grow() {
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(slots_.size() * 2))) {
    if (slot.id != kNoName) slots_[slot_for(names_[slot.id], slot.hash)] = slot;
  }
}

}  // namespace tfgd::inline base
