#include "check/accept/declared_entries.h"

#include <algorithm>

#include "base/sorted.h"

namespace tfgd::check {
namespace {

Side holder_of(Check check) {
  return check == Check::ordering_added ? Side::new_run : Side::old_run;
}

const diff::CanonicalPhase& phase_on(Side side, const diff::PhaseDiff& phase) {
  return side == Side::old_run ? *phase.old_phase : *phase.new_phase;
}

}  // namespace

/// Only entries that still tell the two graphs apart.
std::vector<graph::Edge> DeclaredEntries::entries_for(const diff::PhaseDiff& phase,
                                                      Side side) const {
  const diff::Groups& held = phase_on(side, phase).actions();
  const diff::CanonicalPhase& other = phase_on(opposite(side), phase);
  const auto is_shared = [&](NameId name) {
    return held.contains(name) && other.actions().contains(name);
  };
  graph::Search search(other.graph());
  std::vector<graph::Edge> pairs;
  for (const Baseline::Entry& entry : baseline_.entries) {
    const std::optional<Check> check = from_name<Check>(entry.key[0]);
    if (!check || !is_about_ordering(*check) || holder_of(*check) != side) continue;
    const NameId from = result_.names().find(entry.key[3]).value_or(kNoName);
    const NameId to = result_.names().find(entry.key[4]).value_or(kNoName);
    if (!is_shared(from) || !is_shared(to)) continue;
    if (set_has(phase.ordering.actions, from) && set_has(phase.ordering.actions, to)) continue;
    if (search.shortest_path(other.actions().at(from), other.actions().at(to)).empty()) {
      pairs.push_back({from, to});
    }
  }
  return pairs;
}

bool DeclaredEntries::imply(const Finding& finding, const diff::PhaseDiff& phase) {
  const Side side = holder_of(finding.check);
  const diff::CanonicalPhase& holder = phase_on(side, phase);
  const diff::Groups& actions = holder.actions();
  if (!actions.contains(finding.from) || !actions.contains(finding.to)) return false;
  if (!implied_.contains(&holder)) {
    implied_.try_emplace(&holder, holder.graph(), entries_for(phase, side),
                         [&actions](NameId action) { return actions.at(action); });
  }
  return implied_.at(&holder).has({finding.from, finding.to});
}

bool DeclaredEntries::imply(const Finding& finding) {
  if (finding.as<OrderingChange>() == nullptr) return false;
  return std::ranges::all_of(result_.phases, [&](const diff::PhaseDiff& phase) {
    return !set_has(finding.phases, phase.kind()) || imply(finding, phase);
  });
}

}  // namespace tfgd::check
