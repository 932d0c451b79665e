// The claims about who waits for whom: `edge`, `no_edge` and `order`.

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/lists.h"
#include "base/sorted.h"
#include "check/rules/claim_check.h"
#include "diff/build_history.h"

namespace tfgd::check {
namespace {

std::vector<graph::Group> groups_of_matches(std::span<const diff::Match> matches) {
  return mapped(matches, [](const diff::Match& match) { return *match.vertices; });
}

using Demand = EdgeClaim::Demand;

/// What a match captured, of the captures that both ends of a claim have.
using Binding = std::vector<std::pair<std::string, std::string>>;

/// Pairs the matches of a claim's two ends: those with equal bindings are partners.
class Pairing {
 public:
  explicit Pairing(const EdgeClaim& claim)
      : shared_(set_both(claim.from.capture_names(), claim.to.capture_names())) {}

  [[nodiscard]] bool has_captures() const { return !shared_.empty(); }

  [[nodiscard]] Binding binding_of(const model::Glob::Captures& captures) const {
    Binding binding;
    for (const std::string& name : shared_) binding.emplace_back(name, captures.at(name));
    return binding;
  }

  /// The matches in the whole run that count. A binding whose matches are all switched off has
  /// none.
  [[nodiscard]] std::map<Binding, std::vector<Inventory::Match>> in_run(const model::Glob& glob,
                                                                        const Terms& terms) const {
    std::map<Binding, std::vector<Inventory::Match>> by_binding;
    for (Inventory::Match& match : terms.inventory.find(glob)) {
      std::vector<Inventory::Match>& matches = by_binding[binding_of(match.captures)];
      if (terms.counts(match.vertex)) matches.push_back(std::move(match));
    }
    return by_binding;
  }

 private:
  std::vector<std::string> shared_;
};

/// Checks every pair of an edge claim at once, a block of targets at a time.
class EdgeCheck {
 public:
  EdgeCheck(const EdgeClaim& claim, IndexedGraph& indexed, IndexedGraph* plan, const Terms& terms)
      : claim_(claim),
        indexed_(indexed),
        plan_(plan),
        terms_(terms),
        pairing_(claim),
        sources_(terms.select(claim.from, indexed)),
        progress_(sources_.size()) {
    if (sources_.empty()) return;
    // Targets that captured the same stand together, so a source's targets are one range.
    std::map<Binding, std::vector<diff::Match>> by_binding;
    for (diff::Match& target : terms.select(claim.to, indexed)) {
      by_binding[pairing_.binding_of(target.captures)].push_back(std::move(target));
    }
    for (auto& [binding, targets] : by_binding) {
      ranges_[binding] = {targets_.size(), targets_.size() + targets.size()};
      std::ranges::move(targets, std::back_inserter(targets_));
    }
  }

  ClaimCheck run() && {
    if (!terms_.is_optional && claim_.demand != Demand::none) require_partners();
    const std::vector<graph::Group> source_groups = groups_of_matches(sources_);
    const std::vector<graph::Group> target_groups = groups_of_matches(targets_);
    for (std::size_t first = 0; first < targets_.size(); first += graph::kBlockSize) {
      graph::RowPool pool;
      const auto block = graph::block_at(target_groups, first);
      const std::vector<graph::RowId> rows =
          claim_.direct ? direct_rows(source_groups, block, pool)
                        : indexed_.reachability().rows(source_groups, block, pool);
      for (std::size_t index = 0; index < sources_.size(); ++index) {
        check_source(index, first, pool[rows[index]]);
      }
    }
    if (claim_.demand == Demand::any) require_one_each();
    return {applied_, std::move(breaches_).finish()};
  }

 private:
  /// Of a source under `any`, over the blocks so far.
  enum class Progress : std::uint8_t { no_partner, waits_for_none, waits_for_one };

  /// A source whose captures no target in the whole run shares has nothing to wait for.
  void require_partners() {
    if (!pairing_.has_captures() || sources_.empty()) return;
    const auto known = pairing_.in_run(claim_.to, terms_);
    for (const diff::Match& source : sources_) {
      const Binding binding = pairing_.binding_of(source.captures);
      if (known.contains(binding)) continue;
      applied_ = true;
      breaches_.add(
          finding_of(breach::NoPartner{claim_.to.text(), binding}, indexed_.id_of(source)));
    }
  }

