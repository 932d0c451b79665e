#include "report/graph/picture.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>

#include "base/sorted.h"
#include "base/text.h"
#include "diff/ordering_diff.h"
#include "model/address.h"
#include "report/wording/result_text.h"

namespace tfgd::report {
namespace {

/// More would take Graphviz minutes and tell nobody anything.
constexpr std::size_t kMostBoxes = 200;

/// A graph over shared names that is being put together, and then cut down to a picture.
class Sketch {
 public:
  explicit Sketch(const NameTable& names) : names_(names) {}

  /// `side` is the status of whatever the other side turns out to lack.
  void add_graph(const diff::CanonicalPhase& phase, const model::Graph& logged, bool all,
                 Status side) {
    if (all) {
      const model::Graph shown = phase.shown(logged);
      for (const model::Node& node : shown.nodes) merge(boxes_, node.name, side);
      for (const graph::Edge edge : shown.edges) merge(arrows_, edge, side);
      return;
    }
    const diff::Groups actions = phase.group_by(&diff::VertexNames::action, logged);
    for (const auto& [action, vertices] : actions) merge(boxes_, action, side);
    const diff::SharedGroups groups(actions, actions);
    graph::NearestPairs pairs =
        graph::reduce_ordering({phase.graph_of(logged), groups.old_groups}, graph::Listing::sets);
    diff::require_all_pairs(pairs);
    groups.name_ends(pairs);
    for (const graph::Edge pair : pairs.nearest) merge(arrows_, pair, side);
    sets_.emplace_back(std::move(pairs.sets), side);
  }

  /// An ordering that is nearest on one side only may still hold on both.
  void mark_ordering(const diff::OrderingDiff& ordering, const diff::CanonicalRun& run) {
    ordering_ = ordering;
    for (auto& [pair, status] : arrows_) status = status_of(pair, status);
    const auto mark = [&](const graph::NearestPairs& pairs, Status status) {
      for (const auto [from, to] : pairs.nearest)
        arrows_[{run.action_of(from), run.action_of(to)}] = status;
    };
    mark(ordering.lost, Status::removed);
    mark(ordering.added, Status::added);
  }

  /// A cycle is drawn whole, with the vertices in it that are not actions.
  /// Terraform does not reduce such a graph, so only the findings tell which edges are really new.
  void add_cycles(const diff::CanonicalPhase& phase, const diff::Changes& changes,
                  const std::vector<check::Finding>& findings, bool all) {
    std::set<graph::Edge> new_edges;
    for (const check::Finding& finding : findings) {
      const auto* cycle = finding.as<check::Cycle>();
      if (cycle == nullptr) continue;
      for (const std::size_t at : cycle->new_links) {
        const diff::Link& link = finding.evidence->path[at];
        new_edges.insert({link.from, link.to});
      }
    }
    const auto box_of = [&](graph::Vertex vertex) {
      const diff::VertexNames& names = phase.names_of(vertex);
      return all || names.action == kNoName ? names.shown : names.action;
    };
    for (const graph::Path& cycle : phase.build().cycles) {
      for (const graph::Edge edge : graph::edges_of(cycle)) {
        const graph::Edge shown{phase.names_of(edge.from).shown, phase.names_of(edge.to).shown};
        const auto status = [](bool is_added) {
          return is_added ? Status::added : Status::unchanged;
        };
        boxes_.try_emplace(box_of(edge.from), status(set_has(changes.added_nodes, shown.from)));
        arrows_.try_emplace({box_of(edge.from), box_of(edge.to)},
                            status(new_edges.contains(shown)));
        in_cycles_.insert(box_of(edge.from));
      }
    }
  }

