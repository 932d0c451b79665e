#include "report/layer_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "diff/wording.h"
#include "model/address.h"
#include "model/sorting.h"

namespace tfgd {
namespace {

constexpr std::size_t kGraphLines = 4;
constexpr std::size_t kStepLines = 7;
constexpr std::size_t kSequences = 2;

using Lines = std::vector<std::string>;

/// What makes vertices alike: their kind and note. Resources sort first.
using Shape = std::tuple<bool, ObjectKind, std::string_view>;

Shape shape_of(std::string_view name) {
  const Address address = parse_address(name);
  const bool is_action =
      address.is_resource_or_data() && (address.note.empty() || address.note == "destroy");
  return {!is_action, address.kind, address.note};
}

std::string edge_text(Edge edge, const NameTable& names) {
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
  void append_to(Lines& lines, const Page& page, const NameTable& names, Describe describe) const {
    for (const auto& [key, items] : groups_) {
      const auto& [shape, is_added, stands_alone] = key;
      const bool lists_each = stands_alone || page.shows_all();
      for (const Item item :
           lists_each ? by_name(items, names) : std::vector{first_by_name(items, names)}) {
        std::string line = is_added ? page.plus(describe(item)) : page.minus(describe(item));
        if (!lists_each && items.size() > 1)
          line += fmt::format(", and {} like it", items.size() - 1);
        lines.push_back(std::move(line));
      }
    }
  }

 private:
  std::map<std::tuple<Key, bool, bool>, std::vector<Item>> groups_;
};

Lines node_lines(const Page& page, const Changes& changes, const NameTable& names) {
  Grouped<NameId, Shape> grouped;
  for (const bool is_added : {false, true}) {
    for (const NameId node : is_added ? changes.added_nodes : changes.removed_nodes) {
      const Shape shape = shape_of(names[node]);
      grouped.add(shape, is_added, node, !std::get<0>(shape));
    }
  }
  Lines lines;
  grouped.append_to(lines, page, names, [&](NameId node) { return names[node]; });
  return lines;
}

Lines edge_lines(const Page& page, const Changes& changes, const NameTable& names) {
  std::map<NameId, Shape> shapes;
  const auto shape = [&](NameId name) {
    const auto [known, is_new] = shapes.try_emplace(name);
    if (is_new) known->second = shape_of(names[name]);
    return known->second;
  };
  Grouped<Edge, std::tuple<int, Shape, Shape>> grouped;
  for (const bool is_added : {false, true}) {
    for (const Edge edge : is_added ? changes.added_edges : changes.removed_edges) {
      const Shape from = shape(edge.from);
      const Shape to = shape(edge.to);
      const int helpers = (std::get<0>(from) ? 1 : 0) + (std::get<0>(to) ? 1 : 0);
      grouped.add({helpers, from, to}, is_added, edge, helpers == 0);
    }
  }
  Lines lines;
  grouped.append_to(lines, page, names, [&](Edge edge) { return edge_text(edge, names); });
  return lines;
}

std::string plus_minus(std::size_t added, std::size_t removed) {
  if (added == 0 || removed == 0)
    return added == 0 ? fmt::format("-{}", removed) : fmt::format("+{}", added);
  return fmt::format("+{} -{}", added, removed);
}

void print_counted(Page& page, std::string_view label, std::size_t added, std::size_t removed,
                   Lines lines) {
  if (lines.empty()) return;
  const std::string counts = added + removed == 0 ? "" : plus_minus(added, removed);
  for (std::string& line : lines)
    line = fmt::format("{:9} {}", &line == lines.data() ? counts : "", line);
  page.block(label, lines, kGraphLines);
}

std::string describe_work(const StepRow& row) {
  Lines sides;
  if (!row.only_old.empty()) sides.push_back("only old " + summarize(row.only_old));
  if (!row.only_new.empty()) sides.push_back("only new " + summarize(row.only_new));
  return fmt::format("{}: {}", row.name(), fmt::join(sides, "; "));
}

void append_work(Lines& lines, const Page& page, const StepRow& row, const NameTable& names) {
  for (const auto& [side, changes] :
       {std::pair("old", &row.only_old), std::pair("new", &row.only_new)}) {
    for (const Lines& part :
         {node_lines(page, *changes, names), edge_lines(page, *changes, names)}) {
      for (const std::string& line : part) lines.push_back(fmt::format("  {} {}", side, line));
    }
  }
}

void append_edits(Lines& lines, const Page& page, const SequenceDiff& sequence) {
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
  if (!removed.empty()) lines.push_back("  " + page.minus(page.fit(removed)));
  if (!added.empty()) lines.push_back("  " + page.plus(page.fit(added)));
  if (!renamed.empty()) lines.push_back("  " + page.fit(renamed));
}

}  // namespace

std::string summarize(const Changes& changes) {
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

std::string summarize(const PhaseDiff& phase) {
  Lines parts;
  const std::size_t lost = phase.ordering.lost.nearest.size();
  const std::size_t added = phase.ordering.added.nearest.size();
  if (lost + added > 0) parts.push_back(plus_minus(added, lost) + " in ordering");
  if (!phase.graph.empty()) parts.push_back(summarize(phase.graph));
  if (!phase.retyped.empty()) parts.push_back(count_of(phase.retyped.size(), "changed type"));
  if (phase.changed_steps() > 0) parts.push_back(count_of(phase.changed_steps(), "changed step"));
  if (const std::size_t evals = phase.evals.sequences.size() + phase.evals.counts.size();
      evals > 0) {
    parts.push_back(count_of(evals, "eval difference"));
  }
  Lines missing;
  for (const NotComparable& gap : phase.not_comparable) missing.emplace_back(name_of(gap.layer));
  if (parts.empty() && phase.compares(Layer::graph)) parts.emplace_back("no differences");
  if (!missing.empty())
    parts.push_back(fmt::format("not comparable: {}", fmt::join(missing, ", ")));
  return fmt::format("{}", fmt::join(parts, "; "));
}

void print_ordering(Page& page, const OrderingDiff& ordering, const NameTable& names) {
  const Changes pairs{.added_edges = ordering.added.nearest,
                      .removed_edges = ordering.lost.nearest};
  Lines lines = edge_lines(page, pairs, names);
  if (const std::uint64_t implied = ordering.lost.implied + ordering.added.implied;
      implied > 0 && !lines.empty()) {
    lines.front() +=
        fmt::format("  (implied: {})", plus_minus(ordering.added.implied, ordering.lost.implied));
  }
  print_counted(page, "ordering", pairs.added_edges.size(), pairs.removed_edges.size(),
                std::move(lines));
}

void print_graph_changes(Page& page, const Changes& changes, const std::vector<TypeChange>& retyped,
                         const NameTable& names) {
  Lines nodes = node_lines(page, changes, names);
  std::map<std::pair<std::string_view, std::string_view>, std::vector<NameId>> by_types;
  for (const TypeChange& change : retyped) {
    by_types[{names[change.old_type], names[change.new_type]}].push_back(change.node);
  }
  for (const auto& [types, ids] : by_types) {
    nodes.push_back(
        fmt::format("~ {} => {}: {}", types.first, types.second, page.fit(texts(ids, names))));
  }
  print_counted(page, "nodes", changes.added_nodes.size(), changes.removed_nodes.size(),
                std::move(nodes));
  print_counted(page, "edges", changes.added_edges.size(), changes.removed_edges.size(),
                edge_lines(page, changes, names));
}

void print_steps(Page& page, const PhaseDiff& phase, bool in_detail) {
  std::map<StepChange, Lines> by_change;
  std::vector<const StepRow*> working;
  for (const StepRow& row : phase.steps) {
    by_change[row.change].push_back(row.change == StepChange::renamed
                                        ? fmt::format("{} => {}", row.old_name, row.new_name)
                                        : row.name());
    if (!row.only_old.empty() || !row.only_new.empty()) working.push_back(&row);
  }

  Lines lines;
  for (const auto& [change, names] : by_change) {
    if (change == StepChange::added) lines.push_back(page.plus(page.fit(names)));
    if (change == StepChange::removed) lines.push_back(page.minus(page.fit(names)));
    if (change == StepChange::renamed || change == StepChange::moved) {
      lines.push_back(fmt::format("{}: {}", name_of(change), page.fit(names)));
    }
  }
  const auto first = std::ranges::find_if(working, &StepRow::orders_actions);
  const StepRow* first_to_order = first == working.end() ? nullptr : *first;
  if (!in_detail && first != working.end()) std::rotate(working.begin(), first, first + 1);
  for (const StepRow* row : working) {
    lines.push_back(describe_work(*row) +
                    (row == first_to_order ? "  (first to differ among resources)" : ""));
    if (in_detail) append_work(lines, page, *row, phase.new_phase->run().shared());
  }
  page.block("steps", lines, in_detail ? lines.size() : kStepLines);
}

void print_evals(Page& page, const EvalDiff& evals, const NameTable& names) {
  Lines lines;
  const std::size_t shown = std::min(evals.sequences.size(), page.limit(kSequences));
  for (const SequenceDiff& sequence : std::span(evals.sequences).first(shown)) {
    const std::size_t others = sequence.vertices.size() - 1;
    if (page.shows_all()) {
      lines.push_back(page.fit(texts(sequence.vertices, names)) + ":");
    } else {
      lines.push_back(fmt::format("{}{}:", names[first_by_name(sequence.vertices, names)],
                                  others == 0 ? "" : fmt::format(" and {} like it", others)));
    }
    append_edits(lines, page, sequence);
  }
  if (shown < evals.sequences.size()) {
    lines.push_back(
        page.paint(Ink::faint, "... " + count_of(evals.sequences.size() - shown, "more sequence")));
  }
  Lines counts;
  for (const CountDiff& count : evals.counts) {
    counts.push_back(fmt::format("{} {:+}", count.action, count.new_count - count.old_count));
  }
  if (!counts.empty())
    lines.push_back(
        fmt::format("{}: {}", lines.empty() ? "by count" : "the rest, by count", page.fit(counts)));
  if (evals.common_only && !lines.empty()) {
    lines.push_back(page.paint(Ink::faint, "only the actions that both kinds of log record"));
  }
  page.block("evals", lines, lines.size());
}

}  // namespace tfgd
