#pragma once

// The lines that tell of one resource, provider or edge, taken apart. Each function takes a
// message's `rest`, and returns nothing for a line of another form, as most of a transformer's are.
// Views point into the line or, for a quoted name with escapes, into `storage`.

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "dialect/message.h"
#include "model/facts.h"

namespace tfgd::dialect {

/// Two names, in the order in which a line gives them.
struct NamePair {
  std::string_view first;
  std::string_view second;
};

struct PlaceLine {
  std::string_view vertex;
  model::Place place;
};

/// `"V" (TYPE) config from main.tf:3,1-30`, or `from hcl.Range{Filename:"main.tf", ...}`.
std::optional<PlaceLine> parse_place(std::string_view text, std::string& storage);

/// Whether it is that of a `removed` block, without taking it apart.
bool places_removed_block(std::string_view text);

/// `HOST/hashicorp/aws has 6.46.0 to satisfy "..."`
std::optional<model::ProviderVersion> parse_locked_provider(std::string_view text);
/// `path=.../terraform-provider-aws_v6.46.0_x5 args=[...]`
std::optional<model::ProviderVersion> parse_started_provider(std::string_view text);

/// `path=.../terraform-provider-null_v3.3.0 pid=7 error="signal: killed"`. Gives its type, and none
/// if it ended without an error.
std::optional<std::string> parse_dead_provider(std::string_view text);

/// The old address and the new, from `A has moved to B`, `A to B, because ...` or a statement,
/// `A[*]->B[*]`, which loses its `[*]`.
std::optional<NamePair> parse_move(std::string_view text);
std::optional<NamePair> parse_skipped_move(std::string_view text);
std::optional<std::pair<std::string, std::string>> parse_move_statement(std::string_view text);

/// The instance and the reference, from `A due to change in B`.
std::optional<NamePair> parse_trigger(std::string_view text);
/// `V has stored dependency of W`: V waits for W.
std::optional<NamePair> parse_stored_dependency(std::string_view text);
/// The vertex and the list, without brackets, from `V depends on [A B]`.
std::optional<NamePair> parse_dependencies(std::string_view text);
/// The same from `"V" references: [A B]`.
std::optional<NamePair> parse_references(std::string_view text, std::string& storage);
/// Removes the first name from such a list.
std::string_view take_listed_name(std::string_view& list);

/// A vertex that has create_before_destroy, and the one that it is inherited from, if any.
std::optional<std::pair<std::string, std::string>> parse_create_before_destroy(
    std::string_view text);
/// The vertex, from `"V", filtered by targeting.`
std::optional<std::string_view> parse_untargeted(std::string_view text, std::string& storage);

/// The instance and its deposed object's key, if any, from `Delete change for A KEY`.
std::optional<NamePair> parse_found_change(std::string_view text);

struct ForcingLine {
  std::string_view instance;
  std::vector<std::string> attributes;  ///< A sorted set of top-level names.
};

/// `"A": *terraform.InstanceDiff{...}`, of 0.8 to 0.11, if it replaces the instance.
std::optional<ForcingLine> parse_forcing_attributes(std::string_view text, std::string& storage);

/// The instance that a Topic::culprit line blames for a failure.
std::optional<std::string_view> parse_culprit(std::string_view text);

/// The vertex `ACTION triggered by RESOURCE (WHEN)`, of Terraform 1.14 and 1.15.
struct ActionTrigger {
  std::string_view resource;
  bool runs_after = false;  ///< It waits for the resource.
};

std::optional<ActionTrigger> parse_action_trigger(std::string_view logged);

}  // namespace tfgd::dialect
