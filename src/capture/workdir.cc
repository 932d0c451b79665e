#include "capture/workdir.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <iterator>
#include <utility>

#include "base/text.h"
#include "capture/edits.h"
#include "capture/module_manifest.h"
#include "dialect/errors.h"
#include "repository/config/constraint.h"

namespace tfgd::capture {
namespace fs = std::filesystem;
using repository::Statement;

Workdir::Workdir(Mirror& mirror, system::Command binary, TerraformOptions options)
    : mirror_(mirror),
      directory_(binary.directory),
      terraform_(std::move(binary)),
      options_(std::move(options)) {
  add_modules(directory_);
  remove_state_files();
  fs::create_directory(data_directory());
}

repository::Module Workdir::read(const Path& module) const {
  return repository::read_module(module, terraform_.release().product);
}

void Workdir::add_modules(const Path& first) {
  for (std::deque<Path> waiting{first}; !waiting.empty(); waiting.pop_front()) {
    const Path& directory = waiting.front();
    if (!fs::is_directory(directory) || !modules_.insert(directory).second) continue;
    const repository::Module module = read(directory);
    lift_pins(module);
    for (const repository::SourceFile& file : module.files) {
      asks_where_it_is_ |= contains(file.text, "path.cwd") || contains(file.text, "abspath");
    }
    for (const Statement call : module.find({"module", "*", "source"})) {
      const std::string source = certain_text(call->expression, module.scope()).value_or("");
      if (!source.starts_with('.')) continue;
      const Path copy = mirror_.borrow(mirror_.original_of(directory) / source);
      if (mirror_.holds(directory) && mirror_.holds(copy)) waiting.push_back(copy);
    }
  }
}

/// In place, since not every release lets an override file do it.
void Workdir::lift_pins(const repository::Module& module) {
  std::vector<Statement> pins = module.find({"terraform", "required_version"});
  if (terraform_.release().product == model::Product::opentofu) {
    std::ranges::copy(module.find({"language", "compatible_with", "opentofu"}),
                      std::back_inserter(pins));
  }
  Edits edits;
  for (const Statement pin : pins) {
    const std::string constraint = pin->value.value_or("");
    if (repository::admits(constraint, terraform_.release().version)) continue;
    edits.replace(*pin.file, pin->expression, R"(">= 0.0.0")");
    lifted_.pins.push_back({constraint, pin.file->path.lexically_relative(directory_)});
  }
  edits.write();
}

void Workdir::lift_destroy_guards() {
  for (const Path& directory : modules_) {
    const repository::Module module = read(directory);
    Edits edits;
    for (const Statement guard :
         module.find({"resource", "*", "*", "lifecycle", "prevent_destroy"})) {
      if (guard->value == "false") continue;
      edits.replace(*guard.file, guard->expression, "false");
      ++lifted_.destroy_guards;
    }
    edits.write();
  }
}

std::map<std::string, model::Place> Workdir::places_of_calls() const {
  std::map<std::string, model::Place> places;
  for (const auto& [key, directory] : modules_by_key(directory_)) {
    if (directory.native().starts_with(".terraform/")) continue;
    const std::string caller =
        key.empty() ? "" : "module." + replace_all(key, ".", ".module.") + ".";
    const repository::Module module = read(fs::weakly_canonical(directory_ / directory));
    for (const Statement call : module.find({"module", "*"})) {
      const Path file = (directory / call.file->path.filename()).lexically_normal();
      places.try_emplace(
          fmt::format("{}module.{}", caller, call->names[1]),
          model::Place{printable(file.native()), call.file->line_of(call->statement)});
    }
  }
  return places;
}

void Workdir::choose_providers(const ProviderVersions& wanted, bool is_hint) {
  if (!terraform_.has(dialect::Ability::locks_providers)) return;
  const model::Product product = terraform_.release().product;
  own_lock_file_ = repository::text_in(directory_ / kLockFile);
  lock_file_is_hint_ = is_hint && !own_lock_file_.empty();
  if (is_hint || !contains(own_lock_file_, dialect::registry_of(product))) {
    // With no checksum to hold the cache to, Terraform would download each provider again.
    terraform_.command().environment["TF_PLUGIN_CACHE_MAY_BREAK_DEPENDENCY_LOCK_FILE"] = "true";
  }
  const std::string entries = missing_lock_entries(own_lock_file_, product, wanted);
  lock_file_is_extended_ = !entries.empty();
  write_lock_file(own_lock_file_ + entries);
}

void Workdir::write_lock_file(const std::string& text) const {
  fs::remove(directory_ / kLockFile);
  if (!text.empty()) system::write_private_file(directory_ / kLockFile, text);
}

ProviderVersions Workdir::providers() const {
  if (!terraform_.has(dialect::Ability::locks_providers)) return {};
  return providers_in_lock_file(repository::text_in(directory_ / kLockFile));
}

/// This product's registry, or this side's constraints, may not allow what others have chosen.
bool Workdir::loosen_lock_file(std::string_view errors) {
  if (dialect::is_about_provider_versions(errors) && std::exchange(lock_file_is_extended_, false)) {
    write_lock_file(own_lock_entries(own_lock_file_, terraform_.release().product));
    return true;
  }
  if (!dialect::is_about_lock_file(errors) || !std::exchange(lock_file_is_hint_, false))
    return false;
  write_lock_file("");
  std::erase(options_.init, "-lockfile=readonly");
  return true;
}

bool Workdir::try_to_install(std::string_view command, const Words& options) {
  const system::Finished finished = terraform_.attempt(command, options);
  has_installed_ = true;
  const std::size_t pins = lifted_.pins.size();
  if (!finished.succeeded()) record_installed_modules(directory_, finished.output);
  adopt_installed_modules();
  if (finished.succeeded()) return true;
  if (!finished.timed_out && (lifted_.pins.size() > pins || loosen_lock_file(finished.errors)))
    return false;
  throw failure_of(std::string(command), finished);
}

void Workdir::initialize(const Words& backend_options) {
  while (true) {
    Words options = options_.init;
    if (lock_file_is_extended_) std::erase(options, "-lockfile=readonly");
    // -upgrade would fetch the modules again, with their pins. Without a lock file, providers that
    // are not yet installed are upgraded all the same.
    if (has_installed_ && std::erase(options, "-upgrade") > 0 && !is_initialized_)
      write_lock_file("");
    append(options, options_.variables);
    append(options, backend_options);
    if (try_to_install("init", options)) break;
  }
  is_initialized_ = true;
}

void Workdir::fetch_modules() {
  const bool takes_variables = terraform_.has(dialect::Ability::pulls_with_variables);
  while (!try_to_install("get", takes_variables ? options_.variables : Words())) {
  }
}

/// A module with an absolute source is installed as a link to the user's directory.
void Workdir::adopt_installed_modules() {
  const Path installed = data_directory() / "modules";
  if (!fs::is_directory(installed)) return;
  for (const Path& link : std::vector<Path>(fs::directory_iterator(installed), {})) {
    if (!fs::is_symlink(link) || mirror_.holds(link)) continue;
    const Path copy = mirror_.borrow(fs::weakly_canonical(link));
    fs::remove(link);
    fs::create_symlink(copy, link);
  }
  visit_installed_modules(directory_, [&](const Path& module) {
    // Terraform resolves links before it records a module that a linked one calls.
    Path copy = system::is_within(module, directory_) ? module
                : mirror_.holds(module)               ? mirror_.borrow(mirror_.original_of(module))
                                                      : mirror_.borrow(module);
    add_modules(copy);
    return copy;
  });
}

void Workdir::select_workspace(const std::string& workspace) const {
  system::write_private_file(data_directory() / "environment", workspace);
}

void Workdir::remove_state_files() const {
  fs::remove_all(directory_ / "terraform.tfstate");
  fs::remove_all(directory_ / "terraform.tfstate.d");
}

void Workdir::use_local_backend() const {
  // Override files apply in the order of their names, and the last one wins.
  std::string name = "~tfgraphdiff_override.tf";
  for (const std::string& other : repository::FileView::as_they_are().names_in(directory_)) {
    if (other.ends_with("~tfgraphdiff_override.tf")) return;
    if (repository::is_configuration_file(other) && other > name) name.insert(0, other);
  }
  system::write_private_file(directory_ / name, "terraform {\n  backend \"local\" {}\n}\n");
}

}  // namespace tfgd::capture
