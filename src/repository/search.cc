#include "repository/search.h"

#include <algorithm>
#include <iterator>
#include <span>
#include <string_view>
#include <utility>

#include "base/text.h"

namespace tfgd::repository {

std::string resolved_pattern(const std::string& pattern, const FileView& files) {
  const std::size_t star = pattern.find('*');
  if (star == std::string::npos) return files.resolve(pattern);
  const std::size_t slash = pattern.rfind('/', star);
  std::string_view rest = std::string_view(pattern).substr(slash + 1);
  if (slash == std::string::npos) return "*" + pattern.substr(pattern.rfind('*') + 1);
  Path start = files.resolve(pattern.substr(0, slash + 1));
  if (!contains(rest, "..")) return start / replace_all(rest, "//", "/");
  for (; contains(rest, ".."); rest = after(rest, "..")) start = start.parent_path();
  return start / "*";
}

bool pattern_covers(const std::string& pattern, const std::string& path) {
  const std::vector<std::string_view> parts = split(pattern, '*');
  std::string_view rest = path;
  if (!consume(rest, parts[0])) return false;
  if (parts.size() == 1) return rest.empty() || rest.starts_with('/') || pattern == "/";
  for (const std::string_view part : std::span(parts).subspan(1, parts.size() - 2)) {
    if (!contains(rest, part)) return false;
    rest = after(rest, part);
  }
  return rest.ends_with(parts.back()) || contains(rest, std::string(parts.back()) + "/");
}

std::vector<Path> directories_named(const std::string& pattern, const FileView& files,
                                    const std::set<Path>& directories) {
  const std::string resolved = resolved_pattern(pattern, files);
  if (!contains(resolved, "*")) return {resolved};
  std::vector<Path> found;
  std::ranges::copy_if(directories, std::back_inserter(found),
                       [&](const Path& directory) { return pattern_covers(resolved, directory); });
  return found;
}

Search::Search(Summaries& summaries, const Settings& settings, const std::set<Path>& candidates)
    : summaries_(summaries), settings_(settings) {
  for (const Path& directory : candidates) {
    if (!summaries.of(directory).is_empty()) directories_.insert(directories_.end(), directory);
  }
  for (const Path& directory : directories_) {
    if (is_excluded(directory)) continue;
    const Summary& summary = summaries.of(directory);
    mark(summary.modules, called_);
    mark(summary.unit_sources, unit_sources_);
    // A file that others include gives them its source, which is no call of its own directory.
    if (summary.has_unit_file) unit_sources_.erase(directory);
    for (const Path file : summary.includes) {
      if (file.filename() == "terragrunt.hcl") included_.insert(file.parent_path());
    }
  }
}

void Search::mark(const Words& patterns, std::set<Path>& marked) const {
  for (const std::string& pattern : patterns) {
    if (pattern.starts_with('*')) continue;  // It would hide every stack.
    for (Path& one : directories_named(pattern, summaries_.files(), directories_)) {
      marked.insert(std::move(one));
    }
  }
}

bool Search::is_excluded(const Path& directory) const {
  return !settings_.excluded.empty() &&
         settings_.excludes(directory.lexically_relative(summaries_.root()));
}

bool Search::is_uncalled(const Path& directory) const {
  return !called_.contains(directory) && !unit_sources_.contains(directory) &&
         !included_.contains(directory) && !is_excluded(directory);
}

std::optional<Ground> Search::ground_of(const Path& directory) const {
  const Summary& summary = summaries_.of(directory);
  if (is_excluded(directory) || (included_.contains(directory) && !summary.has_configuration))
    return std::nullopt;
  if (summary.has_unit_file && !included_.contains(directory)) return Ground::unit;
  if (settings_.entry_for(directory.lexically_relative(summaries_.root())) != nullptr)
    return Ground::settings;
  // Terragrunt fills in the empty backend block of a unit's source.
  if (summary.has_backend && !unit_sources_.contains(directory)) return Ground::backend;
  if (!is_uncalled(directory)) return std::nullopt;
  if (summary.has_provider) return Ground::provider;
  return summary.has_state ? std::optional(Ground::state) : std::nullopt;
}

std::map<Path, Ground> Search::stacks_in(const Path& top, bool takes_modules) const {
  std::map<Path, Ground> stacks;
  std::map<Path, Ground> modules;
  for (auto at = directories_.lower_bound(top);
       at != directories_.end() && system::is_within(*at, top); ++at) {
    if (const std::optional<Ground> ground = ground_of(*at)) {
      stacks.emplace(*at, *ground);
    } else if (is_uncalled(*at)) {
      modules.emplace(*at, Ground::uncalled);
    }
  }
  if (takes_modules || stacks.empty()) stacks.merge(modules);
  return stacks;
}

}  // namespace tfgd::repository
