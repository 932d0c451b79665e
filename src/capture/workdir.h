#pragma once

// A root module in the private copy, and what it takes to initialize it there.

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "capture/mirror.h"
#include "capture/options.h"
#include "capture/providers.h"
#include "capture/terraform.h"
#include "model/facts.h"
#include "repository/config/module.h"

namespace tfgd::capture {

/// What was switched off in the copy that would have stopped Terraform in the original.
struct Lifted {
  struct Pin {
    std::string constraint;
    Path file;  ///< From the root module.
  };
  std::vector<Pin> pins;
  std::size_t destroy_guards = 0;
};

class Workdir {
 public:
  /// `binary` has its directory, which is in the mirror. Borrows the modules that it calls by path,
  /// removes its state files, and lifts the pins that exclude the release.
  Workdir(Mirror& mirror, system::Command binary, TerraformOptions options);

  [[nodiscard]] const Path& directory() const { return directory_; }
  [[nodiscard]] Path data_directory() const { return directory_ / ".terraform"; }
  [[nodiscard]] Terraform& terraform() { return terraform_; }
  [[nodiscard]] TerraformOptions& options() { return options_; }
  [[nodiscard]] const Lifted& lifted() const { return lifted_; }

  /// Itself, its local modules, and those that have been installed.
  [[nodiscard]] const std::set<Path>& modules() const { return modules_; }
  [[nodiscard]] repository::Module read(const Path& module) const;

  /// Whether a plan could tell this copy from one at another path.
  [[nodiscard]] bool asks_where_it_is() const { return asks_where_it_is_; }

  /// The header of each `module` block, by the address of its call.
  [[nodiscard]] std::map<std::string, model::Place> places_of_calls() const;

  /// `wanted` are the versions to take where the lock file leaves a choice. A lock file that
  /// `is_hint` is set aside if it keeps `init` from working.
  void choose_providers(const ProviderVersions& wanted, bool is_hint);

  /// Empty for a release without a lock file.
  [[nodiscard]] ProviderVersions providers() const;

  /// These run `init` or `get`, and again if it failed for a reason that can be lifted. They throw
  /// a Failure.
  void initialize(const Words& backend_options);
  void fetch_modules();

  void select_workspace(const std::string& workspace) const;
  void remove_state_files() const;
  void lift_destroy_guards();

  /// This also keeps the plan on this machine, where `remote` and `cloud` would run it on theirs.
  void use_local_backend() const;

 private:
  void add_modules(const Path& first);
  void lift_pins(const repository::Module& module);
  /// False if it failed, and is worth another try.
  bool try_to_install(std::string_view command, const Words& options);
  void adopt_installed_modules();
  bool loosen_lock_file(std::string_view errors);
  void write_lock_file(const std::string& text) const;

  Mirror& mirror_;
  Path directory_;
  Terraform terraform_;
  TerraformOptions options_;
  std::set<Path> modules_;
  Lifted lifted_;
  bool asks_where_it_is_ = false;
  std::string own_lock_file_;
  bool lock_file_is_extended_ = false;
  bool lock_file_is_hint_ = false;
  bool has_installed_ = false;
  bool is_initialized_ = false;
};

}  // namespace tfgd::capture
