#pragma once

// Tells the few kinds of message that matter from the many that do not, by their first bytes.

#include <cstdint>
#include <string>
#include <string_view>

namespace tfgd::dialect {

enum class Topic : std::uint8_t {
  other,
  // The run
  terraform_banner,
  opentofu_banner,
  cli_args,
  command_args,
  epilogue,
  approval,     ///< The question before an apply. Its answer is not logged.
  apply_start,  ///< It was yes.
  interrupt,
  plugin_output,
  provider_start,
  provider_exit,
  plugin_kill,
  plugin_end,
  // Facts: see fact_line.h
  provider_locked,
  move_statements,  ///< They follow, one a line.
  moved,
  move_skipped,
  filtered,
  place,
  dependencies,
  read_dependencies,
  stored_dependency,
  create_before_destroy,
  found_change,
  instance_diff,
  trigger,
  // Builds
  build_start,
  build_restated,
  apply_check,
  no_apply_check,
  step_start,
  step_end,
  step_with_dump,
  inner_step,
  references,
  invalid_graph,
  // Walks
  walk_start,
  shadow_start,
  shadow_waiting,
  shadow_success,
  shadow_error,
  shadow_is_experiment,
  scheduler,
  vertex,
  eval_tree,
  eval_node,
  action,
  culprit,
};

struct Message {
  Topic topic = Topic::other;
  /// What follows the words that gave the topic away; for `eval_node`, `action` and `culprit`, all
  /// of it.
  std::string_view rest;
};

/// Looks at the first word, and at the few openings that share its first byte.
Message classify(std::string_view text);

/// Removes a Go string literal from the start of `text` and returns its value, which may live in
/// `storage`. Returns nothing, and empties `text`, if there is no whole literal.
std::string_view take_quoted(std::string_view& text, std::string& storage);

/// Where `words` first stand in a text that holds names, outside their keys; npos if they do not.
std::size_t find_outside_keys(std::string_view text, std::string_view words);

}  // namespace tfgd::dialect
