#pragma once

// The files that a stack's plan may depend on. When in doubt, a file is among them: a stack that is
// wrongly skipped passes on nothing.

#include <functional>
#include <set>
#include <string>

#include "repository/search.h"

namespace tfgd::repository {

/// Each path is absolute and free of links. A `*` is any text.
struct Reads {
  std::set<Path> modules;  ///< The stack, and the local modules that it calls at any depth.
  std::set<std::string> named;
  std::set<std::string> mentioned;

  /// A module's own files are those below it, short of the next directory that `has_configuration`.
  /// Markdown counts only where a path names it, and not where one could be anything.
  [[nodiscard]] bool covers(const Path& file,
                            const std::function<bool(const Path&)>& has_configuration) const;

  /// Whether anything that it names lies within `directory`.
  [[nodiscard]] bool enters(const Path& directory) const;

  friend bool operator==(const Reads&, const Reads&) = default;
};

struct Surroundings {
  Summaries& summaries;
  const std::set<Path>& directories;  ///< Those with configuration, which a computed source may be.
  const std::set<Path>& links;
};

/// `files` are further ones that it is given, from its directory.
Reads reads_of(const Path& stack, const Words& files, Surroundings around);

}  // namespace tfgd::repository
