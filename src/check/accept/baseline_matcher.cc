#include "check/accept/baseline_matcher.h"

#include <algorithm>

#include <string>
#include <variant>
#include "base/text.h"
#include "check/finding_key.h"
#include "graph/sorting.h"
#include "model/address.h"

namespace tfgd::check {
namespace {

Baseline::Key stored(const FindingKey& key) {
  return {std::string(name_of(key.check)), key.subject, key.change, key.from, key.to};
}

/// Null for a finding that is not about some instances.
template <typename AnyFinding>
auto* instances_of(AnyFinding& finding) {
  if (auto* change = std::get_if<ActionChanged>(&finding.payload)) return &change->instances;
  if (auto* failure = std::get_if<VertexFailure>(&finding.payload)) return &failure->instances;
  if (auto* lost = std::get_if<ReplacementLost>(&finding.payload)) return &lost->instances;
  if (auto* left = std::get_if<PlannedNotApplied>(&finding.payload)) return &left->instances;
  if (auto* cycle = std::get_if<Cycle>(&finding.payload)) return &cycle->members;
  auto* loss = std::get_if<InstanceOrderingLost>(&finding.payload);
  return loss == nullptr ? nullptr : &loss->instances;
}

/// An entry that names no instance of one end accepts its instances against any of that end's.
bool covers_pairs(const Baseline::Entry& entry, const InstanceOrderingLost& loss,
                  const NameTable& names) {
  const auto covers = [&](const std::vector<NameId>& end) {
    const auto is_named = [&](NameId instance) {
      return std::ranges::binary_search(entry.instances, names[instance]);
    };
    return std::ranges::all_of(end, is_named) ||
           std::ranges::count(entry.instances, model::without_keys(names[end[0]]),
                              model::without_keys) == 0;
  };
  return covers(loss.waiters) && covers(loss.awaited);
}

}  // namespace

Baseline::Entry entry_for(const Finding& finding, const Result& result) {
  Baseline::Entry entry{stored(key_of(finding, result.names())),
                        result.is_one_of_many ? result.stack : ""};
  if (const auto* instances = instances_of(finding))
    entry.instances = graph::texts(*instances, result.names());
  return entry;
}

bool BaselineMatcher::accepts(Finding& finding) {
  FindingKey key = key_of(finding, result_.names());
  if (accepts_as(stored(key), finding)) return true;
  // A fault that was accepted as the new run's own stays so once the old run has it too.
  key.change.clear();
  return finding.is_in_both && accepts_as(stored(key), finding);
}

bool BaselineMatcher::accepts_as(const Baseline::Key& key, Finding& finding) {
  const NameTable& names = result_.names();
  std::vector<NameId>* instances = instances_of(finding);
  if (instances != nullptr && instances->empty()) instances = nullptr;
  bool is_accepted = false;
  for (auto entry = baseline_.entries.lower_bound({key});
       entry != baseline_.entries.end() && entry->key == key; ++entry) {
    if (!entry->stack.empty() && entry->stack != result_.stack) continue;
    if (entry->instances.empty()) {
      is_accepted = true;
    } else if (const auto* loss = finding.as<InstanceOrderingLost>()) {
      if (!covers_pairs(*entry, *loss, names)) continue;
      is_accepted = true;
    } else if (instances == nullptr || std::erase_if(*instances, [&](NameId instance) {
                                         return std::ranges::binary_search(entry->instances,
                                                                           names[instance]);
                                       }) == 0) {
      continue;
    }
    used_.insert(&*entry);
  }
  return is_accepted || (instances != nullptr && instances->empty());
}

void BaselineMatcher::note_stale(std::vector<StaleEntry>& stale) const {
  for (const Baseline::Entry& entry : baseline_.entries) {
    if (used_.contains(&entry)) continue;
    StaleEntry& added = stale.emplace_back(StaleEntry{StaleEntry::Kind::baseline, baseline_.file});
    if (!entry.stack.empty()) added.parts.push_back(printable(entry.stack));
    for (const std::string& part : entry.key) {
      if (!part.empty()) added.parts.push_back(printable(part));
    }
  }
}

}  // namespace tfgd::check
