#include "diff/canonical_run.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/sorted.h"
#include "base/text.h"
#include "dialect/releases.h"
#include "graph/sorting.h"
#include "model/address.h"

namespace tfgd::diff {
namespace {

/// Of a sorted list, the resource with this address, or those in the module that has it.
std::span<const std::string> resources_at(const std::string& address,
                                          const std::vector<std::string>& resources) {
  const auto same = std::ranges::lower_bound(resources, address);
  if (same != resources.end() && *same == address) return {same, 1};
  return {std::ranges::lower_bound(resources, address + "."),
          std::ranges::lower_bound(resources, address + "/")};
}

}  // namespace

CanonicalRun::CanonicalRun(const model::Log& log, std::size_t index, NameTable& shared,
                           Options options)
    : log_(log),
      index_(index),
      shared_(shared),
      raw_(options.raw),
      stands_for_log_(options.stands_for_log),
      directory_(std::move(options.directory)) {
  for (const model::Phase& phase : run().phases) {
    for (const model::Node& node : phase.build.graph.nodes) {
      canonicalizer_.notice_vertex(log.names[node.name]);
    }
  }
  // A lean snapshot's names are canonical already.
  const auto is_lean = [](const model::Phase& phase) { return phase.build.is_lean(); };
  if (dialect::has_trait(run(), dialect::Trait::go_quoted_keys) &&
      std::ranges::none_of(run().phases, is_lean)) {
    canonicalizer_.read_keys_as(dialect::KeyQuoting::go);
  }
  note_deposed_keys();
  if (options.successor != nullptr) follow_moves(*options.successor);
  for (const model::Phase& phase : run().phases) phases_.emplace_back(*this, phase);
}

void CanonicalRun::follow_moves(const CanonicalRun& successor) {
  if (successor.run().moves.empty()) return;
  const std::vector<std::string> remaining =
      graph::texts(successor.resources(), successor.shared());
  const NameTable& names = successor.log().names;
  // A `moved` block stays in a configuration for long. If this run has it too, it has moved
  // already.
  std::map<NameId, NameId> moves = successor.run().moves;
  for (const auto& [from, to] : run().moves) {
    const auto same = moves.find(names.find(log_.names[from]).value_or(kNoName));
    if (same != moves.end() && names[same->second] == log_.names[to]) moves.erase(same);
  }
  for (const auto& [from, to] : moves) {
    const std::string address = model::without_keys(names[from]);
    // If only some instances moved, or the address was taken again, it still names something.
    const bool vacates = resources_at(address, remaining).empty();
    if (vacates || address != names[from] || address == model::without_keys(names[to])) {
      canonicalizer_.follow_move(names[from], names[to], vacates);
    }
  }
  for (const auto& [from, to] : moves) {
    const std::string address = model::without_keys(names[to]);
    for (const std::string& heir : resources_at(address, remaining)) {
      const std::string before = model::without_keys(names[from]) + heir.substr(address.size());
      const std::string now = canonicalizer_.meaning(before, Context::all_instances).resource;
      if (now != heir) heirs_.push_back({shared_.intern(printable(now)), shared_.intern(heir)});
    }
  }
  make_set(heirs_);
}

void CanonicalRun::note_deposed_keys() {
  deposed_keys_.assign(run().deposed_keys.begin(), run().deposed_keys.end());
  // A snapshot may lack that list, but a plan has a vertex for each such object.
  for (const model::Phase& phase : run().phases) {
    if (!model::is_planning(phase.kind)) continue;
    for (const model::Node& node : phase.build.graph.nodes) {
      if (!contains(log_.names[node.name], "deposed ")) continue;
      const std::string_view key = model::parse_address(log_.names[node.name]).deposed_key();
      if (!key.empty()) deposed_keys_.push_back(key);
    }
  }
  make_set(deposed_keys_);
}

const CanonicalPhase* CanonicalRun::find(model::PhaseKind kind) const {
  const auto found =
      std::ranges::find(phases_.rbegin(), phases_.rend(), kind, &CanonicalPhase::kind);
  return found == phases_.rend() ? nullptr : &*found;
}

const VertexNames& CanonicalRun::work_out_names(NameId logged, Context context) const {
  VertexNames& names = slot_for(logged, context);

  const std::string_view text = log_.names[logged];
  if (!canonicalizer_.is_changed_by(context, text)) context = Context::other;
  VertexNames& worked_out = slot_for(logged, context);
  if (worked_out.shown == kNoName) worked_out = intern_names(text, context);
  return names = worked_out;
}

inline VertexNames& CanonicalRun::slot_for(NameId logged, Context context) const {
  std::vector<VertexNames>& known = names_.at(static_cast<std::size_t>(context));
  if (known.empty()) known.resize(log_.names.size());
  return known[logged];
}

VertexNames CanonicalRun::intern_names(std::string_view text, Context context) const {
  const dialect::Meaning meaning = canonicalizer_.meaning(text, context);
  VertexNames names{.canonical = shared_.intern(printable(meaning.name))};
  const auto intern = [&](const std::string& part) {
    if (part == meaning.name) return names.canonical;
    return part.empty() ? kNoName : shared_.intern(printable(part));
  };
  names.shown = raw_ ? shared_.intern(printable(dialect::without_values(text))) : names.canonical;
  names.resource = intern(meaning.resource);
  names.action = intern(meaning.action);
  names.instance = intern(meaning.instance);
  names.kind = meaning.kind;
  const bool is_leftover = context == Context::applying && names.action != kNoName &&
                           set_has(deposed_keys_, meaning.deposed_key);
  names.compared = is_leftover ? intern(meaning.resource + " (destroy deposed)") : names.action;
  return names;
}

NameId CanonicalRun::share(NameId logged) const {
  return logged == kNoName ? kNoName : shared_.intern(printable(log_.names[logged]));
}

std::vector<NameId> CanonicalRun::resources(bool gated_only) const {
  std::vector<NameId> resources;
  for (const CanonicalPhase& phase : phases_) {
    if (gated_only && !model::is_gated(phase.kind())) continue;
    for (const model::Node& node : phase.build().graph.nodes) {
      resources.push_back(phase.names_of(node.name).resource);
    }
  }
  std::erase(resources, kNoName);
  make_set(resources);
  std::vector<NameId> split_off;
  for (const auto [resource, heir] : heirs_) {
    if (set_has(resources, resource)) split_off.push_back(heir);
  }
  return set_either(resources, as_set(std::move(split_off)));
}

}  // namespace tfgd::diff
