#pragma once

// Runs as a JSON file: names and structure, with no values, texts, log lines or times of day.
// docs/snapshots.md describes the formats; every released one is read, and the newest is written.

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "model/log.h"

namespace tfgd::source {

inline constexpr std::string_view kSnapshotFormat = "tfgraphdiff-snapshot";
inline constexpr int kNewestSnapshotFormat = 2;

/// A run, and the log whose names it uses.
struct StoredRun {
  const model::Log* log = nullptr;
  const model::Run* run = nullptr;
};

/// At least one run, in the order in which they ran. Each is stored as it is, full or lean. With a
/// salt, the names that users chose are replaced. Throws if only some runs are anonymized.
std::string write_snapshot(std::span<const StoredRun> runs, const std::optional<std::string>& salt);

/// Judges by the start of a file.
bool is_snapshot(std::string_view start);

/// Throws if it is malformed or of a newer format.
model::Log read_snapshot(std::string_view text);

}  // namespace tfgd::source
