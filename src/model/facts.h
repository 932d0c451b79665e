#pragma once

// What a log says of resources, beside its graphs: which exist, where they are declared, what is
// planned for them and why. Names are ids in the log's own table. A `line` is that of the log
// which says so, or 0 in a snapshot. No fact holds an attribute's value or an error's text.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/enum_names.h"
#include "base/line_number.h"
#include "base/names.h"
#include "base/text.h"

namespace tfgd::model {

enum class PlannedAction : std::uint8_t {
  no_op,
  create,
  read,
  update,
  destroy,
  destroy_then_create,
  create_then_destroy,
  forget,              ///< Drops the object from the state, and leaves it standing.
  create_then_forget,  ///< Terraform 1.16.
  forget_then_create,  ///< OpenTofu 1.12.
  open,                ///< An ephemeral resource, in OpenTofu 1.11.
  unknown,             ///< A later release's.
};
constexpr auto words_for(PlannedAction /*unused*/) {
  return word_list("NoOp", "Create", "Read", "Update", "Delete", "DeleteThenCreate",
                   "CreateThenDelete", "Forget", "CreateThenForget", "ForgetThenCreate", "Open",
                   "unknown");
}

/// Whether a new object takes the place of the instance's present one.
constexpr bool replaces(PlannedAction action) {
  return action == PlannedAction::destroy_then_create ||
         action == PlannedAction::create_then_destroy ||
         action == PlannedAction::create_then_forget || action == PlannedAction::forget_then_create;
}

/// Whether the present object is destroyed or replaced. An unknown action may do either.
constexpr bool is_destructive(PlannedAction action) {
  return replaces(action) || action == PlannedAction::destroy || action == PlannedAction::unknown;
}

/// What a plan does with one instance.
class PlannedChange {
 public:
  PlannedChange() = default;
  /// `word` is the action as Terraform spells it, fit to print.
  explicit PlannedChange(std::string word, LineNumber line = 0)
      : action_(from_name<PlannedAction>(word).value_or(PlannedAction::unknown)),
        word_(std::move(word)),
        line_(line) {}

  [[nodiscard]] PlannedAction action() const { return action_; }
  /// Tells one unknown action from another.
  [[nodiscard]] std::string_view word() const { return word_; }
  [[nodiscard]] LineNumber line() const { return line_; }

 private:
  PlannedAction action_ = PlannedAction::unknown;
  std::string word_;
  LineNumber line_ = 0;
};

enum class Existence : std::uint8_t {
  unknown,   ///< The run cannot tell, as after validation alone or behind a failure.
  declared,  ///< In the configuration, without an instance: `count = 0` and the like.
  exists,    ///< It has an instance in the plan or the state.
};
constexpr auto words_for(Existence /*unused*/) {
  return word_list("unknown", "declared", "exists");
}

/// The header of a block in the configuration.
struct Place {
  std::string file;  ///< Relative to the root module, and fit to print. It may start with `../`.
  std::uint32_t line = 0;

  /// The same, from where `directory` leads to the root module.
  [[nodiscard]] Place within(const std::string& directory) const;

  /// The file's path among the modules that were downloaded; empty if it is none of theirs.
  [[nodiscard]] std::string_view download() const {
    return after(file,
                 contains(file, ".terraform/") ? ".terraform/modules/" : ".terragrunt-cache/");
  }

  friend auto operator<=>(const Place&, const Place&) = default;
};

/// Whole resources, by their addresses without keys, as a sorted set.
struct ResourceList {
  std::vector<NameId> resources;
  LineNumber line = 0;
};

struct CreateBeforeDestroy {
  /// The dependent that forces it on, which may have inherited it in turn. kNoName if the
  /// resource's own lifecycle block sets it.
  NameId inherited_from = kNoName;
  LineNumber line = 0;
};

/// Of one resource or data source, with all its instances. A provider's block has only a place.
struct ResourceFacts {
  Existence existence = Existence::unknown;
  std::optional<Place> place;
  /// The managed resources that its configuration depends on, directly or not.
  std::optional<ResourceList> dependencies;
  /// Of a data source: a pending change to any of these leaves its read for the apply.
  std::optional<ResourceList> read_after;
  std::optional<CreateBeforeDestroy> create_before_destroy;
};

/// Why a data source is left for the apply.
struct LateRead {
  enum class Cause : std::uint8_t {
    unknown_argument,  ///< The log does not say which.
    pending_change,    ///< To one of its `read_after`.
  };

  Cause cause = Cause::unknown_argument;
  LineNumber line = 0;
};
constexpr auto words_for(LateRead::Cause /*unused*/) {
  return word_list("unknown-argument", "pending-change");
}

/// The first entry of `replace_triggered_by` that fired. It does not prove a replacement.
struct Trigger {
  NameId reference = kNoName;  ///< An address, perhaps with an attribute's name after it.
  LineNumber line = 0;
};

/// The top-level attributes whose change forces a replacement. Only releases to 0.11 name them.
struct ForcingAttributes {
  std::vector<std::string> names;  ///< A sorted set.
  LineNumber line = 0;
};

/// Why the plan treats one instance as it does.
struct Reasons {
  std::optional<LateRead> late_read;
  std::optional<Trigger> trigger;
  std::optional<ForcingAttributes> forcing_attributes;
};

struct ProviderVersion {
  std::string type;  ///< "aws"
  std::string version;

  friend auto operator<=>(const ProviderVersion&, const ProviderVersion&) = default;
};

}  // namespace tfgd::model
