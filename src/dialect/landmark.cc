#include "dialect/landmark.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "dialect/openings.h"

namespace tfgd::dialect {
namespace {

using Kind = Landmark::Kind;

constexpr model::Version kLogsVisitEnds{0, 12};
constexpr model::Version kLogsTestEvaluation{1, 7};

// The first match wins.
const Openings<Kind> kLandmarks(std::to_array<Opening<Kind>>({
    {"backend/local: requesting state manager for workspace ", Kind::workspace},
    {"applyProvisioners: provisioning ", Kind::provisioning},
    {"EvalApplyProvisioners: provisioning ", Kind::provisioning},
    {"Starting graph walk: walkValidate", Kind::validate_walk},
    {"Starting graph walk: walkPlanDestroy", Kind::plan_destroy_walk},
    {"Starting graph walk: walkPlan", Kind::plan_walk},
    {"Starting graph walk: walkApply", Kind::apply_walk},
    {"Starting graph walk: walkDestroy", Kind::apply_walk},
    {"backend/local: plan operation completed", Kind::plan_completed},
    {"TestFileRunner: executing test file ", Kind::test_file},
    {"TestFileRunner: executing run block ", Kind::test_block},
    {"TestFileRunner: called destroy for ", Kind::test_clean_up},
    {"EvalContext.Evaluate for ", Kind::test_evaluated},
    {"building graph for terraform test", Kind::test_graph},
    {"Executing graph transform *graph.", Kind::test_graph},
}));

constexpr auto kPassiveCommands =
    word_list("init", "get", "output", "show", "state", "version", "providers", "workspace", "fmt",
              "taint", "untaint", "force-unlock", "login", "logout", "modules", "metadata");

constexpr auto kRunnerNames =
    word_list(".tftest.", ".tofutest.", "\"testcloser\"", "\"cleanup.", "\"&{");

}  // namespace

Landmark landmark_of(std::string_view message) {
  const Opening<Kind>* opening = kLandmarks.find(message);
  if (opening == nullptr) return {};
  return {opening->kind, message.substr(opening->words.size())};
}

bool is_passive(std::string_view command) {
  return is_among(command, kPassiveCommands);
}

bool is_foreign_to(std::string_view command, Kind kind) {
  if (kind == Kind::plan_completed) return !command.empty() && command != "plan";
  return is_passive(command) || (kind == Kind::apply_walk && command == "plan");
}

bool logs_visit_ends(std::string_view version) {
  return model::parse_version(version) >= kLogsVisitEnds;
}

bool starts_runner_visit(std::string_view text) {
  return text.starts_with(": starting visit (*graph.");
}

bool names_runner_vertex(std::string_view text) {
  return std::ranges::any_of(kRunnerNames,
                             [&](std::string_view name) { return contains(text, name); });
}

bool may_expect_failure(const model::Run& run) {
  return run.command == "test" && !run.stack_name.part.ends_with(kCleanUp) &&
         (run.product == model::Product::opentofu ||
          model::parse_version(run.version) < kLogsTestEvaluation);
}

}  // namespace tfgd::dialect
