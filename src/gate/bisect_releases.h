#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "comparison/estate.h"
#include "gate/bisection.h"
#include "gate/job.h"

namespace tfgd::gate {

struct TriedRelease {
  dialect::Release release;
  std::optional<Trial> trial;  ///< None for the oldest, and for one that was not needed.
};

struct Bisected {
  std::vector<TriedRelease> releases;  ///< The oldest first.
  Bisection found;
  comparison::Estate estate;  ///< The comparison that accounts for the outcome.
};

/// Holds each release that it needs to try against the oldest, on the job's one stack.
Bisected bisect_releases(const Job& job, std::span<const std::string> releases,
                         comparison::Request request);

}  // namespace tfgd::gate
