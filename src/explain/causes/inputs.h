#pragma once

// What two logs say of the things that a graph is made from: the release, the references, the
// lifecycle flags and the plan. An origin is named only where these leave no other.

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "check/result.h"
#include "explain/reasons.h"

namespace tfgd::explain {

enum class Releases : std::uint8_t { same, different, unknown };

/// Of a result with two runs.
Releases releases_of(const check::Result& result);

/// Names are shown ones.
class Inputs {
 public:
  /// The result must have two runs. O(E log E) in the references.
  explicit Inputs(const check::Result& result);

  [[nodiscard]] const check::Result& result() const { return result_; }
  /// The phase that holds the whole configuration and nothing else. None unless both logs have
  /// its graph and its references.
  [[nodiscard]] std::optional<model::PhaseKind> configuration() const { return configuration_; }
  /// Between owners, as a sorted set.
  [[nodiscard]] const std::vector<graph::Edge>& references(Side side) const {
    return references_.at(static_cast<std::size_t>(side));
  }
  /// A resource for each of its vertices, and any other vertex for itself.
  [[nodiscard]] NameId owner_of(NameId name) const;

  /// Of any difference in references. The log lists the vertices that they resolve to, and
  /// releases resolve differently, so one of the two must be known to be the same.
  [[nodiscard]] Origin origin_of_references() const;
  /// If an edge of one side is a reference that the other lacks.
  [[nodiscard]] std::optional<Reason> changed_reference(const diff::Link& edge, Side side) const;
  /// If the resource of this name has `create_before_destroy` on one side only.
  [[nodiscard]] std::optional<Reason> changed_flag(NameId name) const;
  /// Whether the releases differ, while a vertex has the same references on both sides.
  [[nodiscard]] bool leaves_only_engine(NameId name) const;
  /// Whether both plans do the same to a vertex's resource, as far as they are known.
  [[nodiscard]] bool has_same_plan(NameId name) const;

 private:
  [[nodiscard]] std::vector<NameId> referred_by(NameId owner, Side side) const;

  const check::Result& result_;
  std::optional<model::PhaseKind> configuration_;
  std::array<std::vector<graph::Edge>, 2> references_;
};

}  // namespace tfgd::explain
