#include "capture/real_state.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "capture/backend.h"
#include "capture/edits.h"
#include "dialect/backends.h"
#include "dialect/errors.h"

namespace tfgd::capture {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr std::string_view kStateFile = "terraform.tfstate";
constexpr std::string_view kWorkspaces = "terraform.tfstate.d";

/// In the data directory, this name is for the record of which backend was initialized.
constexpr std::string_view kBackendRecord = kStateFile;

/// From the stack's directory.
Path local_state_file(const std::string& workspace) {
  return workspace == kDefaultWorkspace ? kStateFile : Path(kWorkspaces) / workspace / kStateFile;
}

/// One setting of a record, as a -backend-config file has it.
std::string setting_text(const std::string& name, const json& value) {
  const auto text_of = [](const json& plain) {
    return replace_all(replace_all(plain.dump(), "${", "$${"), "%{", "%%{");
  };
  if (!value.is_object()) return fmt::format("{} = {}\n", name, text_of(value));
  std::string members;
  for (const auto& member : value.items()) {
    if (!member.value().is_null())
      members += fmt::format("  {} = {}\n", member.key(), text_of(member.value()));
  }
  return fmt::format("{} {}{{\n{}}}\n", name, name == "workspaces" ? "" : "= ", members);
}

class StateReader {
 public:
  StateReader(const StateHome& home, Workdir& workdir, const WorkspaceTest& is_wanted)
      : home_(home),
        workdir_(workdir),
        is_wanted_(is_wanted),
        backend_(backend_of(workdir.read(workdir.directory()), workdir.options().backend)),
        workspace_(home.workspace) {}

  std::vector<StackState> read() && {
    if (!backend_.is_declared) {
      Words names{std::string(kDefaultWorkspace)};
      for (const std::string& name : local_workspaces()) names.push_back(name);
      return states_of(names, [&](const std::string& name) {
        return State(repository::text_in(home_.directory / local_state_file(name)));
      });
    }
    for (const std::string& name : local_workspaces()) {
      fs::create_directories(workdir_.directory() / kWorkspaces / name);
    }
    std::vector<StackState> states = pull_by_any_means();
    workdir_.terraform().command().environment.erase("TF_WORKSPACE");
    workdir_.remove_state_files();
    fs::remove(workdir_.data_directory() / kBackendRecord);
    return states;
  }

 private:
  [[nodiscard]] std::set<std::string> local_workspaces() const {
    return repository::FileView::as_they_are().names_in(home_.directory / kWorkspaces);
  }

  [[noreturn]] void refuse_workspace() const {
    throw Error(fmt::format("{} has no workspace {}", home_.directory.native(),
                            workspace_.value_or("at all")));
  }

  std::vector<StackState> states_of(Words names,
                                    const std::function<State(const std::string&)>& read) {
    if (workspace_ && std::ranges::count(names, *workspace_) == 0) refuse_workspace();
    if (workspace_) names = {*workspace_};
    std::vector<StackState> states;
    for (const std::string& name : names) {
      if (!workspace_ && !is_wanted_(name)) continue;
      State state = read(name);
      const bool is_idle =
          name == kDefaultWorkspace && names.size() > 1 && state.kind() == StateKind::empty;
      if (!is_idle) states.push_back({std::move(state), name});
    }
    return states;
  }

  /// Only the record knows the -backend-config that the directory was initialized with. It may be
  /// another release's or another commit's, and then no more than a hint.
  std::vector<StackState> pull_by_any_means() {
    json record = json::parse(home_.record(), nullptr, false);
    const json::json_pointer settings("/backend/config");
    const bool has_record = workdir_.options().backend.empty() && backend_.type != "cloud" &&
                            record.is_object() && record.contains(settings) &&
                            record[settings].is_object() &&
                            record["backend"]["type"] == backend_.type;
    if (!has_record) {
      initialize(json::object());
      return pull();
    }
    for (const dialect::Safeguard& guard : safeguards()) {
      record[settings][std::string(guard.setting)] = guard.value;
    }
    workdir_.initialize({"-backend=false"});
    system::write_private_file(workdir_.data_directory() / kBackendRecord, record.dump());
    try {
      return pull();
    } catch (const Failure& failure) {
      if (!failure.setback.is_fault()) throw;
    }
    fs::remove(workdir_.data_directory() / kBackendRecord);
    json hints = json::object();
    for (const auto& setting : record[settings].items()) {
      if (!setting.value().is_null() && !backend_.settings.contains(setting.key()))
        hints[setting.key()] = setting.value();
    }
    initialize(std::move(hints));
    return pull();
  }

  [[nodiscard]] std::vector<dialect::Safeguard> safeguards() const {
    std::vector<dialect::Safeguard> guards;
    std::ranges::copy_if(dialect::kSafeguards, std::back_inserter(guards), [&](const auto& guard) {
      return guard.backend == backend_.type &&
             (!guard.needs || workdir_.terraform().has(*guard.needs));
    });
    return guards;
  }

  /// Given a `name`, a cloud block creates the workspace, its project and its tags. Given only
  /// TF_WORKSPACE, it refuses one that is missing.
  void name_cloud_workspace() {
    const repository::Module module = workdir_.read(workdir_.directory());
    for (const repository::Statement name :
         module.find({"terraform", "cloud", "workspaces", "name"})) {
      if (auto text = certain_text(name->expression, module.scope())) workspace_ = std::move(text);
      if (!workspace_) throw Error("its cloud workspace is computed; name it in the settings");
    }
    if (!workspace_) return;
    Edits edits;
    for (const auto block : module.find({"terraform", "cloud", "workspaces"})) edits.remove(block);
    edits.write();
  }

