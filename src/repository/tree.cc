#include "repository/tree.h"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <iterator>
#include <string_view>
#include <utility>

#include "base/lists.h"
#include "base/text.h"
#include "repository/config/module.h"

namespace tfgd::repository {

Tree::Tree(WorkingTree& working, const FileView& files, std::set<Path> changes, Tree* twin)
    : working_(working),
      changes_(std::move(changes)),
      summaries_(files, working.root(), twin == nullptr ? nullptr : &twin->summaries_),
      pins_(files) {}

bool Tree::read_settings_from(const Path& file, const std::string& shown_as) {
  const std::optional<std::string> text = files().read(files().resolve(file));
  if (text) settings_ = read_settings(*text, printable(shown_as));
  return text.has_value();
}

const Search& Tree::search() {
  if (search_) return *search_;
  const Listing& listing = working_.listing();
  links_ = listing.links;
  std::set<Path> candidates;
  for (const std::set<Path>* paths : {&listing.files, &std::as_const(changes_)}) {
    for (const Path& file : *paths) {
      const std::string_view name =
          std::string_view(file.native()).substr(file.native().rfind('/') + 1);
      if ((is_configuration_file(name) || is_unit_file(name)) && !is_downloaded(file))
        candidates.insert(candidates.end(), file.parent_path());
    }
  }
  for (const Path& file : changes_) {
    if (files().type_of(file) == std::filesystem::file_type::symlink) links_.insert(file);
  }
  return search_.emplace(summaries_, settings_, candidates);
}

std::vector<Path> Tree::dependencies_of(const Path& unit) {
  std::set<Path> units;
  for (std::deque<Path> waiting{unit}; !waiting.empty(); waiting.pop_front()) {
    for (const std::string& pattern : summaries_.of(waiting.front()).dependencies) {
      for (const Path& other : directories_named(pattern, files(), search().directories())) {
        if (units.insert(other).second) waiting.push_back(other);
      }
    }
  }
  return {units.begin(), units.end()};
}

Configuration Tree::configuration_of(const Path& directory, Inputs inputs,
                                     const Words& given_files) {
  const Summary& summary = summaries_.of(directory);
  Words named = inputs.variable_files;
  std::ranges::copy_if(inputs.backend_settings, std::back_inserter(named),
                       [](const std::string& setting) { return !contains(setting, "="); });
  // TF_CLI_ARGS may name a file.
  for (const auto& [name, value] : inputs.environment) append(named, climbing_paths(value));
  for (const std::string& file : given_files) {
    named.insert(named.end(), {file, std::filesystem::absolute(file)});
  }
  const std::set<Path> unsearched;
  Configuration made{
      .directory = directory,
      .files = &files(),
      .root = working_.is_repository() ? root() : Path(),
      .inputs = std::move(inputs),
      .pin = pins_.at(directory),
      .reads = reads_of(directory, named,
                        {summaries_, search_ ? search_->directories() : unsearched, links_}),
      .variables = summary.variables,
      .is_unit = summary.has_unit_file,
      .tracks_lock_file = working_.tracks(directory / ".terraform.lock.hcl")};
  if (!made.is_unit) return made;
  made.dependencies = dependencies_of(directory);
  // A unit's own source overrides one that it includes.
  if (!summary.unit_sources.empty() && !contains(summary.unit_sources[0], "*")) {
    made.unit_source = files().resolve(summary.unit_sources[0]);
  } else if (summary.has_configuration) {
    made.unit_source = directory;
  }
  return made;
}

}  // namespace tfgd::repository
