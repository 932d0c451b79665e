#include "check/rules/pins.h"

#include <algorithm>
#include <set>
#include <span>
#include <string_view>

#include "base/sorted.h"
#include "base/text.h"
#include "graph/ordering.h"
#include "model/address.h"

namespace tfgd::check {
namespace {

constexpr std::string_view kEverything = "**";

/// `from` and `to`: an action's name, or a module's address and `.**`, perhaps with a note.
using Span = std::pair<std::string, std::string>;

/// The actions of a phase that exist, by position.
class Actions {
 public:
  explicit Actions(const diff::CanonicalPhase& phase) {
    std::map<std::string_view, const graph::Group*> by_name;
    for (const auto& [name, vertices] : phase.actions()) {
      if (diff::exists(phase.run().existence(name)))
        by_name.emplace(phase.run().shared()[name], &vertices);
    }
    for (const auto& [name, vertices] : by_name) {
      names_.push_back(name);
      groups_.push_back(*vertices);
    }
  }

  [[nodiscard]] const std::vector<std::string_view>& names() const { return names_; }
  [[nodiscard]] const std::vector<graph::Group>& groups() const { return groups_; }

  /// The positions of those that one end of a Span names.
  [[nodiscard]] std::vector<graph::Vertex> at(std::string_view end) const {
    const bool is_glob = contains(end, kEverything);
    const std::string_view start = before(end, kEverything);
    std::vector<graph::Vertex> positions;
    for (auto name = std::ranges::lower_bound(names_, start);
         name != names_.end() && name->starts_with(start); ++name) {
      if (is_glob ? name->ends_with(model::kDestroySuffix) == end.ends_with(model::kDestroySuffix)
                  : *name == end)
        positions.push_back(static_cast<graph::Vertex>(name - names_.begin()));
    }
    return positions;
  }

  [[nodiscard]] std::vector<graph::Group> groups_at(
      std::span<const graph::Vertex> positions) const {
    std::vector<graph::Group> groups;
    for (const graph::Vertex position : positions) groups.push_back(groups_[position]);
    return groups;
  }

 private:
  std::vector<std::string_view> names_;  ///< Sorted.
  std::vector<graph::Group> groups_;
};

/// The waits of a whole module, and for one. With the modules' first and last vertices among the
/// actions, they are nearest pairs, and the pairs that they stand for are not.
void find_module_spans(const diff::CanonicalPhase& phase, std::set<Span>& spans) {
  const Actions actions(phase);
  std::vector<graph::Group> groups = actions.groups();
  std::vector<std::string> ends(actions.names().begin(), actions.names().end());
  std::vector<model::Role> roles(groups.size(), model::Role::plain);
  for (const auto& [name, vertices] :
       phase.group_by(&diff::VertexNames::canonical, phase.build().graph)) {
    const model::Address& address = phase.run().address(name);
    if (address.kind != model::ObjectKind::module) continue;
    std::string contents = std::string(address.base) + "." + std::string(kEverything);
    if (actions.at(contents).size() < 2) continue;
    groups.push_back(vertices);
    ends.push_back(std::move(contents));
    roles.push_back(address.role);
  }
  if (groups.size() == actions.groups().size()) return;

  for (const auto [from, to] : graph::reduce_ordering({phase.graph(), groups}).nearest) {
    const bool starts_module = roles[from] == model::Role::expand;
    const bool ends_module = roles[to] == model::Role::close;
    if ((starts_module && (ends_module || roles[to] == model::Role::plain)) ||
        (ends_module && roles[from] == model::Role::plain)) {
      spans.emplace(ends[from], ends[to]);
    }
  }
}

/// The spans of every graph, and their destructions, which the state orders in reverse.
std::set<Span> module_spans(const diff::CanonicalRun& run) {
  std::set<Span> forward;
  for (const diff::CanonicalPhase& phase : run.phases()) {
    const bool has_modules =
        model::is_gated(phase.kind()) || phase.kind() == model::PhaseKind::validate;
    if (has_modules && phase.build().is_whole()) find_module_spans(phase, forward);
  }
  std::set<Span> spans = forward;
  for (const auto& [from, to] : forward) {
    if (!from.ends_with(model::kDestroySuffix) && !to.ends_with(model::kDestroySuffix))
      spans.emplace(model::destruction_of(to), model::destruction_of(from));
  }
  return spans;
}

bool all_wait(const graph::Reachability& reachability, const std::vector<graph::Group>& sources,
              const std::vector<graph::Group>& targets) {
  for (std::size_t first = 0; first < targets.size(); first += graph::kBlockSize) {
    graph::RowPool pool;
    const auto block = graph::block_at(targets, first);
    for (const graph::RowId row : as_set(reachability.rows(sources, block, pool))) {
      if (pool[row].count() < block.size()) return false;
    }
  }
  return true;
}

void pin_phase(const diff::CanonicalPhase& phase, const std::set<Span>& spans, Pins& pins) {
  const Actions actions(phase);
  const graph::Reachability reachability(phase.graph());

  // A second graph has only what the globs say: the actions, and a vertex for each span.
  auto size = static_cast<graph::Vertex>(actions.names().size());
  std::vector<graph::Group> singles;
  singles.reserve(size);
  for (graph::Vertex position = 0; position < size; ++position) singles.push_back({position});
  std::vector<graph::Edge> said;
  for (const Span& span : spans) {
    const std::vector<graph::Vertex> sources = actions.at(span.first);
    const std::vector<graph::Vertex> targets = actions.at(span.second);
    if (sources.size() * targets.size() < kFewestPairsForGlob ||
        !set_both(sources, targets).empty() ||
        !all_wait(reachability, actions.groups_at(sources), actions.groups_at(targets))) {
      continue;
    }
    pins[span].push_back(phase.kind());
    for (const graph::Vertex source : sources) said.push_back({source, size});
    for (const graph::Vertex target : targets) said.push_back({size, target});
    ++size;
  }

  const graph::NearestPairs unsaid = graph::compare_orderings({phase.graph(), actions.groups()},
                                                              {graph::Digraph(size, said), singles})
                                         .lost;
  diff::require_all_pairs(unsaid);
  for (const auto [from, to] : unsaid.nearest)
    pins[Span(actions.names()[from], actions.names()[to])].push_back(phase.kind());
}

}  // namespace

Pins pins_of(const diff::CanonicalRun& run) {
  const std::set<Span> spans = module_spans(run);
  Pins pins;
  for (const diff::CanonicalPhase& phase : run.phases()) {
    if (model::is_gated(phase.kind())) pin_phase(phase, spans, pins);
  }
  for (auto& [ends, phases] : pins) make_set(phases);
  return pins;
}

}  // namespace tfgd::check
