#include "diff/lean_run.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/sorted.h"
#include "base/text.h"
#include "dialect/spellings.h"
#include "diff/canonical_run.h"
#include "graph/ordering.h"
#include "graph/paths.h"

namespace tfgd::diff {
namespace {

class Slimmer {
 public:
  Slimmer(const model::Log& log, std::size_t index, NameTable& names)
      : names_(names), run_(log, index, names, {}) {}

  model::Run slim() && {
    const model::Run& full = run_.run();
    lean_ = {.product = full.product,
             .version = full.version,
             .era = full.era,
             .command = full.command,
             .stack_name = full.stack_name,
             .scenario = full.scenario,
             .is_mock = full.is_mock,
             .scope = full.scope,
             .plan_is_known = full.plan_is_known,
             .deposed_keys = full.deposed_keys,
             .omits_declared = full.omits_declared,
             .lacks_start = full.lacks_start,
             .ending = full.ending,
             .crashed_on_interrupt = full.crashed_on_interrupt,
             .lost_provider = full.lost_provider};
    for (const auto& [from, to] : full.moves) lean_.moves[as_logged(from)] = as_logged(to);
    for (const auto& [instance, change] : full.planned) lean_.planned[plain(instance)] = change;
    for (const auto& [instance, time] : full.reads) lean_.reads[plain(instance)] = time;
    for (const auto& [instance, reasons] : full.reasons) {
      if (!reasons.trigger) continue;
      lean_.reasons[plain(instance)].trigger = {as_logged(reasons.trigger->reference)};
    }
    // The apply of a saved plan may have no vertex for a resource that does not change.
    for (const auto& [address, facts] : full.resources) {
      if (facts.existence == model::Existence::declared) lean_.omits_declared = true;
      if (facts.existence != model::Existence::exists) continue;
      lean_.resources[plain(address)].existence = facts.existence;
    }
    note_resources_at_work();
    for (const CanonicalPhase& phase : run_.phases()) lean_.phases.push_back(slim(phase));
    return std::move(lean_);
  }

 private:
  /// Lean names, by logged vertex.
  using Kept = std::map<graph::Vertex, NameId>;

  NameId as_logged(NameId logged) {
    return names_.intern(printable(dialect::without_values(run_.log().names[logged])));
  }
  NameId with_logged_note(NameId logged, NameId canonical) {
    const std::string_view text = names_[as_logged(logged)];
    const std::string_view note = text.substr(model::parse_address(text).base.size());
    return names_.intern(std::string(run_.address(canonical).base).append(note));
  }
  [[nodiscard]] NameId plain(NameId logged) const { return run_.names_of(logged).canonical; }

  [[nodiscard]] bool only_prepares(const VertexNames& names) const {
    const model::Role role = run_.address(names.canonical).role;
    return role == model::Role::expand || role == model::Role::close;
  }

  void note_resources_at_work() {
    for (const CanonicalPhase& phase : run_.phases()) {
      if (!model::is_gated(phase.kind())) continue;
      for (const model::Node& node : phase.build().graph.nodes) {
        const VertexNames& names = phase.names_of(node.name);
        if (!only_prepares(names)) at_work_.push_back(names.resource);
      }
    }
    make_set(at_work_);
  }

  /// In the apply of a saved plan, a `(prepare)` vertex is the only sign of an unchanged resource.
  [[nodiscard]] bool is_needed(const VertexNames& names) const {
    return names.resource != kNoName && exists(run_.existence(names.resource)) &&
           !(only_prepares(names) && set_has(at_work_, names.resource));
  }

  /// `on_cycles` is a sorted set.
  Kept keep(const CanonicalPhase& phase, const model::Graph& graph,
            const std::vector<graph::Vertex>& on_cycles) {
    std::map<NameId, graph::Group> by_name;
    std::vector<graph::Vertex> needed = on_cycles;  // Those of a subgraph are not in `graph`.
    for (const model::Node& node : graph.nodes) {
      if (is_needed(phase.names_of(node.name))) needed.push_back(node.name);
    }
    for (const graph::Vertex vertex : as_set(std::move(needed))) {
      const VertexNames& names = phase.names_of(vertex);
      by_name[names.canonical].push_back(vertex);
      if (names.resource == kNoName) continue;
      lean_.resources[names.resource].existence = run_.existence(names.resource);
    }
    Kept kept;
    for (const auto& [name, vertices] : by_name) {
      for (const graph::Vertex vertex : vertices) {
        // To merge two vertices would invent paths, and only its key marks a leftover object.
        const VertexNames& names = phase.names_of(vertex);
        const bool is_plain = vertices.size() == 1 && names.compared == names.action;
        kept[vertex] = is_plain ? name : with_logged_note(vertex, name);
      }
    }
    return kept;
  }

