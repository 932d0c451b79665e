#pragma once

// Which directories of one side are stacks.

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/enum_names.h"
#include "repository/settings.h"
#include "repository/summary.h"

namespace tfgd::repository {

/// Why a directory is a stack.
enum class Ground : std::uint8_t { operand, settings, unit, backend, provider, state, uncalled };

constexpr auto words_for(Ground /*unused*/) {
  return word_list("operand", "settings", "unit", "backend", "provider", "state", "uncalled");
}

class Search {
 public:
  /// `candidates` has every directory that may hold configuration. Reads them all.
  Search(Summaries& summaries, const Settings& settings, const std::set<Path>& candidates);

  /// Those that do.
  [[nodiscard]] const std::set<Path>& directories() const { return directories_; }

  /// At or below `top`. With `takes_modules`, or if there is no other, all that nothing calls too.
  [[nodiscard]] std::map<Path, Ground> stacks_in(const Path& top, bool takes_modules) const;

  /// Whether nothing calls or includes it, and the settings do not exclude it.
  [[nodiscard]] bool is_uncalled(const Path& directory) const;
  [[nodiscard]] bool is_included(const Path& directory) const {
    return included_.contains(directory);
  }

 private:
  [[nodiscard]] std::optional<Ground> ground_of(const Path& directory) const;
  [[nodiscard]] bool is_excluded(const Path& directory) const;
  void mark(const Words& patterns, std::set<Path>& marked) const;

  Summaries& summaries_;
  const Settings& settings_;
  std::set<Path> directories_;
  std::set<Path> called_;
  std::set<Path> unit_sources_;
  std::set<Path> included_;
};

/// The directories that a module's `source` may be. One that could be anything matches them all.
std::vector<Path> directories_named(const std::string& pattern, const FileView& files,
                                    const std::set<Path>& directories);

/// A pattern with the links and dots before its first `*` resolved, and none after.
std::string resolved_pattern(const std::string& pattern, const FileView& files);

/// Whether it names the path, or a directory above it.
bool pattern_covers(const std::string& pattern, const std::string& path);

}  // namespace tfgd::repository