  std::vector<graph::RowId> direct_rows(const std::vector<graph::Group>& sources,
                                        std::span<const graph::Group> targets,
                                        graph::RowPool& pool) const {
    std::unordered_map<graph::Vertex, std::size_t> bit_of;
    for (std::size_t bit = 0; bit < targets.size(); ++bit) {
      for (const graph::Vertex vertex : targets[bit]) bit_of[vertex] = bit;
    }
    std::vector<graph::RowId> rows;
    for (const graph::Group& source : sources) {
      graph::Row row;
      for (const graph::Vertex vertex : source) {
        for (const graph::Vertex next : indexed_.graph().successors(vertex)) {
          if (const auto bit = bit_of.find(next); bit != bit_of.end()) row.set(bit->second);
        }
      }
      rows.push_back(pool.add(row));
    }
    return rows;
  }

  /// The source's partners among the block of targets that starts at `first`.
  [[nodiscard]] graph::Row partners_of(const diff::Match& source, std::size_t first) const {
    const auto range = ranges_.find(pairing_.binding_of(source.captures));
    if (range == ranges_.end()) return {};
    const std::size_t begin = std::max(range->second.first, first);
    const std::size_t end = std::min(range->second.second, first + graph::kBlockSize);
    if (begin >= end) return {};

    graph::Row partners = ~graph::Row() >> (graph::kBlockSize - (end - begin)) << (begin - first);
    const auto own = std::span(targets_).subspan(begin, end - begin);
    const auto self = std::ranges::lower_bound(own, source.name, {}, &diff::Match::name);
    if (self != own.end() && self->name == source.name)
      partners.reset(begin - first + (self - own.begin()));
    return partners;
  }

  void check_source(std::size_t index, std::size_t first, const graph::Row& reached) {
    const diff::Match& source = sources_[index];
    const graph::Row partners = partners_of(source, first);
    if (partners.none()) return;
    if (claim_.demand == Demand::any) {
      const bool waits = (partners & reached).any();
      progress_[index] =
          std::max(progress_[index], waits ? Progress::waits_for_one : Progress::waits_for_none);
      return;
    }
    applied_ = true;
    const graph::Row broken = partners & (claim_.demand == Demand::none ? reached : ~reached);
    if (breaches_.is_full()) {
      breaches_.skip(broken.count());
      return;
    }
    graph::for_each_bit(broken, [&](std::size_t bit) {
      breaches_.add(breaches_.is_full() ? Finding() : wrong_edge(source, targets_[first + bit]));
    });
  }

  void require_one_each() {
    const std::map<Binding, std::vector<NameId>> idle = idle_targets();
    for (std::size_t index = 0; index < sources_.size(); ++index) {
      const diff::Match& source = sources_[index];
      applied_ = applied_ || progress_[index] == Progress::waits_for_one;
      if (progress_[index] != Progress::waits_for_none) continue;
      const auto partners = idle.find(pairing_.binding_of(source.captures));
      if (partners != idle.end() && may_wait_for_one(source, partners->second)) continue;
      applied_ = true;
      if (breaches_.is_full()) {
        breaches_.skip(1);
        continue;
      }
      breaches_.add(
          finding_of(breach::WaitsForNone{claim_.to.text(), claim_.direct, awaited_by(source)},
                     indexed_.id_of(source)));
    }
  }

  /// An apply graph holds only what changes. These are the resources of the targets that it lacks.
  [[nodiscard]] std::map<Binding, std::vector<NameId>> idle_targets() const {
    if (!model::is_applying(indexed_.phase().kind()) || !claim_.to.names_actions()) return {};
    const diff::CanonicalRun& run = indexed_.phase().run();
    std::set<std::string_view> at_work;
    for (const diff::Match& target : targets_)
      at_work.insert(run.address(indexed_.id_of(target)).base);

    std::map<Binding, std::vector<NameId>> idle;
    for (const auto& [binding, matches] : pairing_.in_run(claim_.to, terms_)) {
      for (const Inventory::Match& match : matches) {
        const bool is_never_destroyed = run.address(match.vertex).kind == model::ObjectKind::data;
        if (at_work.contains(match.name) || (is_never_destroyed && !claim_.to.note().empty()))
          continue;
        idle[binding].push_back(run.resource_of(match.vertex));
      }
    }
    return idle;
  }

