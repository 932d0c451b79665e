#include "explain/causes/ordering_causes.h"

#include <algorithm>
#include <array>
#include <utility>

#include "dialect/step_roles.h"

namespace tfgd::explain {

using Anchor = diff::BreakFinder::Anchor;

Reason OrderingCauses::explain(const check::Finding& finding, Side side) {
  const graph::Edge pair{finding.from, finding.to};
  const auto* change = finding.as<check::OrderingChange>();
  if (change != nullptr && change->is_behind_accepted) return by_own_path(finding);
  // A reference that is added can also pass the flag on, and it is the flag that turns an edge.
  if (finding.check == check::Check::ordering_reversed) {
    if (std::optional<Reason> cause = by_flag(pair)) return *cause;
  }
  if (std::optional<Reason> cause = by_reference(pair, side)) return *cause;

  std::optional<diff::Link> broken = find_break(finding.phases.front(), side, Anchor::waits, pair);
  // Where only some instances differ, the actions are ordered on both sides.
  if (!broken && finding.evidence && finding.evidence->blame) {
    broken = finding.evidence->blame->broken;
  }
  if (broken && !destroys(broken->from) && !destroys(broken->to)) {
    if (std::optional<Reason> cause = inputs_.changed_reference(*broken, side)) return *cause;
    // The resource is still referred to, by another key.
    if (finding.check == check::Check::instance_ordering_lost && broken->step != nullptr &&
        broken->step->name == dialect::steps::kReference &&
        !inputs_.result().new_run->address(broken->to).key.empty()) {
      return {.kind = Reason::Kind::references,
              .subject = inputs_.owner_of(broken->from),
              .side = side,
              .origin = inputs_.origin_of_references(),
              .edge = broken,
              .dropped = {broken->to}};
    }
  }
  if (std::optional<Reason> cause = by_flag(pair)) return *cause;
  return broken ? by_step(*broken, pair, side) : Reason{};
}

std::optional<Reason> OrderingCauses::by_reference(graph::Edge pair, Side side) {
  if (!inputs_.configuration()) return std::nullopt;
  const graph::Edge resources{inputs_.owner_of(pair.from), inputs_.owner_of(pair.to)};
  if (resources.from == resources.to) return std::nullopt;
  const auto ask = [&](Anchor anchor) -> std::optional<Reason> {
    const std::optional<diff::Link> broken =
        find_break(*inputs_.configuration(), side, anchor, resources);
    return broken ? inputs_.changed_reference(*broken, side) : std::nullopt;
  };
  std::optional<Reason> cause;
  if (!destroys(pair.from) || !destroys(pair.to)) cause = ask(Anchor::waits);
  if (!cause && (destroys(pair.from) || destroys(pair.to))) cause = ask(Anchor::is_awaited);
  return cause;
}

std::optional<diff::Link> OrderingCauses::find_break(model::PhaseKind kind, Side side,
                                                     Anchor anchor, graph::Edge pair) {
  const diff::CanonicalPhase* holder = inputs_.result().run(side).find(kind);
  const diff::CanonicalPhase* other = inputs_.result().run(opposite(side)).find(kind);
  if (holder == nullptr || other == nullptr) return std::nullopt;
  Searches& searches =
      searches_.try_emplace({kind, side, anchor}, *holder, *other, anchor).first->second;
  const std::optional<graph::Edge> edge = searches.finder.find(pair.from, pair.to);
  if (!edge) return std::nullopt;
  return searches.history.link(*edge);
}

Reason OrderingCauses::by_own_path(const check::Finding& loss) const {
  if (!loss.evidence) return {};
  const diff::Link& broken = loss.evidence->blame.value().broken;
  // Destructions wait for each other against the references.
  diff::Link reference = broken;
  if (destroys(broken.from) && destroys(broken.to)) std::swap(reference.from, reference.to);
  if (std::optional<Reason> cause = inputs_.changed_reference(reference, Side::old_run))
    return *cause;
  return by_step(broken, {loss.from, loss.to}, Side::old_run);
}

std::optional<Reason> OrderingCauses::by_flag(graph::Edge pair) const {
  for (const NameId action : {pair.to, pair.from}) {
    if (!destroys(action)) continue;
    if (std::optional<Reason> cause = inputs_.changed_flag(action)) return cause;
  }
  return std::nullopt;
}

Reason OrderingCauses::by_step(const diff::Link& broken, graph::Edge pair, Side side) const {
  const check::Result& result = inputs_.result();
  const std::array ends{pair.from, pair.to, broken.from, broken.to};
  const bool has_same_plan =
      std::ranges::all_of(ends, [&](NameId end) { return inputs_.has_same_plan(end); });
  Reason cause{.kind = Reason::Kind::step, .side = side, .edge = broken};
  if (broken.is_stored) {
    cause.kind = Reason::Kind::stored_dependency;
    if (has_same_plan && releases_of(result) == Releases::same) cause.origin = Origin::state;
    return cause;
  }
  if (broken.step != nullptr) cause.words = {broken.step->name};
  // No reference says which provider a resource uses, or which module it is in.
  const bool may_be_edited =
      result.new_run->address(broken.to).kind == model::ObjectKind::provider ||
      result.new_run->address(broken.from).kind == model::ObjectKind::module;
  const bool has_same_references = !may_be_edited && inputs_.leaves_only_engine(broken.from) &&
                                   inputs_.leaves_only_engine(pair.from) &&
                                   inputs_.leaves_only_engine(pair.to);
  if (has_same_plan && (has_same_references || inputs_.origin_of_references() == Origin::engine)) {
    cause.origin = Origin::engine;
  } else {
    cause.subject = inputs_.owner_of(broken.from);
  }
  return cause;
}

}  // namespace tfgd::explain
