#pragma once

#include <deque>
#include <string_view>

#include "diff/canonical_run.h"

namespace tfgd::comparison {

/// Runs in canonical names, and the table of names that they share. They point at it, at each other
/// and at their logs, so this cannot be moved, and the logs must outlive it.
class Runs {
 public:
  /// With `raw`, names are shown as they were logged.
  explicit Runs(bool raw) : raw_(raw) {}
  Runs(const Runs&) = delete;
  Runs& operator=(const Runs&) = delete;
  ~Runs() = default;

  /// The run of this index, graph or no graph. The options' `raw` is ignored.
  const diff::CanonicalRun& add(const model::Log& log, std::size_t index,
                                diff::CanonicalRun::Options options);
  void add_all(const model::Log& log);

  /// For a name that is in no log.
  NameId intern(std::string_view name) { return names_.intern(name); }

  /// In the order in which they were added.
  [[nodiscard]] const std::deque<diff::CanonicalRun>& all() const { return runs_; }

 private:
  bool raw_;
  NameTable names_;
  std::deque<diff::CanonicalRun> runs_;
};

}  // namespace tfgd::comparison
