#include "capture/mock/mock_planner.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/text.h"
#include "capture/mock/expected_providers.h"
#include "capture/mock/fallbacks.h"
#include "capture/mock/planned_state.h"
#include "capture/mock/schemas.h"
#include "capture/mock/variables.h"
#include "dialect/errors.h"
#include "mock/server.h"
#include "repository/config/tokens.h"

namespace tfgd::capture {

/// What the first side made up, so that the others plan in the same way.
struct Inventions {
  mock::Usage usage;
  InventedVariables variables;
  std::set<Fallback> fallbacks;
};

namespace {

using model::Scenario;

/// Each plan shows only the errors that no other hides.
constexpr int kMostRounds = 30;

struct Diagnostic {
  std::string heading;
  Path file;
  std::size_t byte = 0;
  std::string text;  ///< As it would have been printed.
};

/// The errors among what `plan -json` prints.
std::vector<Diagnostic> errors_in(std::string_view output) {
  using Pointer = nlohmann::json::json_pointer;
  std::vector<Diagnostic> errors;
  for (const std::string_view line : split(output, '\n')) {
    if (!contains(line, R"("diagnostic":)")) continue;
    const auto message = nlohmann::json::parse(line, nullptr, false);
    if (!message.is_object() || message.value(Pointer("/diagnostic/severity"), "") != "error")
      continue;
    const nlohmann::json& said = message["diagnostic"];
    Diagnostic& error = errors.emplace_back(
        Diagnostic{said.value("summary", ""), said.value(Pointer("/range/filename"), ""),
                   said.value(Pointer("/range/start/byte"), std::size_t{0})});
    const std::string place = fmt::format("  on {} line {}:\n", error.file.native(),
                                          said.value(Pointer("/range/start/line"), 0));
    error.text = fmt::format("\nError: {}\n\n{}\n{}\n", error.heading,
                             error.file.empty() ? "" : place, said.value("detail", ""));
  }
  return errors;
}

void note_usage(const repository::Module& module, mock::Usage& usage) {
  for (const repository::SourceFile& file : module.files) {
    for (const repository::OutlineItem& item : file.items) {
      if (item.is_block) usage.words.insert(item.names.begin(), item.names.end());
    }
    repository::for_each_traversal(file.text, [&](const std::vector<std::string_view>& names) {
      usage.words.emplace(names[0]);
      usage.note(names);
    });
    repository::for_each_call(file.text, [&](std::string_view name, const repository::Arguments&) {
      usage.words.emplace(name);
    });
  }
}

class MockPlanner final : public Planner {
 public:
  MockPlanner(const Bench& its_bench, SetUp set_up)
      : Planner(its_bench, std::move(set_up)), server_(its_bench.scratch / "s") {
    Terraform& terraform = workdir().terraform();
    if (!terraform.has(dialect::Ability::takes_mock_providers)) {
      throw Error(fmt::format("--mock needs Terraform 1.0 or later, or OpenTofu; this is {}",
                              terraform.release().title()));
    }
    const std::shared_ptr<const Footing>& footing = bench().stack.footing;
    if (footing && footing->inventions) made_up_ = *footing->inventions;
    made_up_.usage.given = bench().stack.mock_values.attributes;
    // The state's dependencies are filled in by the refresh.
    std::erase_if(workdir().options().plan,
                  [](const std::string& one) { return one.starts_with("-refresh"); });
    terraform.command().environment.erase("TF_ENCRYPTION");

    note_usage(workdir().read(workdir().directory()), made_up_.usage);
    made_up_.variables = supply_variables(workdir(), made_up_.usage,
                                          bench().stack.mock_values.variables, made_up_.variables);
    if (workdir().read(workdir().directory()).has({"module", "*"})) workdir().fetch_modules();
    serve_providers(footing ? footing->providers : ProviderVersions());
    disarm(workdir());
    our_aliases_ = supply_expected_providers(workdir());
    fallbacks_ = apply_fallbacks(workdir(), made_up_.fallbacks);
  }

  Footing find_footing() override {
    prepare(empty_ = {State(), home().workspace.value_or(std::string(kDefaultWorkspace))});
    saves_plan_ = true;
    creation_ = plan(Scenario::create);
    saves_plan_ = false;
    State state;
    if (!creation_->failure) {
      const Words options{"-json", saved_plan()};
      state = State(
          planned_state(workdir().terraform().run("show", options), *creation_->log, our_aliases_));
    }
    return {{{std::move(state), empty_.workspace}}, {}, std::make_shared<Inventions>(made_up_)};
  }

  Plan plan(Scenario scenario) override {
    if (scenario == Scenario::create && creation_) return *std::exchange(creation_, std::nullopt);
    for (int round = 1;; ++round) {
      Plan tried = Planner::plan(scenario);
      for (model::Run& run : tried.log->runs) run.is_mock = true;
      if (!tried.failure || tried.failure->setback.kind != model::Setback::Kind::failed)
        return tried;
      if (round == kMostRounds || !mend(tried)) return tried;
    }
  }

