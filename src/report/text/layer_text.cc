#include "report/text/layer_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "base/sorted.h"
#include "dialect/step_roles.h"
#include "graph/sorting.h"
#include "model/address.h"
#include "report/wording/phrases.h"

namespace tfgd::report {
namespace {

constexpr std::size_t kGraphLines = 4;
constexpr std::size_t kStepLines = 7;
constexpr std::size_t kSequences = 2;

using Lines = std::vector<std::string>;

/// What makes vertices alike: their kind and note. Resources sort first.
using Shape = std::tuple<bool, model::ObjectKind, std::string_view>;

Shape shape_of(std::string_view name) {
  const model::Address address = model::parse_address(name);
  const bool is_action =
      address.is_resource_or_data() && (address.note.empty() || address.note == "destroy");
  return {!is_action, address.kind, address.note};
}

std::string edge_text(graph::Edge edge, const NameTable& names) {
  return fmt::format("{} -> {}", names[edge.from], names[edge.to]);
}

/// Added or removed items, one line for each set of alike ones.
template <typename Item, typename Key>
class Grouped {
 public:
  /// `stands_alone` is for items that matter too much to be summed up.
  void add(Key key, bool is_added, Item item, bool stands_alone) {
    groups_[{key, is_added, stands_alone}].push_back(item);
  }

  template <typename Describe>
  void append_to(Lines& lines, const TextWriter& out, const NameTable& names,
                 Describe describe) const {
    for (const auto& [key, items] : groups_) {
      const auto& [shape, is_added, stands_alone] = key;
      const bool lists_each = stands_alone || out.shows_all();
      for (const Item item : lists_each ? graph::by_name(items, names)
                                        : std::vector{graph::first_by_name(items, names)}) {
        std::string line = is_added ? out.plus(describe(item)) : out.minus(describe(item));
        if (!lists_each && items.size() > 1)
          line += fmt::format(", and {} like it", items.size() - 1);
        lines.push_back(std::move(line));
      }
    }
  }

