#include "explain/causes/inputs.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "base/sorted.h"

namespace tfgd::explain {
namespace {

std::optional<std::vector<graph::Edge>> references_by_owner(const diff::CanonicalPhase& phase) {
  std::optional<std::vector<graph::Edge>> edges = phase.references();
  if (!edges) return std::nullopt;
  const auto owner = [&](graph::Vertex vertex) {
    const diff::VertexNames& names = phase.names_of(vertex);
    return names.resource == kNoName ? names.shown : names.resource;
  };
  for (graph::Edge& edge : *edges) edge = {owner(edge.from), owner(edge.to)};
  std::erase_if(*edges, [](graph::Edge edge) { return edge.from == edge.to; });
  return as_set(*std::move(edges));
}

std::vector<std::pair<NameId, std::string_view>> plan_of(const diff::CanonicalRun& run,
                                                         NameId name) {
  std::vector<std::pair<NameId, std::string_view>> plan;
  for (const diff::InstanceFacts& instance : run.instances_of(name)) {
    if (instance.change != nullptr) plan.emplace_back(instance.name, instance.change->word());
  }
  return as_set(std::move(plan));
}

}  // namespace

Releases releases_of(const check::Result& result) {
  const model::Run& before = result.old_run->run();
  const model::Run& after = result.new_run->run();
  if (before.version.empty() || after.version.empty()) return Releases::unknown;
  return before.product == after.product && before.version == after.version ? Releases::same
                                                                            : Releases::different;
}

Inputs::Inputs(const check::Result& result) : result_(result) {
  // Not the result's own phases, which --phase may have narrowed.
  for (const model::PhaseKind kind : {model::PhaseKind::plan, model::PhaseKind::validate}) {
    const diff::CanonicalPhase* before = result.old_run->find(kind);
    const diff::CanonicalPhase* after = result.new_run->find(kind);
    if (before == nullptr || after == nullptr) continue;
    if (!before->build().is_whole() || !after->build().is_whole()) continue;
    auto old_references = references_by_owner(*before);
    auto new_references = references_by_owner(*after);
    if (!old_references || !new_references) continue;
    configuration_ = kind;
    references_ = {*std::move(old_references), *std::move(new_references)};
    return;
  }
}

NameId Inputs::owner_of(NameId name) const {
  const NameId resource = result_.new_run->resource_of(name);
  return resource == kNoName ? name : resource;
}

Origin Inputs::origin_of_references() const {
  const Releases releases = releases_of(result_);
  if (!result_.has_one_configuration) {
    return releases == Releases::same ? Origin::configuration : Origin::unknown;
  }
  // OpenTofu reads files that Terraform does not, and a provider's schema says what can refer.
  const model::Run& before = result_.old_run->run();
  const model::Run& after = result_.new_run->run();
  return releases == Releases::different && before.product == after.product &&
                 before.providers == after.providers
             ? Origin::engine
             : Origin::unknown;
}

std::optional<Reason> Inputs::changed_reference(const diff::Link& edge, Side side) const {
  const graph::Edge reference{owner_of(edge.from), owner_of(edge.to)};
  if (!set_has(references(side), reference) || set_has(references(opposite(side)), reference)) {
    return std::nullopt;
  }
  Reason cause{.kind = Reason::Kind::references,
               .subject = reference.from,
               .side = side,
               .origin = origin_of_references(),
               .edge = edge};
  (side == Side::old_run ? cause.dropped : cause.gained) = {reference.to};
  return cause;
}

std::optional<Reason> Inputs::changed_flag(NameId name) const {
  const NameId resource = result_.new_run->resource_of(name);
  if (resource == kNoName) return std::nullopt;
  for (const Side side : {Side::new_run, Side::old_run}) {
    const diff::CanonicalRun& other = result_.run(opposite(side));
    const NameId setter = setter_of_flag(result_.run(side), resource);
    if (setter == kNoName || !tells_flag(other, resource) ||
        other.facts_of(resource).create_before_destroy) {
      continue;
    }
    const bool is_edited = tells_flag(other, setter) && setter_of_flag(other, setter) != setter;
    Reason cause{.kind = Reason::Kind::create_before_destroy, .subject = setter, .side = side};
    cause.origin = is_edited && !result_.has_one_configuration ? Origin::configuration
                                                               : origin_of_references();
    (side == Side::old_run ? cause.dropped : cause.gained) = {resource};
    return cause;
  }
  return std::nullopt;
}

bool Inputs::leaves_only_engine(NameId name) const {
  return releases_of(result_) == Releases::different && configuration_ &&
         referred_by(owner_of(name), Side::old_run) == referred_by(owner_of(name), Side::new_run);
}

bool Inputs::has_same_plan(NameId name) const {
  const diff::CanonicalRun& before = *result_.old_run;
  const diff::CanonicalRun& after = *result_.new_run;
  if (after.address(name).kind != model::ObjectKind::resource) return true;
  return !before.run().plan_is_known || !after.run().plan_is_known ||
         plan_of(before, name) == plan_of(after, name);
}

std::vector<NameId> Inputs::referred_by(NameId owner, Side side) const {
  std::vector<NameId> referred;
  const std::vector<graph::Edge>& all = references(side);
  for (auto edge = std::ranges::lower_bound(all, graph::Edge{owner, 0});
       edge != all.end() && edge->from == owner; ++edge) {
    // Which vertices stand for a module depends on the release.
    if (result_.new_run->address(edge->to).kind != model::ObjectKind::module) {
      referred.push_back(edge->to);
    }
  }
  return referred;
}

}  // namespace tfgd::explain
