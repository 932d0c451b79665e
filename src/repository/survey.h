#pragma once

// From the operands of a command to its stacks: found on both sides, paired, and marked as affected
// or not. It runs nothing but git.

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "repository/git_base.h"
#include "repository/tree.h"

namespace tfgd::repository {

struct Query {
  Words operands;  ///< Stacks, or directories to search. Without any, the current one is searched.
  std::optional<std::string> base;
  std::optional<Path> old_directory;
  std::optional<Path> settings_file;
  Words given_files;           ///< That Terraform's options name for every stack.
  Words policy_files;          ///< Rule files and baselines from the command line.
  bool takes_modules = false;  ///< A module that nothing calls is a stack.
};

/// The stacks point into it.
class Survey {
 public:
  /// `scratch` is a private directory. Throws if there is no stack.
  Survey(const Query& query, const Path& scratch, const Environment& user);

  /// Sorted by label.
  [[nodiscard]] const std::vector<Stack>& stacks() const { return stacks_; }
  [[nodiscard]] const Path& root() const { return working_.root(); }
  [[nodiscard]] const Settings& settings() const { return new_tree_.settings(); }

  /// Operands in which there is no stack.
  [[nodiscard]] const Words& skipped() const { return skipped_; }
  /// The places of the settings' entries that match no directory, if there was a search.
  [[nodiscard]] const Words& idle_entries() const { return idle_entries_; }
  /// Changed configuration files, within what was searched, that no stack reads.
  [[nodiscard]] const Words& unread() const { return unread_; }

  /// Call it before an old side is planned.
  void complete_old_side();

 private:
  /// A stack's directory on each side; empty where it has none.
  struct Found {
    Path old_directory;
    Path new_directory;
    std::string name;
    Ground ground = Ground::operand;
  };

  void open_old_side(const Query& query, const Path& scratch, const Environment& user);
  void read_settings(const Query& query);
  void take_operand(const Path& operand, const Path& twin, bool is_named, bool takes_modules);
  void add_gone_beside_operands();
  void pair_renamed();
  void add_stacks(const Found& found, const Query& query);
  void mark_affected(const Query& query);
  void find_idle_entries();
  [[nodiscard]] std::string from_root(const Path& path) const;

  std::vector<Path> operands_;
  std::vector<Path> twins_;
  WorkingTree working_;
  Tree new_tree_;
  std::optional<WorkingTree> old_checkout_;
  std::optional<GitBase> base_;
  std::optional<Tree> other_tree_;
  Tree* old_tree_ = &new_tree_;
  Path settings_file_;

  std::map<Path, Found> found_;  ///< By new directory, or else the old.
  std::vector<Path> searched_;
  std::set<Path> needed_;  ///< The changed files that some stack reads.
  std::vector<Stack> stacks_;
  Words skipped_;
  Words idle_entries_;
  Words unread_;
};

}  // namespace tfgd::repository
