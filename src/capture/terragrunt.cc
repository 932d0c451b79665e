#include "capture/terragrunt.h"

#include <fmt/format.h>

#include <array>
#include <chrono>
#include <filesystem>
#include <future>
#include <nlohmann/json.hpp>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "base/enum_names.h"
#include "base/error.h"
#include "base/text.h"
#include "capture/edits.h"

namespace tfgd::capture {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds kBetweenQuestions{20};
constexpr std::string_view kInitRecord = ".tfgraphdiff-init";

/// Each call of `plan` or `output` leaves a folder beside it.
constexpr std::string_view kShim = R"sh(#!/bin/sh
case $1 in
  -version | --version | version) exec "$TFGRAPHDIFF_BINARY" "$@" ;;
  init) printf '%s\0' "$@" >.tfgraphdiff-init && exit ;;
  plan | output) call=$(mktemp -d "${0%/*}/$1.XXXXXX") || exit ;;
  *) echo "tfgraphdiff does not run $1 for Terragrunt" >&2 && exit 1 ;;
esac
printf '%s\0' "$@" >"$call/arguments"
cat "/proc/$$/environ" >"$call/environment"
pwd -P >"$call/directory"
: >"$call/asked"
[ "$1" = plan ] && exit
until [ -e "$call/answered" ]; do sleep 0.02; done
exec cat "$call/answer"
)sh";

/// Those that would have it write outside the copy, create a bucket, or run other units.
constexpr auto kUnsafeVariables =
    word_list("ALL", "BACKEND_BOOTSTRAP", "DEPENDENCY_FETCH_OUTPUT_FROM_STATE", "DOWNLOAD",
              "DOWNLOAD_DIR", "GRAPH", "JSON_OUT_DIR", "NO_AUTO_INIT", "OUT_DIR", "PROVIDER_CACHE",
              "REPORT_FILE", "TF_PATH", "TFPATH", "WORKING_DIR");

constexpr auto kUnsafeSettings =
    word_list("download_dir", "terraform_binary", "terraform_version_constraint");

/// By kind of hook, the commands for which it runs before a plan.
constexpr auto kEarlyCommands = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"before_hook", R"("plan", "init-from-module", "terragrunt-read-config", "read-config")"},
    {"after_hook", R"("init-from-module", "terragrunt-read-config", "read-config")"},
    {"error_hook", R"("")"},
});

system::Command terragrunt_command(system::Command command, Words arguments) {
  const std::optional<Path> program = system::find_program("terragrunt", command.environment);
  if (!program) throw Error("it is a Terragrunt unit, and terragrunt is not on the PATH");
  std::erase_if(command.environment, [](const auto& variable) {
    std::string_view name = variable.first;
    return (consume(name, "TG_") || consume(name, "TERRAGRUNT_")) &&
           is_among(name, kUnsafeVariables);
  });
  command.environment["TG_NON_INTERACTIVE"] = "true";
  command.environment["TG_NO_COLOR"] = "true";
  command.program = *program;

  command.arguments = {"--version"};
  const std::string said = system::run(command).output;
  const auto version = model::parse_version(trimmed(after(said, "version ")));
  if (version && *version < model::Version{1}) {
    throw Error("Terragrunt 1.0 or later is needed: earlier ones create buckets unasked");
  }
  command.arguments = std::move(arguments);
  return command;
}

/// Without the name of the command.
Words arguments_in(const Path& file) {
  const std::string text = repository::text_in(file);
  const std::vector<std::string_view> parts = split(text, '\0');
  return parts.size() < 2 ? Words() : Words(parts.begin() + 1, parts.end() - 1);
}

/// With a local backend and a relative path, the state is where Terragrunt last ran for the user.
Path home_of_unit(const Path& unit) {
  std::error_code ignored;
  if (fs::exists(unit / "terraform.tfstate")) return unit;
  for (fs::recursive_directory_iterator entry(unit / ".terragrunt-cache", ignored), end;
       entry != end; entry.increment(ignored)) {
    if (entry->path().filename() == ".terraform") entry.disable_recursion_pending();
    if (entry->path().filename() == "terraform.tfstate") return entry->path().parent_path();
  }
  return unit;
}

/// What one call of the shim was given.
SetUp set_up_of(const Path& call, const Bench& bench) {
  system::Command binary = bench.binary;
  binary.directory = trimmed(system::read_file(call / "directory"));
  Environment given;
  const std::string variables = system::read_file(call / "environment");
  for (const std::string_view one : split(variables, '\0')) {
    if (contains(one, "=")) given.emplace(before(one, "="), after(one, "="));
  }
  binary.environment = environment_for_terraform(given, system::value_of(given, "TMPDIR"));

  TerraformOptions options = sort_given_options(arguments_in(call / "arguments"), given);
  const TerraformOptions of_init =
      sort_given_options(arguments_in(binary.directory / kInitRecord), {});
  options = with_paths(combined({.init = of_init.init, .backend = of_init.backend}, options),
                       [&](const Path& path) { return binary.directory / path; });
  const Path unit(
      before(bench.mirror.original_of(binary.directory).native(), "/.terragrunt-cache"));
  given.erase("TF_DATA_DIR");
  return {std::move(binary), std::move(options), StateHome(home_of_unit(unit), given)};
}