  Picture finish(std::string title, const PictureOptions& options) {
    const std::set<NameId> kept = choose(options);
    add_arrows_of_sets(kept);
    if (kept.size() < boxes_.size()) {
      title += fmt::format("; {} of {} shown", kept.size(), boxes_.size());
    }
    Picture picture{std::move(title)};
    for (const NameId name : kept) {
      const model::Address address = model::parse_address(names_[name]);
      picture.boxes.push_back(
          {std::string(names_[name]), std::string(model::call_of(address.module)),
           std::string(names_[name].substr(address.module.size())), boxes_[name]});
    }
    std::ranges::sort(picture.boxes, {},
                      [](const Picture::Box& box) { return std::tie(box.module, box.name); });

    std::map<std::string_view, graph::Vertex> index_of;
    for (const Picture::Box& box : picture.boxes) index_of.emplace(box.name, index_of.size());
    for (const auto& [edge, status] : arrows_) {
      if (!kept.contains(edge.from) || !kept.contains(edge.to)) continue;
      picture.arrows.push_back({{index_of[names_[edge.from]], index_of[names_[edge.to]]}, status});
    }
    std::ranges::sort(picture.arrows, {}, &Picture::Arrow::boxes);
    return picture;
  }

 private:
  template <typename Item>
  static void merge(std::map<Item, Status>& items, Item item, Status side) {
    const auto [entry, is_new] = items.try_emplace(item, side);
    if (!is_new) entry->second = Status::unchanged;
  }

  [[nodiscard]] Status status_of(graph::Edge pair, Status side) const {
    if (ordering_.lost.has(pair)) return Status::removed;
    if (ordering_.added.has(pair)) return Status::added;
    const bool is_compared =
        boxes_.at(pair.from) == Status::unchanged && boxes_.at(pair.to) == Status::unchanged;
    return is_compared ? Status::unchanged : side;
  }

  /// Until the boxes are chosen, one arrow stands for each set.
  void add_arrows_of_sets(const std::set<NameId>& kept) {
    const std::vector<NameId> boxes(kept.begin(), kept.end());
    for (const auto& [sets, side] : sets_) {
      for (const auto& [first, targets] : sets) {
        if (!kept.contains(first.from)) continue;
        for (const NameId target : set_both(*targets, boxes)) {
          arrows_.try_emplace({first.from, target}, status_of({first.from, target}, side));
        }
      }
    }
  }

  [[nodiscard]] std::vector<NameId> centres(const explain::Narrowing& narrowing) const {
    std::vector<NameId> centres;
    if (!narrowing.focus.empty()) {
      for (const auto& [name, status] : boxes_) {
        if (narrowing.shows(names_[name])) centres.push_back(name);
      }
    }
    centres.insert(centres.end(), in_cycles_.begin(), in_cycles_.end());
    for (const auto& [edge, status] : arrows_) {
      if (status != Status::unchanged) centres.insert(centres.end(), {edge.from, edge.to});
    }
    for (const auto& [name, status] : boxes_) {
      if (status != Status::unchanged) centres.push_back(name);
    }
    return centres;
  }

  [[nodiscard]] std::set<NameId> choose(const PictureOptions& options) const {
    const std::size_t most = options.all ? boxes_.size() : kMostBoxes;
    std::vector<NameId> ring = centres(options.narrowing);
    if (options.all || (ring.empty() && options.narrowing.focus.empty())) {
      for (const auto& [name, status] : boxes_) ring.push_back(name);
    }
    std::vector<graph::Edge> both_ways;
    for (const auto& [edge, status] : arrows_)
      both_ways.insert(both_ways.end(), {edge, edge.reversed()});
    const graph::Digraph neighbours(names_.size(), both_ways);

    std::set<NameId> kept;
    for (std::size_t distance = 0; distance <= options.depth && !ring.empty(); ++distance) {
      for (const NameId name : std::exchange(ring, {})) {
        if (kept.size() == most || !kept.insert(name).second) continue;
        std::ranges::copy(neighbours.successors(name), std::back_inserter(ring));
      }
    }
    return kept;
  }

