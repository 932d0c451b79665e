#include "comparison/runs.h"

#include <utility>

namespace tfgd::comparison {

const diff::CanonicalRun& Runs::add(const model::Log& log, std::size_t index,
                                    diff::CanonicalRun::Options options) {
  options.raw = raw_;
  return runs_.emplace_back(log, index, names_, std::move(options));
}

void Runs::add_all(const model::Log& log) {
  for (std::size_t index = 0; index < log.runs.size(); ++index) {
    runs_.emplace_back(log, index, names_, diff::CanonicalRun::Options{raw_});
  }
}

}  // namespace tfgd::comparison
