#pragma once

#include <string_view>
#include <vector>

#include "model/glob.h"
#include "model/view.h"

namespace tfgd {

/// Something that a glob names: an action, one of its instances, or another kind of vertex.
struct Match {
  std::string_view name;
  const Group* vertices = nullptr;  ///< Lives as long as the Selector.
  Glob::Captures captures;
};

/// Finds what globs name in one snapshot.
class Selector {
 public:
  Selector(const PhaseView& phase, const Snapshot& snapshot);

  /// In the order of their names.
  [[nodiscard]] std::vector<Match> select(const Glob& glob) const;
  /// All that a glob of this kind could name.
  [[nodiscard]] std::vector<std::string_view> names_like(const Glob& glob) const;

 private:
  using NamedGroups = std::vector<std::pair<std::string_view, Group>>;

  [[nodiscard]] const NamedGroups& candidates_for(const Glob& glob) const;

  NamedGroups actions_;
  NamedGroups instances_;
  NamedGroups vertices_;
};

}  // namespace tfgd
