#include "report/wording/reason_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "report/wording/phrases.h"
#include "report/wording/place_text.h"

namespace tfgd::report {
namespace {

using Kind = explain::Reason::Kind;

constexpr std::size_t kWordsListed = 5;

/// As it goes on from "which".
std::string fate_of(std::string_view word) {
  using enum model::PlannedAction;
  const model::PlannedAction action = from_name<model::PlannedAction>(word).value_or(unknown);
  if (model::replaces(action)) return "is replaced";
  if (action == read) return "is read only at apply";
  if (action == create) return "is created";
  if (action == update) return "is updated";
  return action == destroy ? "is destroyed" : fmt::format("has the action {}", word);
}

std::string chain_text(const std::vector<NameId>& path, const NameTable& names) {
  std::vector<std::string_view> texts;
  for (const NameId name : path) {
    // OpenTofu has two vertices for one variable.
    if (texts.empty() || texts.back() != names[name]) texts.push_back(names[name]);
  }
  return fmt::to_string(fmt::join(texts, " -> "));
}

std::string remedy_for(const explain::Reason& reason, const diff::CanonicalRun& run) {
  const auto resource = [&](NameId name) {
    const NameId whole = run.resource_of(name);
    return run.shared()[whole == kNoName ? name : whole];
  };
  if (reason.kind == Kind::waits_for_change) {
    return fmt::format("apply the change to {} first, and {} is read while planning",
                       resource(reason.other), resource(reason.subject));
  }
  if (reason.kind == Kind::module_depends_on) {
    return fmt::format("drop the depends_on of {}, and pass it the values that it needs instead",
                       reason.words[0]);
  }
  if (reason.kind == Kind::module_expansion) {
    return fmt::format(
        "the loop breaks if the count, for_each and depends_on of {} do without {}; pass that in "
        "as an argument",
        run.address(reason.subject).base, run.address(reason.other).base);
  }
  if (reason.kind == Kind::module_close) {
    return fmt::format(
        "the loop breaks if {} names only the outputs of {} that it needs, and has no depends_on "
        "on it",
        run.address(reason.subject).base, run.address(reason.other).base);
  }
  if (reason.kind == Kind::other_key) {
    return "add the new key in one apply and remove the old in the next, or give it a moved block";
  }
  if (reason.kind == Kind::flag_not_in_state) {
    return fmt::format(
        "apply create_before_destroy while {} still exists, then remove it in a "
        "second apply",
        resource(reason.subject));
  }
  if (reason.kind == Kind::inherits_flag) {
    return "an inherited flag cannot be overridden; drop it where it is set, or the dependency";
  }
  return "";
}

/// A change that waits for a destruction, only because the state has it depend on that object.
bool waits_for_old_dependency(const explain::Reason& reason, const diff::CanonicalRun& run) {
  if (reason.kind != Kind::stored_dependency || run.address(reason.subject).destroys() ||
      !run.address(reason.other).destroys() || run.facts_of(reason.other).create_before_destroy) {
    return false;
  }
  return std::ranges::any_of(run.instances_of(reason.subject), [&](const diff::InstanceFacts& one) {
    return one.name == reason.subject && one.has(model::PlannedAction::update);
  });
}

}  // namespace

std::string sentence_for(const explain::Reason& reason, const diff::CanonicalRun& run) {
  const std::string_view subject = run.shared()[reason.subject];
  const std::string_view other = reason.other == kNoName ? "" : run.shared()[reason.other];
  const std::string words = list_of(reason.words, kWordsListed);
  switch (reason.kind) {
    case Kind::trigger:
      return fmt::format("{} is replaced since its replace_triggered_by names {}, which changes",
                         subject, words);
    case Kind::forcing_attributes:
      return fmt::format("{} is replaced for a change to {}", subject, words);
    case Kind::unknown_argument:
      return fmt::format("{} is read only at apply, as an argument is unknown until then", subject);
    case Kind::held_back:
      return fmt::format("{} is read only at apply for its dependencies; its arguments are known",
                         subject);
    case Kind::waits_for_change:
      return fmt::format("{} is read only at apply, as it depends on {}, which {}", subject,
                         with_place(reason.other, run), fate_of(words));
    case Kind::depends_on_unknown:
      return fmt::format("{} may have unknown arguments, as it depends on {}, which {}", subject,
                         with_place(reason.other, run), fate_of(words));
    case Kind::module_depends_on:
      return fmt::format(
          "it has that dependency from the depends_on of {}, which holds for all in the module",
          words);
    case Kind::fails:
      return fmt::format("{} fails in {}", subject, words);
    case Kind::skipped:
      return fmt::format("{} is skipped in {}, as {} fails", subject, words, other);
    case Kind::other_key:
      return fmt::format(
          "{} is destroyed without waiting for {}: another key is no replacement, so the flag does "
          "not order them",
          subject, other);
    case Kind::module_expansion:
      return fmt::format(
          "{} is the call's count, for_each or depends_on, for which all in the module waits; one "
          "of them refers to {}",
          subject, run.address(reason.other).base);
    case Kind::module_close:
      return fmt::format(
          "{} waits for all in the module; {} refers to the module as a whole, or has a depends_on "
          "on it",
          other, run.address(reason.subject).base);
    case Kind::sets_flag:
      return with_place(reason.subject, run) + " sets create_before_destroy";
    case Kind::inherits_flag:
      return fmt::format("{} inherits create_before_destroy from {}, which depends on it{}{}",
                         subject, other, reason.path.size() > 2 ? ": " : "",
                         reason.path.size() > 2 ? chain_text(reason.path, run.shared()) : "");
    case Kind::flag_only_in_state:
      return fmt::format(
          "the configuration gives {} no create_before_destroy, so that comes from "
          "the state",
          subject);
    case Kind::flag_not_in_state:
      return fmt::format(
          "{} has create_before_destroy in the configuration but not in the state, "
          "so {} still waits for its destruction",
          run.address(reason.subject).base, other);
    case Kind::stored_dependency:
      return fmt::format("{} waits for {} by a dependency stored in the state", subject, other);
    case Kind::destroyed_last:
      return fmt::format("{} waits for {} because of create_before_destroy", subject, other);
    case Kind::targeted:
      return "-target names " + words;
    case Kind::destroyed_with_target:
      return fmt::format(
          "a targeted destroy takes in all that depends on a target's resource, and {} depends on "
          "{}",
          subject, other);
    case Kind::kept_for_target:
      return "-target took it in, as a target depends on it: " +
             chain_text(reason.path, run.shared());
    case Kind::left_out:
      return fmt::format("-target or -exclude removed {} from the {} graph", subject, words);
    default:  // A difference between two runs is worded with its findings, in cause_text.cc.
      return "";
  }
}

std::vector<std::string> lines_for(const explain::Reasons& reasons, const diff::CanonicalRun& run) {
  std::vector<std::string> lines;
  for (const explain::Reason& reason : reasons) {
    std::string& line = lines.emplace_back(sentence_for(reason, run));
    if (reason.line != 0) line.append("  ").append(run.log().place(reason.line));
  }
  return lines;
}

std::string remedy_for(const explain::Reasons& reasons, const diff::CanonicalRun& run) {
  const auto from_module =
      std::ranges::find(reasons, Kind::module_depends_on, &explain::Reason::kind);
  if (from_module != reasons.end()) return remedy_for(*from_module, run);
  for (const explain::Reason& reason : reasons) {
    if (waits_for_old_dependency(reason, run)) {
      return fmt::format(
          "to update {} first, give {} create_before_destroy, and apply that before "
          "it is destroyed",
          run.shared()[reason.subject], run.shared()[run.resource_of(reason.other)]);
    }
    if (std::string remedy = remedy_for(reason, run); !remedy.empty()) return remedy;
  }
  return "";
}

}  // namespace tfgd::report
