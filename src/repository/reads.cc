#include "repository/reads.h"

#include <algorithm>
#include <deque>
#include <iterator>

#include "repository/config/module.h"

namespace tfgd::repository {

bool Reads::covers(const Path& file,
                   const std::function<bool(const Path&)>& has_configuration) const {
  const bool is_prose = file.native().ends_with(".md");
  const auto names_it = [&](const std::string& pattern) {
    return !(is_prose && pattern == "*") && pattern_covers(pattern, file);
  };
  if (std::ranges::any_of(named, names_it)) return true;
  if (is_prose) return mentioned.contains(file);
  if (std::ranges::any_of(mentioned, names_it) || enters(file)) return true;
  for (Path above = file; above.has_relative_path();) {
    above = above.parent_path();
    if (modules.contains(above)) return true;
    if (has_configuration(above)) break;
  }
  return false;
}

bool Reads::enters(const Path& directory) const {
  const auto module = modules.lower_bound(directory);
  const auto file = named.lower_bound(directory.native() + "/");
  return (module != modules.end() && system::is_within(*module, directory)) ||
         (file != named.end() && file->starts_with(directory.native() + "/"));
}

Reads reads_of(const Path& stack, const Words& files, Surroundings around) {
  const FileView& view = around.summaries.files();
  Reads reads;
  const auto add = [&](const Words& paths, std::set<std::string>& patterns) {
    for (const std::string& path : paths) {
      patterns.insert(
          resolved_pattern(path.starts_with('*') ? path : (stack / path).native(), view));
    }
  };
  add(files, reads.named);
  for (const std::string& file : files) {
    add(climbing_paths(view.read(view.resolve(stack / file)).value_or("")), reads.mentioned);
  }
  for (std::deque<Path> waiting{stack}; !waiting.empty(); waiting.pop_front()) {
    if (!reads.modules.insert(waiting.front()).second) continue;
    const Summary& summary = around.summaries.of(waiting.front());
    add(summary.read, reads.named);
    add(summary.mentioned, reads.mentioned);
    for (const Words* sources : {&summary.modules, &summary.unit_sources}) {
      for (const std::string& source : *sources) {
        std::ranges::move(directories_named(source, view, around.directories),
                          std::back_inserter(waiting));
      }
    }
  }
  const auto has_configuration = [&](const Path& above) {
    return around.directories.contains(above);
  };
  for (std::size_t known = 0; known != reads.mentioned.size() + 1;) {
    known = reads.mentioned.size() + 1;
    for (const Path& link : around.links) {
      if (reads.covers(link, has_configuration)) reads.mentioned.insert(view.resolve(link));
    }
  }
  return reads;
}

}  // namespace tfgd::repository
