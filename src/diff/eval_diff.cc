#include "diff/eval_diff.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "dialect/releases.h"
#include "dialect/renames.h"
#include "diff/align.h"

namespace tfgd::diff {
namespace {

using Sequence = std::vector<NameId>;

/// One side's evals. Actions keep their ids in the log; vertices get their shown names.
class EvalSide {
 public:
  EvalSide(const CanonicalPhase& phase, const model::Walk& walk, const CanonicalPhase& other,
           bool common_only)
      : phase_(phase),
        other_(other.run().run()),
        common_only_(common_only),
        counts_(walk.evals.unattributed),
        by_vertex_(certain_sequences(phase, walk)) {
    for (const auto& [vertex, sequence] : walk.evals.sequences) {
      for (const NameId action : sequence) ++counts_[action];
    }
  }

  [[nodiscard]] const std::map<NameId, const Sequence*>& by_vertex() const { return by_vertex_; }

  void stop_counting(const Sequence& sequence, std::size_t times) {
    for (const NameId action : sequence) counts_[action] -= static_cast<std::int64_t>(times);
  }

  void add_counts(std::map<std::string_view, CountDiff>& all, std::int64_t CountDiff::*side) const {
    for (const auto& [action, count] : counts_) {
      if (count == 0 || !is_compared(text_of(action))) continue;
      CountDiff& diff = all[key_of(text_of(action))];
      diff.action = text_of(action);
      diff.*side += count;
    }
  }

  [[nodiscard]] std::vector<std::string_view> actions(const Sequence& sequence) const {
    std::vector<std::string_view> names;
    for (const NameId action : sequence) {
      if (is_compared(text_of(action))) names.push_back(text_of(action));
    }
    return names;
  }

  [[nodiscard]] std::vector<std::string_view> keys(std::vector<std::string_view> actions) const {
    for (std::string_view& action : actions) action = key_of(action);
    return actions;
  }

 private:
  [[nodiscard]] std::string_view text_of(NameId action) const {
    return phase_.run().shared()[phase_.run().share(action)];
  }
  [[nodiscard]] std::string_view key_of(std::string_view action) const {
    return phase_.run().is_raw() ? action : dialect::canonical_eval(action);
  }
  [[nodiscard]] bool is_compared(std::string_view action) const {
    return (!common_only_ || dialect::is_common_action(action)) &&
           dialect::logs_action(other_, action);
  }

  const CanonicalPhase& phase_;
  const model::Run& other_;
  bool common_only_;
  std::map<NameId, std::int64_t> counts_;
  std::map<NameId, const Sequence*> by_vertex_;
};

}  // namespace

std::map<NameId, const Sequence*> certain_sequences(const CanonicalPhase& phase,
                                                    const model::Walk& walk) {
  std::map<NameId, const Sequence*> by_name;
  std::vector<NameId> uncertain;
  for (const model::Visit& visit : walk.visits) {
    const NameId name = phase.names_of(visit.vertex).shown;
    const auto sequence = walk.evals.sequences.find(visit.vertex);
    const Sequence*& known = by_name[name];
    const bool is_certain = sequence != walk.evals.sequences.end();
    if (is_certain && (known == nullptr || known->empty())) {
      known = &sequence->second;
    } else if (!is_certain || !sequence->second.empty()) {
      uncertain.push_back(name);
    }
  }
  for (const NameId name : uncertain) by_name.erase(name);
  return by_name;
}

EvalDiff diff_evals(const CanonicalPhase& old_phase, const model::Walk& old_walk,
                    const CanonicalPhase& new_phase, const model::Walk& new_walk) {
  EvalDiff diff{.common_only = old_walk.evals.source != new_walk.evals.source};
  EvalSide old_side(old_phase, old_walk, new_phase, diff.common_only);
  EvalSide new_side(new_phase, new_walk, old_phase, diff.common_only);

  // Thousands of vertices have a handful of sequences between them, so each pair is aligned once.
  std::map<std::tuple<const Sequence&, const Sequence&>, std::vector<NameId>> by_sequences;
  for (const auto& [vertex, sequence] : old_side.by_vertex()) {
    const auto other = new_side.by_vertex().find(vertex);
    if (other != new_side.by_vertex().end())
      by_sequences[{*sequence, *other->second}].push_back(vertex);
  }

  std::map<std::vector<EvalRow>, std::vector<NameId>> by_rows;
  for (const auto& [sequences, vertices] : by_sequences) {
    const auto& [old_sequence, new_sequence] = sequences;
    old_side.stop_counting(old_sequence, vertices.size());
    new_side.stop_counting(new_sequence, vertices.size());
    const std::vector<std::string_view> before = old_side.actions(old_sequence);
    const std::vector<std::string_view> after = new_side.actions(new_sequence);
    if (before == after) continue;
    std::vector<EvalRow> rows;
    for (const auto& [left, right] : align(old_side.keys(before), new_side.keys(after))) {
      rows.push_back(
          {std::string(left ? before[*left] : ""), std::string(right ? after[*right] : "")});
    }
    std::ranges::copy(vertices, std::back_inserter(by_rows[rows]));
  }
  for (auto& [rows, vertices] : by_rows) diff.sequences.push_back({std::move(vertices), rows});
  std::ranges::stable_sort(diff.sequences, std::greater(), [](const SequenceDiff& sequence) {
    return std::pair(sequence.rows.size(), sequence.vertices.size());
  });

  std::map<std::string_view, CountDiff> counts;
  old_side.add_counts(counts, &CountDiff::old_count);
  new_side.add_counts(counts, &CountDiff::new_count);
  for (auto& [key, count] : counts) {
    if (count.old_count != count.new_count) diff.counts.push_back(std::move(count));
  }
  return diff;
}

}  // namespace tfgd::diff
