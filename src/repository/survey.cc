#include "repository/survey.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "base/error.h"
#include "base/sorted.h"
#include "repository/config/module.h"
#include "repository/other_checkout.h"

namespace tfgd::repository {
namespace {

namespace fs = std::filesystem;

Path tidied(const Path& path) {
  const Path normal = path.lexically_normal();
  return normal.has_filename() || !normal.has_relative_path() ? normal : normal.parent_path();
}

Path real_path_of(const Path& path) {
  return FileView::as_they_are().resolve(fs::absolute(path));
}

std::vector<Path> operands_in(const Query& query) {
  std::vector<Path> operands;
  for (const std::string& operand : query.operands) {
    if (operand.empty()) throw Error("the name of a directory is empty");
    operands.push_back(tidied(operand));
  }
  return operands.empty() ? std::vector<Path>{"."} : operands;
}

}  // namespace

Survey::Survey(const Query& query, const Path& scratch, const Environment& user)
    : operands_(operands_in(query)),
      twins_(query.old_directory ? twins_of(operands_, *query.old_directory) : operands_),
      working_(real_path_of(operands_[0]), scratch / "new", user),
      new_tree_(working_, FileView::as_they_are()) {
  open_old_side(query, scratch, user);
  read_settings(query);
  if (base_) {
    new_tree_.search();
    old_tree_->search();
  }
  for (std::size_t at = 0; at < operands_.size(); ++at) {
    take_operand(operands_[at], twins_[at], !query.operands.empty(), query.takes_modules);
  }
  if (found_.empty()) {
    throw Error(fmt::format(
        "{}: no Terraform configuration in {}; name the root modules, or list them in {}",
        operands_[0].native(), operands_.size() == 1 ? "this directory" : "it or the others",
        kSettingsFile));
  }
  if (base_) {
    pair_renamed();
    add_gone_beside_operands();
  }
  for (const auto& [directory, found] : found_) add_stacks(found, query);
  std::ranges::sort(stacks_, {}, &Stack::label);
  if (base_) mark_affected(query);
  if (!searched_.empty()) find_idle_entries();
}

void Survey::open_old_side(const Query& query, const Path& scratch, const Environment& user) {
  if (query.base) {
    base_.emplace(working_, *query.base, scratch / "base");
    old_tree_ = &other_tree_.emplace(working_, base_->files(), base_->changes(), &new_tree_);
  } else if (query.old_directory) {
    old_checkout_.emplace(real_path_of(*query.old_directory), scratch / "old", user);
    old_tree_ = &other_tree_.emplace(*old_checkout_, FileView::as_they_are());
  }
}

void Survey::read_settings(const Query& query) {
  settings_file_ =
      query.settings_file ? real_path_of(*query.settings_file) : root() / kSettingsFile;
  const std::string shown = query.settings_file.value_or(kSettingsFile);
  if (!new_tree_.read_settings_from(settings_file_, shown) && query.settings_file) {
    throw Error(fmt::format("{}: no such file", shown));
  }
  if (!other_tree_) return;
  if (base_) base_->restore([&](const Path& file) { return file == settings_file_; });
  const Path old_file =
      base_ || query.settings_file ? settings_file_ : old_tree_->root() / kSettingsFile;
  if (!old_tree_->read_settings_from(old_file, shown + " on the old side")) {
    old_tree_->take_settings_of(new_tree_);
  }
}

std::string Survey::from_root(const Path& path) const {
  return system::is_within(path, root()) ? path.lexically_relative(root()) : path;
}

void Survey::take_operand(const Path& operand, const Path& twin, bool is_named,
                          bool takes_modules) {
  const Path now = real_path_of(operand);
  const Path old = old_tree_->files().resolve(fs::absolute(twin));
  if (base_ && !system::is_within(now, root())) {
    throw Error(
        fmt::format("--base: {} is outside the repository {}", operand.native(), root().native()));
  }
  const auto add = [&](const Path& old_directory, const Path& new_directory, std::string name,
                       Ground ground) {
    Found found{old_tree_->has_stack_files(old_directory) ? old_directory : Path(),
                new_tree_.has_stack_files(new_directory) ? new_directory : Path(), std::move(name),
                ground};
    Found& known = found_.try_emplace(new_directory, found).first->second;
    if (ground == Ground::operand && known.ground != Ground::operand) known = std::move(found);
  };
  // A terragrunt.hcl that others include is no unit.
  const auto is_stack = [&](Tree& tree, const Path& directory) {
    if (!tree.has_stack_files(directory)) return false;
    const bool has_own =
        std::ranges::any_of(tree.files().names_in(directory), is_configuration_file);
    return has_own || !tree.search().is_included(directory);
  };
  if (is_named && (is_stack(new_tree_, now) || is_stack(*old_tree_, old))) {
    add(old, now, operand, Ground::operand);
    return;
  }
  if (!fs::exists(now) && old_tree_->files().type_of(old) == fs::file_type::not_found) {
    throw Error(fmt::format("{}: no such directory", operand.native()));
  }

  searched_.push_back(now);
  std::map<Path, Ground> stacks = new_tree_.search().stacks_in(now, takes_modules);
  for (const auto& [directory, ground] : old_tree_->search().stacks_in(old, takes_modules)) {
    stacks.try_emplace(tidied(now / directory.lexically_relative(old)), ground);
  }
  for (const auto& [directory, ground] : stacks) {
    add(tidied(old / directory.lexically_relative(now)), directory, from_root(directory), ground);
  }
  if (stacks.empty()) skipped_.push_back(operand);
}

void Survey::pair_renamed() {
  std::set<Path> gone;
  std::set<Path> added;
  for (const Path& directory : old_tree_->search().directories()) {
    if (!new_tree_.has_stack_files(directory)) gone.insert(directory);
  }
  for (const Path& directory : new_tree_.search().directories()) {
    if (!old_tree_->has_stack_files(directory)) added.insert(directory);
  }
  for (const auto& [from, to] : base_->renames(gone, added)) {
    const auto old = found_.extract(from);
    if (!found_.contains(to) && old.empty()) continue;
    Found& found =
        found_.try_emplace(to, Found{{}, to, from_root(to), old ? old.mapped().ground : Ground()})
            .first->second;
    found.old_directory = from;
    base_->share_ignored_variables(from, to);
  }
}

/// A shell's `stacks/*` cannot name a directory that is gone.
void Survey::add_gone_beside_operands() {
  std::set<Path> parents;
  std::set<Path> renamed;
  for (const auto& [directory, found] : found_) {
    if (found.ground == Ground::operand && directory != root())
      parents.insert(directory.parent_path());
    renamed.insert(found.old_directory);
  }
  const Search& now = new_tree_.search();
  for (const Path& directory : now.directories()) {
    if (!found_.contains(directory) && now.is_uncalled(directory))
      parents.erase(directory.parent_path());
  }
  const Search& old = old_tree_->search();
  for (const Path& directory : old.directories()) {
    if (parents.contains(directory.parent_path()) && old.is_uncalled(directory) &&
        !new_tree_.has_stack_files(directory) && !renamed.contains(directory)) {
      found_.try_emplace(directory, Found{directory, {}, from_root(directory), Ground::uncalled});
    }
  }
}

void Survey::add_stacks(const Found& found, const Query& query) {
  const Path& directory = found.new_directory.empty() ? found.old_directory : found.new_directory;
  const Path old_path =
      from_root(base_ && !found.old_directory.empty() ? found.old_directory : directory);
  const StackEntry none;
  const StackEntry* old_entry = old_tree_->settings().entry_for(old_path);
  const StackEntry* new_entry = settings().entry_for(from_root(directory));
  // To begin or cease to describe a stack is not to add or delete it.
  const auto lacks = [](const StackEntry* entry, const StackEntry* other) {
    return other != nullptr && !other->environments.empty() &&
           (entry == nullptr || entry->environments.empty());
  };
  if (old_entry == nullptr || lacks(old_entry, new_entry)) old_entry = new_entry;
  if (lacks(new_entry, old_entry)) new_entry = old_entry;
  if (old_entry == nullptr) old_entry = &none;
  if (new_entry == nullptr) new_entry = &none;

  const Words environments =
      set_either(as_set(old_entry->environments), as_set(new_entry->environments));
  for (const std::string& environment : environments.empty() ? Words{""} : environments) {
    const auto side_of = [&](Tree& tree, const Path& its_directory, const Path& name,
                             const StackEntry& entry) -> std::optional<Configuration> {
      const bool has_it =
          environment.empty() || std::ranges::count(entry.environments, environment) > 0;
      if (its_directory.empty() || !has_it) return std::nullopt;
      return tree.configuration_of(its_directory, entry.inputs_for(name.filename(), environment),
                                   query.given_files);
    };
    Stack stack{found.name, old_path == from_root(directory) ? "" : old_path.native(), environment,
                from_root(directory), found.ground};
    stack.old_side = side_of(*old_tree_, found.old_directory,
                             base_ ? found.old_directory : directory, *old_entry);
    stack.new_side = side_of(new_tree_, found.new_directory, directory, *new_entry);
    if (stack.old_side || stack.new_side) stacks_.push_back(std::move(stack));
  }
}

void Survey::mark_affected(const Query& query) {
  std::set<Path> policy{settings_file_};
  for (const std::string& file : query.policy_files) policy.insert(real_path_of(file));
  for (const std::string& file : settings().rule_files) policy.insert(real_path_of(root() / file));
  if (settings().baseline) policy.insert(real_path_of(root() / *settings().baseline));
  const auto has_configuration = [&](const Path& directory) {
    return new_tree_.search().directories().contains(directory) &&
           old_tree_->search().directories().contains(directory);
  };
  const auto reads = [&](const Stack& stack, const Path& file) {
    const auto side_reads = [&](const std::optional<Configuration>& side) {
      return side && (side->reads.covers(file, has_configuration) ||
                      (side->pin && side->pin->file == file && stack.old_side && stack.new_side &&
                       stack.old_side->pin != stack.new_side->pin));
    };
    return side_reads(stack.new_side) || side_reads(stack.old_side);
  };

  for (Stack& stack : stacks_) {
    for (const Path& file : base_->changes()) {
      if (!policy.contains(file) && !reads(stack, file)) continue;
      stack.changes.push_back(from_root(file));
      needed_.insert(file);
    }
    // A link on the way to what it reads may lead elsewhere.
    stack.is_affected = stack.ground == Ground::operand || !stack.changes.empty() ||
                        !stack.old_side || !stack.new_side ||
                        stack.old_side->reads != stack.new_side->reads ||
                        stack.old_side->pin != stack.new_side->pin;
  }

  for (const Path& file : base_->changes()) {
    const std::string name = file.filename();
    const auto holds_it = [&](const Path& top) { return system::is_within(file, top); };
    if ((is_configuration_file(name) || is_unit_file(name) || is_input_file(name)) &&
        !needed_.contains(file) && std::ranges::any_of(searched_, holds_it)) {
      unread_.push_back(from_root(file));
    }
  }
}

void Survey::complete_old_side() {
  if (!base_) return;
  base_->restore([&](const Path& file) { return needed_.contains(file); });
  base_->restore_the_rest();
  for (Stack& stack : stacks_) {
    for (const std::set<Path>* paths :
         {&base_->unavailable(), &working_.listing().absent_submodules}) {
      for (const Path& path : *paths) {
        if (std::ranges::count(stack.changes, from_root(path)) > 0 ||
            stack.either_side().reads.enters(path)) {
          stack.unavailable = from_root(path);
        }
      }
    }
  }
}

void Survey::find_idle_entries() {
  for (const StackEntry& entry : settings().stacks) {
    const auto is_matched = [&](const Path& directory) {
      return matches_directory(entry.pattern, from_root(directory));
    };
    if (std::ranges::none_of(new_tree_.search().directories(), is_matched))
      idle_entries_.push_back(entry.place);
  }
}

}  // namespace tfgd::repository
