#include "gate/unit_order.h"

#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "base/text.h"

namespace tfgd::gate {
namespace {

capture::UnitGraph graph_on(Planning& planning,
                            std::optional<repository::Configuration> repository::Stack::*side) {
  std::vector<const repository::Configuration*> units;
  Path root;
  for (const repository::Stack& found : planning.survey().stacks()) {
    if (!(found.*side) || !(found.*side)->is_unit) continue;
    units.push_back(&*(found.*side));
    // The two sides may be two checkouts, and in no repository.
    const Path path = side == &repository::Stack::old_side && !found.old_name.empty()
                          ? found.old_name
                          : found.path;
    root = (units.back()->directory / Path(".").lexically_relative(path)).lexically_normal();
  }
  if (units.empty()) return {};
  return planning.session().order_of(units, root, planning.job().environment);
}

/// All that the unit waits for, by way of those that it `passes`.
std::set<std::string> reached_from(const std::string& unit, const capture::UnitGraph& graph,
                                   const std::function<bool(const std::string&)>& passes) {
  std::set<std::string> reached;
  for (Words open{unit}; !open.empty();) {
    const auto awaited = graph.find(open.back());
    open.pop_back();
    if (awaited == graph.end()) continue;
    for (const std::string& next : awaited->second) {
      if (reached.insert(next).second && passes(next)) open.push_back(next);
    }
  }
  return reached;
}

}  // namespace

std::map<std::string, Words> lost_unit_orderings(Planning& planning) {
  const capture::UnitGraph before = graph_on(planning, &repository::Stack::old_side);
  const capture::UnitGraph after = graph_on(planning, &repository::Stack::new_side);
  std::map<std::string, std::string> renamed;
  for (const repository::Stack& found : planning.survey().stacks()) {
    if (!found.old_name.empty()) renamed[found.old_name] = found.path;
  }
  const auto new_name = [&](const std::string& unit) {
    return renamed.contains(unit) ? renamed.at(unit) : unit;
  };
  const auto is_gone = [&](const std::string& unit) { return !after.contains(new_name(unit)); };

  std::map<std::string, Words> lost;
  for (const auto& [unit, awaited] : before) {
    if (is_gone(unit) || after.at(new_name(unit)) == awaited) continue;
    const std::set<std::string> still =
        reached_from(new_name(unit), after, [](const std::string& /*unused*/) { return true; });
    for (const std::string& other : reached_from(unit, before, is_gone)) {
      if (!is_gone(other) && !still.contains(new_name(other)))
        lost[new_name(unit)].push_back(printable(new_name(other)));
    }
  }
  return lost;
}

}  // namespace tfgd::gate