  const NameTable& names_;
  std::map<NameId, Status> boxes_;
  std::map<graph::Edge, Status> arrows_;
  std::vector<std::pair<std::map<graph::Edge, graph::Targets>, Status>> sets_;
  diff::OrderingDiff ordering_;
  std::set<NameId> in_cycles_;
};

/// None if the phase has no such step, or the log lacks its graph.
std::optional<model::Graph> graph_after(const diff::CanonicalPhase& phase, std::string_view step) {
  const std::optional<std::size_t> index = phase.find_step(step);
  if (!index || !phase.build().steps[*index].delta) return std::nullopt;
  return phase.build().after_step(*index);
}

model::PhaseKind phase_to_draw(const check::Result& result, const explain::Narrowing& narrowing) {
  if (narrowing.phase) return *narrowing.phase;
  for (const check::Finding& finding : result.findings) {
    if (finding.evidence) return finding.evidence->phase;
  }
  const std::vector<model::PhaseKind> compared = result.compared();
  const auto gated = std::ranges::find_if(compared.rbegin(), compared.rend(), model::is_gated);
  return gated != compared.rend() ? *gated : result.new_run->phases().back().kind();
}

}  // namespace

bool Picture::starts_module(std::size_t box) const {
  return !boxes[box].module.empty() && (box == 0 || boxes[box - 1].module != boxes[box].module);
}

bool Picture::ends_module(std::size_t box) const {
  return !boxes[box].module.empty() && (box + 1 == boxes.size() || starts_module(box + 1));
}

Picture picture_of(const check::Result& result, const PictureOptions& options) {
  if (options.narrowing.step) explain::require_step(result, *options.narrowing.step);
  const model::PhaseKind kind = phase_to_draw(result, options.narrowing);
  const auto diff = std::ranges::find(result.phases, kind, &diff::PhaseDiff::kind);
  if (diff == result.phases.end() || !diff->compares(diff::Layer::graph)) {
    const diff::CanonicalPhase* phase = result.new_run->find(kind);
    Picture picture = phase == nullptr ? Picture{fmt::format("no {} graph", name_of(kind))}
                                       : picture_of(*phase, phase->build().graph, options);
    picture.title =
        fmt::format("{}: not comparable; {}", verdict_word(result.verdict), picture.title);
    return picture;
  }

  const diff::CanonicalPhase& old_phase = *diff->old_phase;
  const diff::CanonicalPhase& new_phase = *diff->new_phase;
  const std::string asked = options.narrowing.step.value_or("");
  const auto old_step = asked.empty() ? std::nullopt : graph_after(old_phase, asked);
  const auto new_step = asked.empty() ? std::nullopt : graph_after(new_phase, asked);
  const bool step = old_step && new_step;
  const model::Graph& before = step ? *old_step : old_phase.build().graph;
  const model::Graph& after = step ? *new_step : new_phase.build().graph;
  const auto actions = &diff::VertexNames::action;

  Sketch sketch(result.names());
  sketch.add_graph(old_phase, before, options.all, Status::removed);
  sketch.add_graph(new_phase, after, options.all, Status::added);
  if (!options.all) {
    sketch.mark_ordering(
        !step ? diff->ordering
              : diff::diff_ordering(old_phase.graph_of(before), old_phase.group_by(actions, before),
                                    new_phase.graph_of(after), new_phase.group_by(actions, after)),
        new_phase.run());
  }
  if (!step) sketch.add_cycles(new_phase, diff->graph, result.findings, options.all);
  std::string moment = asked.empty() ? "" : " after " + printable(asked);
  if (!asked.empty() && !step) moment = fmt::format(", finished (not both have it{})", moment);
  return sketch.finish(
      fmt::format("{}: {}{}, {} to {}", verdict_word(result.verdict), name_of(kind), moment,
                  result.old_run->run().title(), result.new_run->run().title()),
      options);
}

Picture picture_of(const diff::CanonicalPhase& phase, const model::Graph& logged,
                   const PictureOptions& options) {
  Sketch sketch(phase.run().shared());
  sketch.add_graph(phase, logged, options.all, Status::unchanged);
  if (logged == phase.build().graph) sketch.add_cycles(phase, {}, {}, options.all);
  return sketch.finish(fmt::format("{}{}, {}", phase.build().is_whole() ? "" : "part of ",
                                   name_of(phase.kind()), phase.run().run().title()),
                       options);
}

}  // namespace tfgd::report
