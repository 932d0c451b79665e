#include "capture/real_state.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace tfgd::capture {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kStateFile = "terraform.tfstate";
constexpr std::string_view kWorkspaces = "terraform.tfstate.d";
/// In the data directory, this name is for the record of which backend was initialized.
constexpr std::string_view kBackendRecord = kStateFile;

[[noreturn]] void refuse_workspace(const StateHome& home) {
  throw Error(fmt::format("{} has no workspace {}", home.directory.native(), home.workspace));
}

std::string selected_workspace(const Path& data_directory) {
  const Path file = data_directory / "environment";
  const std::string text = fs::exists(file) ? system::read_file(file) : "";
  const std::string name = text.substr(0, text.find_first_of(" \t\r\n"));
  return name.empty() ? std::string(kDefaultWorkspace) : name;
}

/// From the stack's directory.
Path local_state_file(const std::string& workspace) {
  return workspace == kDefaultWorkspace ? kStateFile : Path(kWorkspaces) / workspace / kStateFile;
}

State read_local_state(const StateHome& home) {
  const Path file = home.directory / local_state_file(home.workspace);
  if (!fs::is_directory(file.parent_path())) refuse_workspace(home);
  return fs::exists(file) ? State(system::read_file(file)) : State();
}

/// Beside a backend block, `init` would take a state file for something to migrate, and lock the
/// backend to do so. So the copy has none yet.
void initialize_real_backend(const StateHome& home, Planner& planner) {
  const StackCopy& copy = planner.copy();
  const Path file = local_state_file(home.workspace);
  if (fs::is_directory(home.directory / file.parent_path())) {
    fs::create_directories(copy.directory() / file.parent_path());
  }
  const Path record = home.data_directory / kBackendRecord;
  if (fs::exists(record) && planner.options().backend.empty()) {
    planner.initialize({"-backend=false"});
    // Only the record knows the -backend-config that the directory was initialized with.
    system::write_private_file(copy.data_directory() / kBackendRecord, system::read_file(record));
  } else {
    planner.initialize(planner.options().backend);
  }
}

bool lists(std::string_view output, std::string_view workspace) {
  return std::ranges::any_of(split(output, '\n'), [&](std::string_view line) {
    return (consume(line, "* ") || consume(line, "  ")) && line == workspace;
  });
}

StackState pull_state(const StateHome& home, Planner& planner) {
  const StackCopy& copy = planner.copy();
  const Terraform& terraform = planner.terraform();
  planner.select_workspace(home.workspace);
  initialize_real_backend(home, planner);

  // The backend may be `local`, with its default path.
  if (const Path file = local_state_file(home.workspace); fs::exists(home.directory / file)) {
    system::write_private_file(copy.directory() / file, system::read_file(home.directory / file));
  }
  const auto variables_if = [&](dialect::Ability ability) {
    return terraform.has(ability) ? planner.options().variables : Words();
  };
  // In some backends, to pull the state of a workspace that does not exist is to create it.
  if (home.workspace != kDefaultWorkspace &&
      !lists(terraform.run("workspace list", variables_if(dialect::Ability::lists_with_variables)),
             home.workspace)) {
    refuse_workspace(home);
  }
  StackState pulled{.state = State::from_output(terraform.run(
                        "state pull", variables_if(dialect::Ability::pulls_with_variables))),
                    // `init` selects a backend's only workspace, whatever its name.
                    .workspace = selected_workspace(copy.data_directory())};
  copy.remove_state_files();
  fs::remove(copy.data_directory() / kBackendRecord);
  return pulled;
}

}  // namespace

StateHome::StateHome(Path stack, const Environment& user)
    : directory(std::move(stack)), workspace(system::value_of(user, "TF_WORKSPACE")) {
  const std::string named = system::value_of(user, "TF_DATA_DIR");
  data_directory = directory / (named.empty() ? ".terraform" : named);
  if (workspace.empty()) workspace = selected_workspace(data_directory);
  if (contains(workspace, "/") || workspace == "." || workspace == "..") {
    throw Error(fmt::format("\"{}\" is not the name of a workspace", workspace));
  }
}

bool StateHome::is_in_use() const {
  return fs::exists(data_directory / kBackendRecord) || fs::exists(directory / kStateFile) ||
         fs::exists(directory / kWorkspaces);
}

StackState read_real_state(const StateHome& home, Planner& planner) {
  if (const std::optional<std::string>& file = planner.options().state_file) {
    return {State(system::read_file(*file)), home.workspace};
  }
  if (planner.copy().has_backend()) return pull_state(home, planner);
  return {read_local_state(home), home.workspace};
}

}  // namespace tfgd::capture
