#pragma once

// One side of a survey: its files, its settings, and the stacks among them.

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "repository/stack.h"
#include "repository/working_tree.h"

namespace tfgd::repository {

class Tree {
 public:
  /// `files` is the working tree, or that with `changes` undone. Where they agree, `twin` is asked.
  Tree(WorkingTree& working, const FileView& files, std::set<Path> changes = {},
       Tree* twin = nullptr);

  [[nodiscard]] const FileView& files() const { return summaries_.files(); }
  [[nodiscard]] const Path& root() const { return working_.root(); }

  /// False if there is no such file. Throws if it has a mistake.
  bool read_settings_from(const Path& file, const std::string& shown_as);
  void take_settings_of(const Tree& other) { settings_ = other.settings_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }

  /// Reads every directory of configuration, when first asked for.
  const Search& search();

  /// Whether it has configuration, or is a unit. `directory` is free of links.
  bool has_stack_files(const Path& directory) { return !summaries_.of(directory).is_empty(); }

  /// `given_files` are those that the command line gives every stack.
  Configuration configuration_of(const Path& directory, Inputs inputs, const Words& given_files);

 private:
  std::vector<Path> dependencies_of(const Path& unit);

  WorkingTree& working_;
  std::set<Path> changes_;
  Summaries summaries_;
  Pins pins_;
  Settings settings_;
  std::optional<Search> search_;
  std::set<Path> links_;
};

}  // namespace tfgd::repository
