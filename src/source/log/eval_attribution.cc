#include "source/log/eval_attribution.h"

#include <span>
#include <utility>

#include "base/lists.h"
#include "base/sorted.h"

namespace tfgd::source {

void SequenceBook::add(NameId vertex, std::span<const NameId> actions) {
  std::vector<NameId>& sequence = sequences_[vertex];
  sequence.insert(sequence.end(), actions.begin(), actions.end());
}

model::Evals SequenceBook::finish(model::EvalSource source) && {
  for (const NameId vertex : doubted_) {
    const auto sequence = sequences_.extract(vertex);
    if (!sequence) continue;
    for (const NameId action : sequence.mapped()) add_unattributed(action);
  }
  // Made in order, the tree lies in memory as it will be read.
  model::Evals evals{.source = source, .unattributed = std::move(unattributed_)};
  for (const NameId vertex : as_set(keys_in(sequences_))) {
    evals.sequences.emplace_hint(evals.sequences.end(), vertex, std::move(sequences_[vertex]));
  }
  return evals;
}

std::size_t EvalAttribution::pool_of(Module module) {
  if (!module) return kAnyModule;
  const std::size_t pool = modules_.intern(*module) + 1;
  if (pool == pools_.size()) pools_.emplace_back();
  return pool;
}

std::size_t EvalAttribution::doubts_of(std::size_t pool) const {
  return pools_[pool].doubts + everyone_.doubts;
}

void EvalAttribution::enter(NameId logged, NameId vertex, Module module) {
  if (free_slots_.empty()) {
    free_slots_.push_back(slots_.size());
    slots_.emplace_back();
  }
  const std::size_t slot = free_slots_.back();
  free_slots_.pop_back();

  OpenVertex& open = slots_[slot];
  open.vertex = vertex;
  open.pool = pool_of(module);
  open.doubts_at_entry = doubts_of(open.pool);
  for (Pool* pool : {&pools_[open.pool], &everyone_}) {
    ++pool->size;
    pool->slot_sum += slot;
  }
  open_[logged].slots.push_back(slot);
}

void EvalAttribution::add(Module module, NameId action) {
  if (serial_) {
    since_last_exit_.push_back(action);
    return;
  }
  const std::size_t own_pool = pool_of(module);
  Pool& own = module ? pools_[own_pool] : everyone_;
  Pool& anywhere = pools_[kAnyModule];
  const std::size_t candidates = own.size + (module ? anywhere.size : 0);
  if (candidates == 1) {
    slots_[own.size == 1 ? own.slot_sum : anywhere.slot_sum].actions.push_back(action);
    return;
  }
  book_->add_unattributed(action);
  ++anywhere.doubts;
  ++(candidates == 0 ? everyone_ : own).doubts;
}

bool EvalAttribution::exit(NameId logged) {
  const auto found = open_.find(logged);
  if (found == open_.end()) return false;
  Namesakes& namesakes = found->second;
  if (serial_) {
    std::vector<NameId>& actions = slots_[namesakes.slots[0]].actions;
    actions.insert(actions.end(), since_last_exit_.begin(), since_last_exit_.end());
    since_last_exit_.clear();
  }
  if (++namesakes.exits < namesakes.slots.size()) return true;

  for (const std::size_t slot : namesakes.slots) {
    const OpenVertex& open = slots_[slot];
    close(slot, serial_ ? namesakes.exits == 1 : doubts_of(open.pool) == open.doubts_at_entry);
  }
  open_.erase(found);
  return true;
}

void EvalAttribution::close(std::size_t slot, bool certain) {
  OpenVertex& open = slots_[slot];
  book_->add(open.vertex, open.actions);
  if (!certain) book_->doubt(open.vertex);
  for (Pool* pool : {&pools_[open.pool], &everyone_}) {
    --pool->size;
    pool->slot_sum -= slot;
  }
  open.vertex = kNoName;
  open.actions.clear();
  free_slots_.push_back(slot);
}

std::vector<NameId> EvalAttribution::candidates(Module module) {
  const std::size_t pool = pool_of(module);
  std::vector<NameId> vertices;
  for (const OpenVertex& open : slots_) {
    if (open.vertex != kNoName && (!module || open.pool == pool || open.pool == kAnyModule)) {
      vertices.push_back(open.vertex);
    }
  }
  return as_set(std::move(vertices));
}

void EvalAttribution::finish() {
  for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
    if (slots_[slot].vertex != kNoName) close(slot, false);
  }
  for (const NameId action : since_last_exit_) book_->add_unattributed(action);
}

}  // namespace tfgd::source