std::string outputs_for(const Path& call, const Bench& bench) {
  SetUp asked = set_up_of(call, bench);
  asked.options.plan.clear();
  asked.options.init = combined(asked.options, bench.variant.options).init;
  if (!asked.home.workspace) asked.home.workspace = kDefaultWorkspace;
  Workdir workdir(bench.mirror, std::move(asked.binary), std::move(asked.options));
  workdir.choose_providers({}, true);
  return read_real_states(asked.home, workdir, {}).at(0).state.outputs();
}

class UnitPreparer {
 public:
  UnitPreparer(const Bench& bench, const SetUp& unit) : bench_(bench), unit_(unit) {}

  SetUp prepare() && {
    for (const Path& other : bench_.variant.configuration.dependencies) bench_.mirror.borrow(other);
    const Path shim = calls_ / "terraform";
    system::write_program(shim, kShim);
    system::Command command =
        terragrunt_command(unit_.binary, {"run", "--tf-path", shim, "--", "plan"});
    command.environment["TFGRAPHDIFF_BINARY"] = unit_.binary.program;
    if (unit_.home.workspace) command.environment["TF_WORKSPACE"] = *unit_.home.workspace;

    std::future<system::Finished> running = std::async(std::launch::async, system::run, command);
    while (running.wait_for(kBetweenQuestions) != std::future_status::ready) answer_calls();
    const system::Finished finished = running.get();
    if (failure_) std::rethrow_exception(failure_);
    if (contains(finished.errors, "detected no outputs")) {
      throw Failure{unfair_try("a dependency has no outputs yet; give it mock_outputs").setback,
                    finished.errors};
    }
    if (!finished.succeeded()) throw failure_of("terragrunt", finished);

    const std::vector<Path> plans = calls_of("plan");
    if (plans.empty()) throw Error("Terragrunt skips the unit, so there is nothing to plan");
    SetUp set_up = set_up_of(plans[0], bench_);
    set_up.options = combined(std::move(set_up.options), unit_.options);
    return set_up;
  }

 private:
  [[nodiscard]] std::vector<Path> calls_of(std::string_view command) const {
    std::vector<Path> calls;
    for (const std::string& name : repository::FileView::as_they_are().names_in(calls_)) {
      if (before(name, ".") == command && fs::exists(calls_ / name / "asked"))
        calls.push_back(calls_ / name);
    }
    return calls;
  }

  /// Terragrunt waits for each, so one that fails is answered too, with nothing.
  void answer_calls() {
    for (const Path& call : calls_of("output")) {
      if (fs::exists(call / "answered")) continue;
      try {
        system::write_private_file(call / "answer", outputs_for(call, bench_));
      } catch (...) {
        failure_ = std::current_exception();
      }
      system::write_private_file(call / "answered", "");
    }
  }

  const Bench& bench_;
  const SetUp& unit_;
  Path calls_ = bench_.scratch / "terragrunt";
  std::exception_ptr failure_;
};

class UnitPlanner final : public Planner {
 public:
  using Planner::Planner;

  /// Inputs often hold `get_terragrunt_dir()`.
  [[nodiscard]] bool asks_where_it_is() const override { return true; }
};

}  // namespace

std::unique_ptr<Planner> unit_planner(const Bench& bench, const SetUp& unit) {
  return std::make_unique<UnitPlanner>(bench, UnitPreparer(bench, unit).prepare());
}

std::optional<std::string> tamed_terragrunt_file(const Path& file) {
  if (!contains(file.filename().native(), ".hcl") || file.filename() == kLockFile)
    return std::nullopt;
  const repository::SourceFile source(file, system::read_file(file));
  Edits edits;
  for (const repository::OutlineItem& item : source.items) {
    if (item.names.size() == 1 && is_among(item.names[0], kUnsafeSettings))
      edits.remove({&source, &item});
    for (const auto& [hook, commands] : kEarlyCommands) {
      if (!item.is({"terraform", hook, "*", "commands"})) continue;
      edits.wrap({&source, &item}, "[for c in (",
                 fmt::format(") : c if contains([{}], c)]", commands));
    }
  }
  std::string text = edits.text_of(source);
  return text == source.text ? std::nullopt : std::optional(std::move(text));
}

UnitGraph graph_of_units(system::Command terragrunt) {
  const system::Finished finished = system::run(
      terragrunt_command(std::move(terragrunt), {"find", "--json", "--dag", "--dependencies"}));
  const auto units = nlohmann::json::parse(finished.output, nullptr, false);
  if (!finished.succeeded() || !units.is_array()) throw failure_of("terragrunt find", finished);
  UnitGraph graph;
  for (const nlohmann::json& unit : units) {
    graph[unit.value("path", "")] = unit.value("dependencies", Words());
  }
  return graph;
}

}  // namespace tfgd::capture
