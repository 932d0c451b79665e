#include "dialect/message.h"

#include <array>

#include "base/text.h"
#include "dialect/openings.h"
#include "model/address.h"

namespace tfgd::dialect {
namespace {

// The first match wins, so the commonest come first.
const Openings<Topic> kOpenings(std::to_array<Opening<Topic>>({
    {"vertex ", Topic::vertex},
    {"dag/walk: ", Topic::scheduler},
    {"[walk", Topic::eval_tree},
    {"root: eval: ", Topic::eval_node},
    {"root.", Topic::eval_node},
    {"<root>: eval: ", Topic::eval_node},
    {"module.", Topic::eval_node},
    {"eval: ", Topic::eval_node},
    {"Graph after step ", Topic::step_with_dump},
    {"Executing graph transform ", Topic::step_start},
    {"Completed graph transform", Topic::step_end},
    {"(graphTransformerMulti) ", Topic::inner_step},
    {"ReferenceTransformer: ", Topic::references},
    {"Graph validation failed", Topic::invalid_graph},
    {"terraform: building graph: GraphType", Topic::build_start},
    {"Building and walking ", Topic::build_start},
    {"building graph for walk", Topic::build_restated},
    {"building graph for ", Topic::build_start},
    {"building apply graph to check for errors", Topic::apply_check},
    {"no planned changes, skipping apply graph check", Topic::no_apply_check},
    {"Starting graph walk: walk", Topic::walk_start},
    {"Starting shadow graph walk: walk", Topic::shadow_start},
    {"Waiting for shadow graph to complete", Topic::shadow_waiting},
    {"Shadow graph success", Topic::shadow_success},
    {"Shadow graph error", Topic::shadow_error},
    {"terraform: real graph is original, shadow is experiment", Topic::shadow_is_experiment},
    {"Terraform version: ", Topic::terraform_banner},
    {"OpenTofu version: ", Topic::opentofu_banner},
    {"CLI args: []string{", Topic::cli_args},
    {"CLI command args: []string{", Topic::command_args},
    {"backend/local: plan operation completed", Topic::epilogue},
    {"statemgr.Filesystem: unlocking", Topic::epilogue},
    {"plugin: waiting for all plugin processes to complete", Topic::epilogue},
    {"command: asking for input: \"\\nDo you want to perform these", Topic::approval},
    {"command: asking for input: \"\\nDo you really want to destroy", Topic::approval},
    {"command: asking for input: \"Do you want to perform these", Topic::approval},
    {"command: asking for input: \"Do you really want to destroy", Topic::approval},
    {"backend/local: apply calling Apply", Topic::apply_start},
    {"plugin: starting plugin: ", Topic::provider_start},
    {"provider: starting plugin: ", Topic::provider_start},
    {"tofu.contextPlugins: Initializing provider ", Topic::provider_start},
    {"terraform.contextPlugins: Initializing provider ", Topic::provider_start},
    {"plugin: plugin exited", Topic::provider_exit},
    {"provider: plugin exited", Topic::provider_exit},
    {"plugin: plugin failed to exit gracefully", Topic::plugin_kill},
    {"provider: plugin failed to exit gracefully", Topic::plugin_kill},
    {"plugin: plugin process exited: ", Topic::plugin_end},
    {"provider: plugin process exited: ", Topic::plugin_end},
    {"plugin", Topic::plugin_output},
    {"provider.", Topic::plugin_output},
    {"Config.VerifyDependencySelections: provider ", Topic::provider_locked},
    {"refactoring.ApplyMoves: Processing 'moved' statements", Topic::move_statements},
    {"refactoring.ApplyMoves: resource instance ", Topic::moved},
    {"refactoring.ApplyMoves: resource ", Topic::moved},
    {"refactoring.ApplyMoves: ", Topic::moved},
    {"Skipped moving ", Topic::move_skipped},
    {"terraform: Stop called", Topic::interrupt},
    {"tofu: Stop called", Topic::interrupt},
    {"backend/local: running operation was forcefully canceled", Topic::interrupt},
    {"running operation was forcefully canceled", Topic::interrupt},
    {"Removing ", Topic::filtered},
    {"AttachResourceConfigTransformer: attaching to ", Topic::place},
    {"ProviderConfigTransformer: attaching to ", Topic::place},
    {"AttachDependenciesTransformer: ", Topic::dependencies},
    {"attachDataDependenciesTransformer: ", Topic::read_dependencies},
    {"attachResourceDependsOnTransformer: ", Topic::read_dependencies},
    {"DestroyEdgeTransformer: ", Topic::stored_dependency},
    {"DestroyEdgeTransformer2: ", Topic::stored_dependency},
    {"ForcedCBDTransformer: ", Topic::create_before_destroy},
    {"DiffTransformer: found ", Topic::found_change},
    {"DiffTransformer: Resource ", Topic::instance_diff},
    {"ReplaceTriggeredBy forcing replacement of ", Topic::trigger},
    {"Errors while provisioning ", Topic::culprit},
    {"EvalMaybeTainted: ", Topic::culprit},
    {"maybeTainted: ", Topic::culprit},
    {"taintState: ", Topic::culprit},
    {"Eval", Topic::action},
    {"evalReadData", Topic::action},
    {"read", Topic::action},
    {"ReadResourceInstanceState", Topic::action},
    {"Re-validating config for \"", Topic::action},
    {"NodeAbstractResou", Topic::action},
    {"write", Topic::action},
    {"reducePlan", Topic::action},
    {"managedResourceExecute", Topic::action},
    {"planDataSource", Topic::action},
    {"setValue", Topic::action},
}));

/// Two kinds of line start with an address, which may start like anything.
Topic topic_after_address(std::string_view text) {
  if (text.ends_with(" change") && contains(text, ": applying the planned ")) return Topic::action;
  const std::size_t space = text.find(' ');
  const bool has_errored =
      space != std::string_view::npos && text.substr(space).starts_with(" apply errored, but ");
  return has_errored ? Topic::culprit : Topic::other;
}

bool keeps_opening(Topic topic) {
  return topic == Topic::eval_node || topic == Topic::action || topic == Topic::culprit;
}

}  // namespace

Message classify(std::string_view text) {
  if (const Topic topic = topic_after_address(text); topic != Topic::other) return {topic, text};
  const Opening<Topic>* opening = kOpenings.find(text);
  if (opening == nullptr) return {};
  return {opening->kind, keeps_opening(opening->kind) ? text : text.substr(opening->words.size())};
}

std::string_view take_quoted(std::string_view& text, std::string& storage) {
  if (consume(text, "\"")) {
    const std::string_view plain = text.substr(0, text.find('"'));
    if (plain.size() < text.size() && plain.find('\\') == std::string_view::npos) {
      text.remove_prefix(plain.size() + 1);
      return plain;
    }
    // Terraform has escaped all else before it names a vertex, so only \" and \\ are left.
    storage.clear();
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (text[at] == '"') {
        text.remove_prefix(at + 1);
        return storage;
      }
      if (text[at] == '\\' && at + 1 < text.size()) ++at;
      storage += text[at];
    }
  }
  text = {};
  return {};
}

std::size_t find_outside_keys(std::string_view text, std::string_view words) {
  std::size_t found = text.find(words);
  for (std::size_t key = text.find('['); key < found && found != std::string_view::npos;) {
    const std::size_t end = model::key_end(text, key);
    if (found < end) found = text.find(words, end);
    key = text.find('[', end);
  }
  return found;
}

}  // namespace tfgd::dialect