  static model::Graph reduce(const CanonicalPhase& phase, const model::Graph& graph,
                             const Kept& kept) {
    model::Graph lean;
    std::vector<graph::Group> actions;
    for (const auto& [vertex, name] : kept) {
      lean.nodes.push_back({name});
      if (phase.names_of(vertex).action != kNoName) actions.push_back({vertex});
    }
    const graph::NearestPairs pairs = graph::reduce_ordering({phase.graph_of(graph), actions});
    require_all_pairs(pairs);
    for (const auto [from, to] : pairs.nearest) {
      lean.edges.push_back({kept.at(actions[from][0]), kept.at(actions[to][0])});
    }
    lean.normalize();
    return lean;
  }

  model::Build slim_build(const CanonicalPhase& phase) {
    const model::Build& full = phase.build();
    std::vector<graph::Vertex> on_cycles;
    for (const graph::Path& cycle : full.cycles) {
      on_cycles.insert(on_cycles.end(), cycle.begin(), cycle.end());
    }
    const Kept kept = keep(phase, full.graph, as_set(std::move(on_cycles)));

    model::Build lean{.graph = reduce(phase, full.graph, kept),
                      .graph_gap = full.graph_gap,
                      .steps_gap = model::Gap::lean,
                      .rejected = full.rejected};
    if (full.graph_gap == model::Gap::aborted && !full.steps.empty()) {
      lean.steps.push_back({.name = full.steps.back().name});
    }
    for (graph::Path cycle : full.cycles) {
      for (graph::Vertex& vertex : cycle) vertex = kept.at(vertex);
      std::ranges::copy(graph::edges_of(cycle), std::back_inserter(lean.graph.edges));
      lean.cycles.push_back(std::move(cycle));
    }
    lean.graph.normalize();
    return lean;
  }

  static model::Walk slim_walk(const CanonicalPhase& phase, const model::Walk& full) {
    model::Walk lean{.gap = full.gap == model::Gap::none ? model::Gap::lean : full.gap,
                     .evals = {.source = full.evals.source}};
    for (const model::Failure& failure : full.failures) {
      std::vector<NameId> suspects = failure.suspects;
      for (NameId& suspect : suspects) suspect = phase.names_of(suspect).canonical;
      lean.failures.push_back({.suspects = as_set(std::move(suspects)),
                               .action = failure.action,
                               .is_panic = failure.is_panic});
    }
    for (const graph::Vertex vertex : full.skipped) {
      const VertexNames& names = phase.names_of(vertex);
      if (names.action != kNoName) lean.skipped.push_back(names.canonical);
    }
    make_set(lean.skipped);
    return lean;
  }

  model::Phase slim(const CanonicalPhase& phase) {
    const model::Phase& full = phase.phase();
    model::Phase lean{.kind = full.kind, .build = slim_build(phase)};
    if (full.walk) lean.walk = slim_walk(phase, *full.walk);
    if (!full.shadow) return lean;
    lean.shadow = {.walk = {.gap = model::Gap::lean}, .verdict = full.shadow->verdict};
    if (const std::optional<model::Graph>& graph = full.shadow->graph) {
      lean.shadow->graph = reduce(phase, *graph, keep(phase, *graph, {}));
    }
    return lean;
  }

  NameTable& names_;
  CanonicalRun run_;
  model::Run lean_;
  std::vector<NameId> at_work_;  ///< The resources that a gated phase does more than prepare.
};

}  // namespace

model::Run lean_run(const model::Log& log, std::size_t index, NameTable& names) {
  return Slimmer(log, index, names).slim();
}

}  // namespace tfgd::diff
