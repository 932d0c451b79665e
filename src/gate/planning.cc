#include "gate/planning.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <utility>

#include "base/error.h"
#include "base/lists.h"
#include "base/sorted.h"
#include "base/text.h"
#include "check/rules/packs.h"
#include "system/files.h"

namespace tfgd::gate {
namespace {

using model::Scenario;

Words options_in(const repository::Inputs& inputs) {
  Words words;
  for (const std::string& file : inputs.variable_files) words.push_back("-var-file=" + file);
  for (const auto& [name, value] : inputs.variables)
    words.push_back(fmt::format("-var={}={}", name, value));
  for (const std::string& setting : inputs.backend_settings)
    words.push_back("-backend-config=" + setting);
  return words;
}

/// Only a backend knows its workspaces, so a pattern for those is tried once it has been asked.
bool may_take(const comparison::StackChoice& choice, const repository::Stack& found) {
  const auto names_a_workspace = [&](const std::string& pattern) {
    const std::string directory(before(pattern, "@"));
    return contains(pattern, "@") &&
           (directory.empty() || model::matches_label(directory, found.name));
  };
  return choice.takes(name_in(found, "")) ||
         (found.environment.empty() && std::ranges::any_of(choice.patterns, names_a_workspace));
}

std::vector<Scenario> scenarios_of(const Job& job) {
  if (!job.choice.scenarios.empty()) return as_set(job.choice.scenarios);
  std::vector scenarios{Scenario::pending, Scenario::create, Scenario::replace, Scenario::destroy};
  if (job.is_mock) std::erase(scenarios, Scenario::pending);
  return scenarios;
}

}  // namespace

model::StackName name_in(const repository::Stack& found, const std::string& workspace) {
  const std::string own = workspace == capture::kDefaultWorkspace ? "" : workspace;
  return {.directory = printable(found.name),
          .workspace = printable(found.environment.empty() ? own : found.environment)};
}

Path file_stem_of(const model::StackName& name) {
  Path stem;
  for (const Path& part : Path(name.directory)) {
    stem /= part == "/" ? "_root" : part == "." ? "_here" : part == ".." ? "_up" : part;
  }
  return name.workspace.empty() ? stem : stem.concat("@" + replace_all(name.workspace, "/", "_"));
}

Planning::Planning(const Job& job)
    : job_(job),
      session_({job.jobs, job.timeout, [this](const capture::Progress& now) { tell(now); }}),
      options_(
          session_.with_pipes_saved(capture::sort_options(job.terraform_options, job.environment))),
      survey_(query(), session_.scratch() / "survey", job.environment),
      releases_(session_.command_in(std::filesystem::current_path(), job.environment)) {
  for (const std::string& operand : survey_.skipped()) tell(event::Skipped{operand});
  for (const std::string& place : survey_.idle_entries()) tell(event::IdleEntry{place});
  choose();
  find_shared_variables();
}

repository::Query Planning::query() const {
  repository::Query query = job_.query;
  query.takes_modules = job_.is_mock;
  query.given_files = capture::values_of(options_.variables, "-var-file");
  for (const std::string& setting : capture::values_of(options_.backend, "-backend-config")) {
    if (!contains(setting, "=")) query.given_files.push_back(setting);
  }
  return query;
}

void Planning::choose() {
  Words labels;
  for (const repository::Stack& found : survey_.stacks()) {
    labels.push_back(found.label());
    if (may_take(job_.choice, found)) chosen_.push_back(&found);
  }
  if (chosen_.empty())
    throw Error("--stack matches none of the " + comparison::list_stacks(std::move(labels)));
}

/// A `-var` that nothing declares is left for Terraform to refuse.
void Planning::find_shared_variables() {
  for (const std::string& assignment : capture::values_of(options_.variables, "-var")) {
    const std::string name(before(assignment, "="));
    const auto declares = [&](const std::optional<repository::Configuration>& side) {
      return side && std::ranges::count(side->variables, name) > 0;
    };
    if (std::ranges::any_of(survey_.stacks(), [&](const repository::Stack& found) {
          return declares(found.old_side) || declares(found.new_side);
        })) {
      shared_variables_.push_back(name);
    }
  }
}

comparison::Request Planning::with_policy(comparison::Request request) const {
  const repository::Settings& settings = survey_.settings();
  const auto from_here = [&](const std::string& file) {
    return std::filesystem::proximate(survey_.root() / file).native();
  };
  // What the command line says of a check comes last, and so holds.
  auto given = request.rules.severities;
  comparison::load_rules(mapped(settings.rule_files, from_here), settings.packs, request.rules);
  given.merge(request.rules.severities);
  request.rules.severities = std::move(given);
  if (settings.baseline && !request.baseline && !request.makes_baseline)
    request.baseline = comparison::load_baseline(from_here(*settings.baseline));
  return request;
}

capture::Stack Planning::stack_for(const repository::Stack& found) const {
  capture::Stack stack{.label = found.label(),
                       .directory = found.either_side().directory,
                       .scenarios = scenarios_of(job_),
                       .shared_variables = shared_variables_,
                       .mock_values = survey_.settings().mock};
  stack.takes_workspace = [this, &found](const std::string& workspace) {
    return job_.choice.takes(name_in(found, workspace));
  };
  if (job_.kept_logs) {
    stack.kept_log = [this, &found](const std::string& side, const std::string& workspace,
                                    Scenario scenario) {
      return *job_.kept_logs / side / file_stem_of(name_in(found, workspace)) /
             fmt::format("{}.log", name_of(scenario));
    };
  }
  // An entry of the settings serves many stacks.
  for (const auto* side : {&found.old_side, &found.new_side}) {
    if (!*side) continue;
    for (const auto& [name, value] : (*side)->inputs.variables)
      stack.shared_variables.push_back(name);
  }
  return stack;
}

capture::CapturedSide Planning::side_for(const repository::Stack& found,
                                         const repository::Configuration& configuration,
                                         std::string name, Path binary) const {
  using enum capture::Preparation;
  const repository::Inputs& inputs = configuration.inputs;
  Environment environment = job_.environment;
  for (const auto& [key, value] : inputs.environment) environment[key] = value;
  if (inputs.workspace) environment["TF_WORKSPACE"] = *inputs.workspace;
  if (!found.environment.empty())
    environment.try_emplace("TF_WORKSPACE", capture::kDefaultWorkspace);
  return {
      {std::move(name), std::move(binary), configuration,
       job_.is_mock            ? mock
       : configuration.is_unit ? terragrunt
                               : plain,
       capture::combined(capture::sort_options(options_in(inputs), inputs.environment), options_),
       std::move(environment)}};
}

void Planning::keep_errors(const repository::Stack& found, const capture::Stack& stack) const {
  if (!job_.kept_logs) return;
  for (const capture::CapturedSide& side : stack.sides) {
    std::map<std::string, std::string> errors;  // By workspace.
    if (side.failure) errors[std::string(capture::kDefaultWorkspace)] = side.failure->errors;
    for (const capture::Plan& plan : side.plans) {
      errors[plan.workspace] +=
          plan.failure ? fmt::format("# {}\n{}", name_of(plan.scenario), plan.failure->errors) : "";
    }
    for (const auto& [workspace, text] : errors) {
      const Path file = *job_.kept_logs / side.variant.name /
                        file_stem_of(name_in(found, workspace)) / "errors.txt";
      std::filesystem::remove(file);  // An earlier run's.
      if (!text.empty()) system::write_private_file(file, text);
    }
  }
}

void Planning::tell(const Event& event) {
  const std::scoped_lock lock(telling_);
  if (job_.on_event) job_.on_event(event);
}

}  // namespace tfgd::gate
