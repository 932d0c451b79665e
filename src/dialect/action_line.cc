#include "dialect/action_line.h"

#include <array>

#include "base/text.h"
#include "dialect/message.h"

namespace tfgd::dialect {
namespace {

/// A line `function: [... lead]ADDRESS[tail...]`.
struct ActionForm {
  std::string_view function;
  std::string_view lead;
  std::string_view tail;
  std::string_view eval;
};

constexpr auto kActionForms = std::to_array<ActionForm>({
    {"NodeAbstractResourceInstance.writeResourceInstanceState", "object for ", "",
     "EvalWriteState"},
    {"NodeAbstractResouceInstance.writeResourceInstanceState", "object for ", "", "EvalWriteState"},
    {"writeResourceInstanceState", "object for ", "", "EvalWriteState"},
    {"EvalWriteState", "object for ", "", "EvalWriteState"},
    {"readResourceInstanceState", "reading state for ", "", "EvalReadState"},
    {"ReadResourceInstanceState", "reading state for ", "", "EvalReadState"},
    {"EvalReadState", "reading state for ", "", "EvalReadState"},
    {"readResourceInstanceStateDeposed", "reading state for ", " deposed ", "EvalReadStateDeposed"},
    {"EvalReadStateDeposed", "reading state for ", " deposed ", "EvalReadStateDeposed"},
    {"readDiff", " for ", "", "EvalReadDiff"},
    {"EvalReadDiff", " for ", "", "EvalReadDiff"},
    {"reducePlan", "", " change simplified ", "EvalReduceDiff"},
    {"EvalReduceDiff", "", " change simplified ", "EvalReduceDiff"},
    {"managedResourceExecute", "prior object for ", " now deposed ", "EvalDeposeState"},
    {"EvalDeposeState", "prior object for ", " now deposed ", "EvalDeposeState"},
    {"setValue", "Saving value for ", " in state", "EvalWriteOutput"},
    {"EvalWriteOutput", "Saving value for ", " in state", "EvalWriteOutput"},
});

std::optional<ActionLine> parse_recorded_change(std::string_view text) {
  if (!consume(text, "recorded ")) return std::nullopt;
  const std::string_view subject = after(text, " change for ");
  const std::string_view address =
      subject.substr(0, find_outside_keys(subject, " deposed object "));
  // A deposed object's change is not its instance's.
  const std::string_view change = address == subject ? before(text, " ") : "";
  return ActionLine{address, "EvalWriteDiff", change, std::nullopt};
}

std::optional<ActionLine> parse_data_read(std::string_view text) {
  const std::string_view address = text.substr(0, find_outside_keys(text, " configuration "));
  const std::string_view outcome = after(text.substr(address.size()), " configuration ");
  if (outcome.ends_with("so reading from provider")) {
    return ActionLine{address, "EvalReadData", "", model::ReadTime::before_apply};
  }
  if (outcome.starts_with("is fully known")) {
    return ActionLine{address, "", "", model::ReadTime::during_apply,
                      model::LateRead::Cause::pending_change};
  }
  if (outcome.ends_with("deferring to apply phase")) {
    return ActionLine{address, "", "", model::ReadTime::during_apply};
  }
  return std::nullopt;
}

std::optional<ActionLine> parse_without_function(std::string_view text, std::string& storage) {
  if (consume(text, "Re-validating config for ")) {
    return ActionLine{take_quoted(text, storage), "EvalDiff"};
  }
  if (consume(text, "NodeAbstractResourceInstance.refresh for ")) {
    return ActionLine{text, "EvalRefresh"};
  }
  if (!text.ends_with(" change")) return std::nullopt;
  return ActionLine{before(text, ": applying the planned "), "EvalApply"};
}

}  // namespace

std::optional<ActionLine> parse_action_line(std::string_view text, std::string& storage) {
  const std::string_view function = text.substr(0, text.find(':'));
  const std::string_view words = text.substr(std::min(function.size() + 2, text.size()));
  if (function == "writeChange" || function == "EvalWriteDiff") return parse_recorded_change(words);
  if (function.ends_with("DataSource") || function.starts_with("EvalReadData") ||
      function.starts_with("evalReadData")) {
    return parse_data_read(words);
  }

  for (const ActionForm& form : kActionForms) {
    if (form.function != function) continue;
    const std::string_view rest = after(words, form.lead);
    const std::size_t end = form.tail.empty() ? rest.size() : rest.rfind(form.tail);
    if (rest.empty() || end == std::string_view::npos) return std::nullopt;
    return ActionLine{rest.substr(0, end), form.eval};
  }
  return parse_without_function(text, storage);
}

}  // namespace tfgd::dialect
