#pragma once

// A run in canonical names.
//
// Two logged vertices may share a canonical name, and merging them would invent paths. So graphs
// keep the vertices that were logged, and a view says what each one is called. What it says are
// ids in a table that all runs being compared share, with text that is safe to print.

#include <array>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "dialect/spellings.h"
#include "diff/canonical_phase.h"
#include "model/address.h"
#include "model/log.h"

namespace tfgd::diff {

/// What a plan holds for one instance. The pointers are null where the log says nothing.
struct InstanceFacts {
  NameId name = kNoName;  ///< Canonical.
  const model::PlannedChange* change = nullptr;
  const model::Reasons* reasons = nullptr;

  [[nodiscard]] bool has(model::PlannedAction action) const {
    return change != nullptr && change->action() == action;
  }
  [[nodiscard]] bool is_replaced() const {
    return change != nullptr && model::replaces(change->action());
  }
  [[nodiscard]] bool is_read_late() const { return reasons != nullptr && reasons->late_read; }
};

class CanonicalRun {
 public:
  struct Options {
    bool raw = false;
    /// A later run, whose `moved` blocks rename this one's resources.
    const CanonicalRun* successor = nullptr;
    /// No one named this run, so it is taken for the outcome of the whole log.
    bool stands_for_log = false;
    std::string directory;  ///< Of the root module, for places; empty if it is not known.
  };

  CanonicalRun(const model::Log& log, std::size_t index, NameTable& shared, Options options);
  CanonicalRun(const CanonicalRun&) = delete;
  CanonicalRun& operator=(const CanonicalRun&) = delete;
  ~CanonicalRun() = default;

  [[nodiscard]] const model::Log& log() const { return log_; }
  [[nodiscard]] const model::Run& run() const { return log_.runs[index_]; }
  [[nodiscard]] std::size_t index() const { return index_; }
  [[nodiscard]] bool is_raw() const { return raw_; }
  [[nodiscard]] bool stands_for_log() const { return stands_for_log_; }
  [[nodiscard]] const NameTable& shared() const { return shared_; }
  [[nodiscard]] const std::deque<CanonicalPhase>& phases() const { return phases_; }
  /// The last phase of a kind.
  [[nodiscard]] const CanonicalPhase* find(model::PhaseKind kind) const;

  using Context = dialect::Context;
  [[nodiscard]] const VertexNames& names_of(NameId logged, Context context = Context::other) const {
    const std::vector<VertexNames>& known = names_.at(static_cast<std::size_t>(context));
    return known.empty() || known[logged].shown == kNoName ? work_out_names(logged, context)
                                                           : known[logged];
  }
  /// The resource that a logged fact names; kNoName if it names none.
  [[nodiscard]] NameId resource_in_fact(NameId logged) const {
    return names_of(logged, Context::all_instances).resource;
  }
  /// A logged type or eval node in the shared table.
  [[nodiscard]] NameId share(NameId logged) const;
  /// Every resource and data source that some phase has, or some gated one.
  [[nodiscard]] std::vector<NameId> resources(bool gated_only = false) const;

  /// Pairs of a resource and another, to which the successor moved some of its instances.
  [[nodiscard]] const std::vector<graph::Edge>& heirs() const { return heirs_; }

  // What follows takes a shared name: of a resource, or of any action, instance or vertex of it.

  [[nodiscard]] const model::Address& address(NameId name) const { return addresses_[name]; }
  /// kNoName if the name belongs to no resource or data source that either run has.
  [[nodiscard]] NameId resource_of(NameId name) const;
  /// `X (destroy)` for `X (destroy deposed)`, and any other name as it is.
  [[nodiscard]] NameId action_of(NameId compared) const;
  /// `unknown` also for a resource that the run lacks, and for what is no resource.
  [[nodiscard]] model::Existence existence(NameId name) const { return facts_of(name).existence; }
  /// Null if the log gives none. A provider's name has one too.
  [[nodiscard]] const model::Place* place_of(NameId name) const;
  /// Of the innermost `module` block around it that was not downloaded. Only a capture gives those.
  [[nodiscard]] const model::Place* place_of_call(NameId name) const;

  /// The names in these facts are logged ones: see `names_of`.
  [[nodiscard]] const model::ResourceFacts& facts_of(NameId name) const;
  /// The resource's instances that have a planned change or a reason, in the order of their ids.
  [[nodiscard]] std::span<const InstanceFacts> instances_of(NameId name) const;

 private:
  struct Facts {
    model::ResourceFacts resource;
    std::vector<InstanceFacts> instances;
  };

  using FactsByName = std::unordered_map<NameId, Facts>;

  void follow_moves(const CanonicalRun& successor);
  void note_deposed_keys();
  [[nodiscard]] const VertexNames& work_out_names(NameId logged, Context context) const;
  [[nodiscard]] VertexNames& slot_for(NameId logged, Context context) const;
  [[nodiscard]] VertexNames intern_names(std::string_view text, Context context) const;
  /// By resource or provider. Gathered when first asked for.
  [[nodiscard]] const FactsByName& facts() const;
  void gather_instances(FactsByName& facts) const;

  const model::Log& log_;
  std::size_t index_;
  NameTable& shared_;
  bool raw_;
  bool stands_for_log_;
  std::string directory_;
  dialect::Canonicalizer canonicalizer_;
  std::vector<graph::Edge> heirs_;
  mutable std::array<std::vector<VertexNames>, 4> names_;  ///< By context, filled when asked.
  std::deque<CanonicalPhase> phases_;
  model::Addresses addresses_{shared_};
  std::vector<std::string_view> deposed_keys_;  ///< A sorted set.
  mutable std::optional<FactsByName> facts_;
};

/// Whether a resource counts in a comparison. A side that cannot tell takes the other's answer,
/// and where neither can, it exists.
constexpr bool exists(model::Existence own, model::Existence other = model::Existence::unknown) {
  return (own == model::Existence::unknown ? other : own) != model::Existence::declared;
}

}  // namespace tfgd::diff