 private:
  std::map<std::tuple<Key, bool, bool>, std::vector<Item>> groups_;
};

Lines node_lines(const TextWriter& out, const diff::Changes& changes, const NameTable& names) {
  Grouped<NameId, Shape> grouped;
  for (const bool is_added : {false, true}) {
    for (const NameId node : is_added ? changes.added_nodes : changes.removed_nodes) {
      const Shape shape = shape_of(names[node]);
      grouped.add(shape, is_added, node, !std::get<0>(shape));
    }
  }
  Lines lines;
  grouped.append_to(lines, out, names, [&](NameId node) { return names[node]; });
  return lines;
}

Lines edge_lines(const TextWriter& out, const diff::Changes& changes, const NameTable& names) {
  std::map<NameId, Shape> shapes;
  const auto shape = [&](NameId name) {
    const auto [known, is_new] = shapes.try_emplace(name);
    if (is_new) known->second = shape_of(names[name]);
    return known->second;
  };
  Grouped<graph::Edge, std::tuple<int, Shape, Shape>> grouped;
  for (const bool is_added : {false, true}) {
    for (const graph::Edge edge : is_added ? changes.added_edges : changes.removed_edges) {
      const Shape from = shape(edge.from);
      const Shape to = shape(edge.to);
      const int helpers = (std::get<0>(from) ? 1 : 0) + (std::get<0>(to) ? 1 : 0);
      grouped.add({helpers, from, to}, is_added, edge, helpers == 0);
    }
  }
  Lines lines;
  grouped.append_to(lines, out, names, [&](graph::Edge edge) { return edge_text(edge, names); });
  return lines;
}

std::string plus_minus(std::size_t added, std::size_t removed) {
  if (added == 0 || removed == 0)
    return added == 0 ? fmt::format("-{}", removed) : fmt::format("+{}", added);
  return fmt::format("+{} -{}", added, removed);
}

void print_counted(TextWriter& out, std::string_view label, std::size_t added, std::size_t removed,
                   Lines lines) {
  if (lines.empty()) return;
  const std::string counts = added + removed == 0 ? "" : plus_minus(added, removed);
  for (std::string& line : lines)
    line = fmt::format("{:9} {}", &line == lines.data() ? counts : "", line);
  out.block(label, lines, kGraphLines);
}

/// The transitive reduction removes edges, and never an ordering.
bool is_reduction(const diff::StepRow& row) {
  return row.name() == dialect::steps::kReduction;
}

std::string describe_work(const diff::StepRow& row) {
  const auto work = [&](const diff::Changes& changes) {
    // With a minus, what the old pipeline pruned would read as what the new one has lost.
    if (!changes.removed_nodes.empty() && changes.added_nodes.empty() &&
        changes.added_edges.empty()) {
      return fmt::format("prunes {} with {}", count_of(changes.removed_nodes.size(), "node"),
                         count_of(changes.removed_edges.size(), "edge"));
    }
    return is_reduction(row) && changes.removed_edges.size() == changes.size()
               ? "drops " + count_of(changes.size(), "redundant edge")
               : summarize(changes);
  };
  Lines sides;
  if (!row.only_old.empty()) sides.push_back("only old " + work(row.only_old));
  if (!row.only_new.empty()) sides.push_back("only new " + work(row.only_new));
  return fmt::format("{}: {}", row.name(), fmt::join(sides, "; "));
}

void append_work(Lines& lines, const TextWriter& out, const diff::StepRow& row,
                 const NameTable& names) {
  for (const auto& [side, changes] :
       {std::pair("old", &row.only_old), std::pair("new", &row.only_new)}) {
    for (const Lines& part : {node_lines(out, *changes, names), edge_lines(out, *changes, names)}) {
      for (const std::string& line : part) lines.push_back(fmt::format("  {} {}", side, line));
    }
  }
}

void append_edits(Lines& lines, const TextWriter& out, const diff::SequenceDiff& sequence) {
  Lines removed;
  Lines added;
  Lines renamed;
  for (const auto& [before, after] : sequence.rows) {
    if (after.empty()) {
      removed.push_back(before);
    } else if (before.empty()) {
      added.push_back(after);
    } else if (before != after) {
      renamed.push_back(fmt::format("{} => {}", before, after));
    }
  }
  if (!removed.empty()) lines.push_back("  " + out.minus(out.fit(removed)));
  if (!added.empty()) lines.push_back("  " + out.plus(out.fit(added)));
  if (!renamed.empty()) lines.push_back("  " + out.fit(renamed));
}

diff::Changes without_rerouted(const diff::PhaseDiff& phase) {
  diff::Changes changes = phase.graph;
  changes.removed_edges = set_minus(changes.removed_edges, phase.rerouted);
  return changes;
}

}  // namespace

std::string summarize(const diff::Changes& changes) {
  Lines parts;
  const auto add = [&](std::size_t added, std::size_t removed, std::string_view noun) {
    if (added + removed == 0) return;
    parts.push_back(
        fmt::format("{} {}{}", plus_minus(added, removed), noun, added + removed == 1 ? "" : "s"));
  };
  add(changes.added_nodes.size(), changes.removed_nodes.size(), "node");
  add(changes.added_edges.size(), changes.removed_edges.size(), "edge");
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string summarize(const diff::PhaseDiff& phase) {
  Lines parts;
  const std::size_t lost = phase.ordering.lost.count();
  const std::size_t added = phase.ordering.added.count();
  if (lost + added > 0) parts.push_back(plus_minus(added, lost) + " in ordering");
  if (const diff::Changes rest = without_rerouted(phase); !rest.empty())
    parts.push_back(summarize(rest));
  if (!phase.rerouted.empty())
    parts.push_back(count_of(phase.rerouted.size(), "edge") + " rerouted");
  if (!phase.retyped.empty()) parts.push_back(count_of(phase.retyped.size(), "changed type"));
  if (phase.changed_steps() > 0) parts.push_back(count_of(phase.changed_steps(), "changed step"));
  if (const std::size_t evals = phase.evals.sequences.size() + phase.evals.counts.size();
      evals > 0) {
    parts.push_back(count_of(evals, "eval difference"));
  }
  Lines missing;
  for (const diff::NotComparable& gap : phase.not_comparable)
    missing.emplace_back(name_of(gap.layer));
  if (parts.empty() && phase.compares(diff::Layer::graph)) parts.emplace_back("no differences");
  if (!missing.empty())
    parts.push_back(fmt::format("not comparable: {}", fmt::join(missing, ", ")));
  return fmt::format("{}", fmt::join(parts, "; "));
}

void print_ordering(TextWriter& out, const diff::OrderingDiff& ordering, const NameTable& names) {
  const diff::Changes pairs{.added_edges = ordering.added.nearest,
                            .removed_edges = ordering.lost.nearest};
  Lines lines = edge_lines(out, pairs, names);
  if (const std::uint64_t implied = ordering.lost.implied + ordering.added.implied;
      implied > 0 && !lines.empty()) {
    lines.front() +=
        fmt::format("  (implied: {})", plus_minus(ordering.added.implied, ordering.lost.implied));
  }
  if (!ordering.lost.sets.empty() || !ordering.added.sets.empty()) {
    lines.resize(std::min(lines.size(), kGraphLines - 1));
    lines.push_back(out.paint(Ink::faint, "... and the like"));
  }
  print_counted(out, "ordering", ordering.added.count(), ordering.lost.count(), std::move(lines));
}

void print_graph_changes(TextWriter& out, const diff::Changes& changes,
                         const std::vector<diff::TypeChange>& retyped, const NameTable& names) {
  Lines nodes = node_lines(out, changes, names);
  std::map<std::pair<std::string_view, std::string_view>, std::vector<NameId>> by_types;
  for (const diff::TypeChange& change : retyped) {
    by_types[{names[change.old_type], names[change.new_type]}].push_back(change.node);
  }
  for (const auto& [types, ids] : by_types) {
    nodes.push_back(fmt::format("~ {} => {}: {}", types.first, types.second,
                                out.fit(graph::texts(ids, names))));
  }
  print_counted(out, "nodes", changes.added_nodes.size(), changes.removed_nodes.size(),
                std::move(nodes));
  print_counted(out, "edges", changes.added_edges.size(), changes.removed_edges.size(),
                edge_lines(out, changes, names));
}

void print_graph_changes(TextWriter& out, const diff::PhaseDiff& phase) {
  const NameTable& names = phase.new_phase->run().shared();
  const std::vector<graph::Edge>& rerouted = phase.rerouted;
  print_graph_changes(out, without_rerouted(phase), phase.retyped, names);
  if (rerouted.empty()) return;
  Lines lines{count_of(rerouted.size(), "edge") + ", whose order still holds by another path"};
  if (out.shows_all()) {
    for (const graph::Edge edge : graph::by_name(rerouted, names)) {
      lines.push_back("~ " + edge_text(edge, names));
    }
  }
  out.block("rerouted", lines, lines.size());
}

void print_steps(TextWriter& out, const diff::PhaseDiff& phase, bool in_detail) {
  std::map<diff::StepChange, Lines> by_change;
  std::vector<const diff::StepRow*> working;
  for (const diff::StepRow& row : phase.steps) {
    by_change[row.change].push_back(row.change == diff::StepChange::renamed
                                        ? fmt::format("{} => {}", row.old_name, row.new_name)
                                        : row.name());
    if (!row.only_old.empty() || !row.only_new.empty()) working.push_back(&row);
  }

  Lines lines;
  for (const auto& [change, names] : by_change) {
    if (change == diff::StepChange::added) lines.push_back(out.plus(out.fit(names)));
    if (change == diff::StepChange::removed) lines.push_back(out.minus(out.fit(names)));
    if (change == diff::StepChange::renamed || change == diff::StepChange::moved) {
      lines.push_back(fmt::format("{}: {}", name_of(change), out.fit(names)));
    }
  }
  const auto first = std::ranges::find_if(
      working, [](const diff::StepRow* row) { return row->orders_actions && !is_reduction(*row); });
  const diff::StepRow* first_to_order = first == working.end() ? nullptr : *first;
  if (!in_detail && first != working.end()) std::rotate(working.begin(), first, first + 1);
  for (const diff::StepRow* row : working) {
    lines.push_back(describe_work(*row) +
                    (row == first_to_order ? "  (first to differ among resources)" : ""));
    if (in_detail) append_work(lines, out, *row, phase.new_phase->run().shared());
  }
  out.block("steps", lines, in_detail ? lines.size() : kStepLines);
}

void print_evals(TextWriter& out, const diff::EvalDiff& evals, const NameTable& names) {
  Lines lines;
  const std::size_t shown = std::min(evals.sequences.size(), out.limit(kSequences));
  for (const diff::SequenceDiff& sequence : std::span(evals.sequences).first(shown)) {
    const std::size_t others = sequence.vertices.size() - 1;
    if (out.shows_all()) {
      lines.push_back(out.fit(graph::texts(sequence.vertices, names)) + ":");
    } else {
      lines.push_back(fmt::format("{}{}:", names[graph::first_by_name(sequence.vertices, names)],
                                  others == 0 ? "" : fmt::format(" and {} like it", others)));
    }
    append_edits(lines, out, sequence);
  }
  if (shown < evals.sequences.size()) {
    lines.push_back(
        out.paint(Ink::faint, "... " + count_of(evals.sequences.size() - shown, "more sequence")));
  }
  Lines counts;
  for (const diff::CountDiff& count : evals.counts) {
    counts.push_back(fmt::format("{} {:+}", count.action, count.new_count - count.old_count));
  }
  if (!counts.empty())
    lines.push_back(
        fmt::format("{}: {}", lines.empty() ? "by count" : "the rest, by count", out.fit(counts)));
  if (evals.common_only && !lines.empty()) {
    lines.push_back(out.paint(Ink::faint, "only the actions that both kinds of log record"));
  }
  out.block("evals", lines, lines.size());
}

}  // namespace tfgd::report
