#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "diff/canonical_run.h"

namespace YAML {  // NOLINT(readability-identifier-naming)
class Emitter;
}  // namespace YAML

namespace tfgd::report {

/// A rule file that pins the nearest orderings of the resources that exist, in one stack or
/// several. Throws if a run lacks some, if there are more than a rule file may hold, or if there is
/// none in any stack.
class RuleFileWriter {
 public:
  RuleFileWriter();
  RuleFileWriter(const RuleFileWriter&) = delete;
  RuleFileWriter& operator=(const RuleFileWriter&) = delete;
  ~RuleFileWriter();

  /// The rules name `stack`, unless that is empty.
  void add(const diff::CanonicalRun& run, const std::string& stack);
  /// `path` is what to blame if there is no rule.
  std::string finish(const std::string& path) &&;

 private:
  std::unique_ptr<YAML::Emitter> yaml_;  ///< Made for the first run.
  std::size_t rules_ = 0;
};

}  // namespace tfgd::report
