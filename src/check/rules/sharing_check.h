#pragma once

// An `edge` with `sharing`. Most races have one form: two resources refer to the same third, and
// one must wait for the other.
//
//     nat ──▶ subnet ──▶ vpc ◀── gateway        sharing: [subnet, vpc]
//      ╰╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌▶╯

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "check/rules/claim_check.h"

namespace tfgd::check {

class SharingCheck {
 public:
  /// The run must outlive it.
  explicit SharingCheck(const diff::CanonicalRun& run);

  /// Whether both ends have a match that counts, in any graph of the run.
  [[nodiscard]] bool has_ends(const EdgeClaim& claim, Population population) const;

  /// None if the run has no whole plan graph with its references.
  std::optional<ClaimCheck> check(const EdgeClaim& claim, Population population);

 private:
  using Resources = std::vector<NameId>;  ///< A sorted set.

  /// One that should wait, and those that it should wait for on account of one shared resource.
  struct Duty {
    NameId waiter = kNoName;
    NameId shared = kNoName;
    const Resources* partners = nullptr;
  };

  [[nodiscard]] Resources matches_of(const model::Glob& glob, Population population) const;
  bool finds_references();
  /// Through variables, locals and outputs. A module's own vertices would join everything.
  const Resources& referred_to_by(NameId resource);
  Resources reached_by(NameId resource, std::span<const Resources> steps);
  /// Those of the duties' pairs that hold, either way round.
  [[nodiscard]] std::vector<graph::Edge> held_among(std::span<const Duty> duties) const;
  /// The partners that the duty's resource should wait for, and does not.
  [[nodiscard]] Resources unawaited(const Duty& duty, bool one_will_do,
                                    const std::vector<graph::Edge>& held) const;

  const diff::CanonicalRun& run_;
  const diff::CanonicalPhase* plan_;
  Resources resources_;
  std::unordered_map<graph::Vertex, graph::Group> references_;
  std::unordered_map<NameId, Resources> referred_to_;
};

}  // namespace tfgd::check