  void initialize(json hints) {
    // Beside a backend block, `init` would take a state file for something to migrate.
    fs::remove(workdir_.directory() / kStateFile);
    if (backend_.type == "cloud") name_cloud_workspace();
    // If the workspace is missing, `init` selects another, whose state some backends then create.
    // It fails instead where it cannot write down its choice.
    const Path choice = workdir_.data_directory() / "environment";
    fs::remove(choice);
    if (workspace_ && (workspace_ != kDefaultWorkspace || backend_.type == "cloud")) {
      workdir_.terraform().command().environment["TF_WORKSPACE"] = *workspace_;
      fs::create_directory(choice);
    }
    while (!try_to_initialize(hints)) {
    }
    if (fs::is_directory(choice)) fs::remove(choice);
  }

  /// False if it has learnt something, and is worth another try.
  bool try_to_initialize(json& hints) {
    Words options = workdir_.options().backend;
    if (!hints.empty()) {
      std::string text;
      for (const auto& hint : hints.items()) text += setting_text(hint.key(), hint.value());
      const Path file = workdir_.data_directory() / "hints.tfbackend";
      system::write_private_file(file, text);
      options.push_back("-backend-config=" + file.native());
    }
    for (const dialect::Safeguard& guard : safeguards()) {
      options.push_back(fmt::format("-backend-config={}={}", guard.setting, guard.value));
    }
    system::Command& command = workdir_.terraform().command();
    try {
      workdir_.initialize(options);
      command.environment["TF_INPUT"] = "0";
      command.input.clear();
      return true;
    } catch (const Failure& failure) {
      // Where there is no `default`, the others can be listed only once one of them is chosen.
      if (!workspace_ && command.input.empty() && dialect::asks_for_workspace(failure.errors)) {
        command.environment["TF_INPUT"] = "1";
        command.input = "1\n";
        return false;
      }
      if (dialect::is_about_missing_workspace(failure.errors)) refuse_workspace();
      const json tried = hints;
      for (const auto& hint : tried.items()) {
        if (contains(failure.errors, '"' + hint.key() + '"')) hints.erase(hint.key());
      }
      if (hints == tried) throw;
      return false;
    }
  }

  [[nodiscard]] Words variables_if(dialect::Ability ability) const {
    return workdir_.terraform().has(ability) ? workdir_.options().variables : Words();
  }

  [[nodiscard]] Words listed_workspaces() const {
    if (workspace_ && (backend_.type == "cloud" || workspace_ == kDefaultWorkspace))
      return {*workspace_};
    if (is_among(backend_.type, dialect::kWithoutWorkspaces))
      return {std::string(kDefaultWorkspace)};
    const std::string output = workdir_.terraform().run(
        "workspace list", variables_if(dialect::Ability::lists_with_variables));
    Words names;
    // A warning may follow the blank line after the list.
    for (std::string_view line : split(output, '\n')) {
      if (line.empty() && !names.empty()) break;
      if ((consume(line, "* ") || consume(line, "  ")) && !line.empty() &&
          line.find_first_of(" /") == kNowhere) {
        names.emplace_back(line);
      }
    }
    return names;
  }

  /// In some backends, to pull the state of a workspace that does not exist is to create it.
  std::vector<StackState> pull() {
    const Words names = listed_workspaces();
    if (names.empty()) refuse_workspace();
    return states_of(names, [&](const std::string& name) {
      // The backend may be `local`, with its default path.
      const Path file = home_.directory / local_state_file(name);
      if (const auto text = repository::FileView::as_they_are().read(file)) {
        system::write_private_file(workdir_.directory() / local_state_file(name), *text);
      }
      workdir_.select_workspace(name);
      return State::from_output(workdir_.terraform().run(
          "state pull", variables_if(dialect::Ability::pulls_with_variables)));
    });
  }

  const StateHome& home_;
  Workdir& workdir_;
  const WorkspaceTest& is_wanted_;
  Backend backend_;
  std::optional<std::string> workspace_;
};

}  // namespace

StateHome::StateHome(Path stack, const Environment& user) : directory(std::move(stack)) {
  const std::string data = system::value_of(user, "TF_DATA_DIR");
  data_directory = directory / (data.empty() ? ".terraform" : data);
  std::string name = system::value_of(user, "TF_WORKSPACE");
  if (name.empty()) name = trimmed(repository::text_in(data_directory / "environment"));
  if (contains(name, "/") || name == "." || name == "..") {
    throw Error(fmt::format("\"{}\" is not the name of a workspace", name));
  }
  if (!name.empty()) workspace = name;
}

std::string StateHome::record() const {
  return repository::text_in(data_directory / kBackendRecord);
}

bool StateHome::is_in_use() const {
  return fs::exists(data_directory / kBackendRecord) || fs::exists(directory / kStateFile) ||
         fs::exists(directory / kWorkspaces);
}

std::vector<StackState> read_real_states(const StateHome& home, Workdir& workdir,
                                         const WorkspaceTest& is_wanted) {
  if (const std::optional<std::string>& file = workdir.options().state_file) {
    return {
        {State(system::read_file(*file)), home.workspace.value_or(std::string(kDefaultWorkspace))}};
  }
  return StateReader(home, workdir, is_wanted).read();
}

}  // namespace tfgd::capture