  void describe(CapturedSide& side) override {
    side.lifted = workdir().lifted();
    side.providers = versions_;
    side.invented = {.fallbacks = fallbacks_};
    for (const auto& [name, variable] : made_up_.variables)
      side.invented.variables.push_back(printable(name));
  }

 protected:
  /// A state of one product's names the providers of its own registry.
  void write_state(const std::string& text) override {
    const model::Product own = workdir().terraform().release().product;
    const model::Product other =
        own == model::Product::terraform ? model::Product::opentofu : model::Product::terraform;
    const auto opening = [](model::Product product) {
      return fmt::format(R"(provider[\"{}/)", dialect::registry_of(product));
    };
    Planner::write_state(replace_all(text, opening(other), opening(own)));
  }

  void run_plan(Words options, const Path& log) override {
    const Terraform& terraform = workdir().terraform();
    const bool builds_apply = terraform.has(dialect::Ability::plan_builds_apply);
    options.emplace_back("-json");
    if (saves_plan_ || !builds_apply) options.push_back("-out=" + saved_plan().native());
    system::Finished finished = terraform.attempt("plan", options, log);
    errors_ = errors_in(finished.output);
    if (!finished.succeeded()) {
      for (const Diagnostic& error : errors_) finished.errors += error.text;
      throw failure_of("plan", finished);
    }
    if (!builds_apply) {
      std::ignore = terraform.run("graph", {"-type=apply", "-plan=" + saved_plan().native()}, log);
    }
  }

 private:
  [[nodiscard]] Path saved_plan() const { return bench().scratch / "tfplan"; }

  /// Those of the first side too, since its state has their resources.
  void serve_providers(const ProviderVersions& earlier) {
    Requirements requirements;
    for (const auto& [address, version] : earlier) requirements[address];
    for (const Path& directory : workdir().modules()) {
      const repository::Module module = workdir().read(directory);
      note_usage(module, made_up_.usage);
      add_requirements(module, requirements);
    }
    if (made_up_.usage.words.contains("terraform_data"))
      requirements[std::string(kBuiltInProvider)];
    ProviderVersions preferred = workdir().providers();
    SchemaSource source(workdir(), bench().scratch / "schema");
    for (const auto& [address, requirement] : requirements) {
      auto [version, schema] =
          source.schema_of(address, requirement.constraints, preferred[address], made_up_.usage);
      schema.provider_meta = requirement.meta;
      if (address != kBuiltInProvider) versions_[address] = version;
      Words addresses{address};
      if (std::ranges::count(address, '/') == 1) {
        addresses = {fmt::format("{}/{}", dialect::registry_of(model::Product::terraform), address),
                     fmt::format("{}/{}", dialect::registry_of(model::Product::opentofu), address)};
      }
      server_.serve(addresses, {std::move(schema), made_up_.usage});
    }

    // With nowhere to look for them, a provider that is not served fails `init`, and cannot start.
    const Path nowhere = bench().scratch / "no-plugins";
    std::filesystem::create_directories(nowhere);
    std::filesystem::remove(workdir().directory() / kLockFile);
    workdir().options().init = {"-plugin-dir=" + nowhere.native()};
    workdir().terraform().command().environment["TF_REATTACH_PROVIDERS"] = server_.attachments();
  }

  /// False if the plan's failure stands. It is then the configuration's own only if no value could
  /// mend it: validation knows no values yet.
  bool mend(Plan& failed) {
    const bool is_invalid = std::ranges::none_of(failed.log->runs, [](const model::Run& run) {
      return std::ranges::any_of(run.phases, model::is_planning, &model::Phase::kind);
    });
    std::set<Fallback> more;
    for (const Diagnostic& error : errors_) {
      if (dialect::is_in_the_code(error.heading) ||
          (is_invalid && !dialect::is_about_a_function(error.heading) && is_written(error))) {
        failed.failure->setback = failure_of("plan", {.status = 1, .errors = error.text}).setback;
        return false;
      }
      if (auto fallback = fallback_at(workdir(), error.file, error.byte))
        more.insert(*std::move(fallback));
    }
    failed.failure->setback.kind = model::Setback::Kind::unmendable;
    std::ranges::copy(apply_fallbacks(workdir(), more), std::back_inserter(fallbacks_));
    made_up_.fallbacks.insert(more.begin(), more.end());
    return !more.empty();
  }

  /// Whether an error is in a file of the user's, and not in a value that was invented.
  static bool is_written(const Diagnostic& error) {
    return !error.file.empty() && !error.file.native().starts_with("tfgraphdiff") &&
           !error.heading.starts_with("Output refers to sensitive");
  }

  Inventions made_up_;
  mock::Server server_;
  ProviderVersions versions_;
  std::set<std::string> our_aliases_;
  std::vector<model::Place> fallbacks_;
  std::vector<Diagnostic> errors_;  ///< Of the last plan.
  StackState empty_;
  std::optional<Plan> creation_;  ///< That from which the state was made, until it is asked for.
  bool saves_plan_ = false;
};

}  // namespace

std::unique_ptr<Planner> mock_planner(const Bench& bench, SetUp set_up) {
  return std::make_unique<MockPlanner>(bench, std::move(set_up));
}

}  // namespace tfgd::capture