  /// Only a plan can tell that it does not, and a plan orders no destructions. Costs a search.
  bool may_wait_for_one(const diff::Match& source, const std::vector<NameId>& resources) {
    if (plan_ == nullptr || !claim_.from.names_actions() || !claim_.from.note().empty() ||
        !claim_.to.note().empty()) {
      return true;
    }
    const auto vertices_of = [&](std::span<const NameId> names) {
      graph::Group vertices;
      for (const NameId name : names) {
        const auto action = plan_->phase().actions().find(name);
        if (action != plan_->phase().actions().end())
          vertices.insert(vertices.end(), action->second.begin(), action->second.end());
      }
      return as_set(std::move(vertices));
    };
    const NameId resource = indexed_.phase().run().resource_of(indexed_.id_of(source));
    return !plan_->path(vertices_of({&resource, 1}), vertices_of(resources)).empty();
  }

  [[nodiscard]] std::vector<NameId> awaited_by(const diff::Match& source) const {
    return indexed_.nearest_actions(*source.vertices,
                                    [&](NameId action) { return terms_.counts(action); });
  }

  Finding wrong_edge(const diff::Match& source, const diff::Match& target) {
    using enum breach::WrongEdge::Path;
    breach::WrongEdge breach{claim_.demand == Demand::none, claim_.direct, forward};
    graph::Path path = indexed_.path(*source.vertices, *target.vertices);
    if (path.empty()) {
      path = indexed_.path(*target.vertices, *source.vertices);
      breach.path = path.empty() ? none : backward;
      breach.awaited = awaited_by(source);
    }
    Finding finding = finding_of(std::move(breach), indexed_.id_of(source), indexed_.id_of(target));
    if (!path.empty()) {
      finding.evidence = Evidence{indexed_.phase().kind(), Side::new_run,
                                  diff::BuildHistory(indexed_.phase()).links(path)};
    }
    return finding;
  }

  const EdgeClaim& claim_;
  IndexedGraph& indexed_;
  IndexedGraph* plan_;
  const Terms& terms_;
  Pairing pairing_;
  std::vector<diff::Match> sources_;
  std::vector<Progress> progress_;  ///< By source.
  std::vector<diff::Match> targets_;
  std::map<Binding, std::pair<std::size_t, std::size_t>> ranges_;  ///< Of targets.
  BreachList breaches_;
  bool applied_ = false;
};

}  // namespace

std::vector<Finding> find_switched_off_targets(const EdgeClaim& claim, const Terms& terms) {
  if (claim.demand == Demand::none || terms.is_optional) return {};
  const Pairing pairing(claim);
  const auto targets = pairing.in_run(claim.to, terms);
  BreachList breaches;
  for (const auto& [binding, sources] : pairing.in_run(claim.from, terms)) {
    const auto partners = targets.find(binding);
    if (partners == targets.end() || !partners->second.empty()) continue;
    for (const Inventory::Match& source : sources) {
      if (terms.inventory.is_left_out(source.vertex)) continue;
      breaches.add(
          finding_of(breach::SwitchedOff{claim.to.text(), binding}, terms.inventory.id_of(source)));
    }
  }
  return std::move(breaches).finish();
}

ClaimCheck check_edge(const EdgeClaim& claim, IndexedGraph& indexed, IndexedGraph* plan,
                      const Terms& terms) {
  return EdgeCheck(claim, indexed, plan, terms).run();
}

ClaimCheck check_order(const OrderClaim& claim, IndexedGraph& indexed, const Terms& terms) {
  // A link reaches past the names that are switched off, or that an apply leaves alone.
  const auto may_be_absent = [&](const model::Glob& name) {
    return !name.capture_names().empty() || terms.select(name, indexed).empty();
  };
  const Terms lenient{terms.inventory, terms.population, true};
  ClaimCheck all;
  for (std::size_t at = 1; at < claim.names.size(); ++at) {
    for (std::size_t back = at; back-- > 0;) {
      ClaimCheck link = check_edge({claim.names[at], claim.names[back]}, indexed, nullptr,
                                   back + 1 == at ? terms : lenient);
      const bool is_broken = !link.breaches.empty();
      all.applied = all.applied || link.applied;
      std::ranges::move(link.breaches, std::back_inserter(all.breaches));
      if (is_broken || !may_be_absent(claim.names[back])) break;
    }
  }
  return all;
}

}  // namespace tfgd::check
