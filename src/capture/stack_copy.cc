#include "capture/stack_copy.h"

#include <fmt/core.h>

#include <range/v3/view/reverse.hpp>
#include <set>
#include <utility>

#include "base/error.h"
#include "capture/module_manifest.h"
#include "repository/config/constraint.h"

namespace tfgd::capture {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kAnyVersion = ">= 0.0.0";

/// Override files apply in the order of their names, and the last one wins.
std::string override_file_after(const std::string& last_file) {
  const std::string name = "~tfgraphdiff_override.tf";
  return last_file < name ? name : last_file + name;
}

/// For the releases before 0.13, which ignore some of an override file. It moves the text after it.
void replace_in_place(const repository::Spot& spot, std::string_view value) {
  if (spot.size == 0) return;
  system::write_private_file(spot.file,
                             system::read_file(spot.file).replace(spot.offset, spot.size, value));
}

}  // namespace

StackCopy::StackCopy(Mirror mirror, const Path& stack)
    : mirror_(std::move(mirror)), directory_(mirror_.copy(stack)) {
  if (!mirror_.holds(directory_)) throw Error("it cannot be copied");
  copy_modules(stack);
  has_backend_ = repository::read_module(directory_, std::nullopt).has_backend;
  remove_state_files();
  fs::create_directory(data_directory());
}

void StackCopy::copy_modules(const Path& original) {
  for (std::vector<Path> waiting{original}; !waiting.empty();) {
    const Path copy = mirror_.copy(waiting.back());
    waiting.pop_back();
    if (!fs::is_directory(copy) || !mirror_.holds(copy) || modules_.contains(copy)) continue;

    const repository::Module module = repository::read_module(copy, std::nullopt);
    modules_[copy].last_file = module.last_file;
    asks_where_it_is_ |= module.asks_where_it_is;
    for (const auto& [name, source] : module.sources) {
      if (source.starts_with('.')) waiting.push_back(mirror_.original_of(copy) / source);
    }
    // A path is from the working directory, unless it starts with `path.module`.
    for (const std::string& path : module.outside_paths) {
      for (const Path& start : {copy, directory_}) {
        mirror_.copy_if_small(mirror_.original_of(start) / path);
      }
    }
  }
}

void StackCopy::adopt_installed_modules() {
  const Path installed = data_directory() / "modules";
  if (!fs::is_directory(installed)) return;
  for (const Path& link : std::vector<Path>(fs::directory_iterator(installed), {})) {
    if (mirror_.holds(link)) continue;
    const Path copy = mirror_.copy(fs::weakly_canonical(link));
    fs::remove(link);
    fs::create_symlink(copy, link);
  }

  visit_installed_modules(directory_, [&](const Path& module) {
    if (system::is_within(module, data_directory())) {
      if (!modules_.contains(module))
        modules_[module].last_file = repository::read_module(module, std::nullopt).last_file;
      return module;
    }
    // Terraform resolves links before it records a module that a linked one calls.
    const Path original = mirror_.holds(module) ? mirror_.original_of(module) : module;
    copy_modules(original);
    return mirror_.copy(original);
  });
}

void StackCopy::remove_state_files() const {
  fs::remove_all(directory_ / "terraform.tfstate");
  fs::remove_all(directory_ / "terraform.tfstate.d");
}

void StackCopy::lift_version_pins(const dialect::Release& release) {
  for (auto& [module, overrides] : modules_) {
    if (overrides.pins != Pins::unread) continue;
    const std::vector<repository::VersionPin> pins =
        repository::read_module(module, release.product).pins;
    overrides.pins = pins.empty() ? Pins::none : Pins::lifted;
    for (repository::VersionPin pin : pins | ranges::views::reverse) {
      if (repository::admits(pin.constraint, release.version)) continue;
      if (!has(release, dialect::Ability::overrides_version_pins))
        replace_in_place(pin.spot, kAnyVersion);
      pin.spot.file = pin.spot.file.lexically_relative(directory_);
      lifted_.pins.push_back(std::move(pin));
    }
    if (overrides.pins == Pins::lifted) write_overrides(module);
  }
}

void StackCopy::lift_destroy_guards(const dialect::Release& release) {
  lifted_.destroy_guards = 0;
  for (auto& [module, overrides] : modules_) {
    std::set<std::string> blocks;
    const std::vector<repository::DestroyGuard> guards =
        repository::read_module(module, release.product).guards;
    for (const repository::DestroyGuard& guard : guards | ranges::views::reverse) {
      if (!has(release, dialect::Ability::overrides_lifecycle))
        replace_in_place(guard.spot, "false");
      blocks.insert(fmt::format(
          "resource \"{}\" \"{}\" {{\n  lifecycle {{\n    prevent_destroy = false\n  }}\n}}\n",
          guard.type, guard.name));
    }
    lifted_.destroy_guards += blocks.size();
    if (blocks.empty() || !has(release, dialect::Ability::overrides_lifecycle)) continue;
    overrides.resources.clear();
    for (const std::string& block : blocks) overrides.resources += block;
    write_overrides(module);
  }
}

void StackCopy::use_local_backend() {
  backend_is_local_ = true;
  write_overrides(directory_);
}

void StackCopy::write_overrides(const Path& module) const {
  if (!mirror_.holds(module)) throw Error(fmt::format("{} is not in the copy", module.native()));
  const Overrides& overrides = modules_.at(module);
  std::string settings;
  if (overrides.pins == Pins::lifted)
    settings += fmt::format("  required_version = \"{}\"\n", kAnyVersion);
  if (backend_is_local_ && module == directory_) settings += "  backend \"local\" {}\n";
  system::write_private_file(
      module / override_file_after(overrides.last_file),
      (settings.empty() ? "" : "terraform {\n" + settings + "}\n") + overrides.resources);
}

}  // namespace tfgd::capture
