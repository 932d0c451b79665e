// Findings about whole stacks, and the files around them.

#include <fmt/format.h>

#include <string>

#include "base/text.h"
#include "report/wording/payload_text.h"
#include "report/wording/phrases.h"

namespace tfgd::report {

FindingText text_of(const check::LoneStack& stack, Topic topic) {
  const bool is_missing = topic.finding.check == check::Check::stack_missing;
  FindingText text{fmt::format("the stack is only on the {} side", is_missing ? "old" : "new")};
  if (stack.resources > 0 && is_missing) {
    text.details.emplace_back(
        "no stack of the new side has its label, or is alone in having most of its resources");
  }
  return text;
}

FindingText text_of(const check::BackendChanged& change, Topic /*unused*/) {
  const std::string how =
      change.settings.empty()
          ? fmt::format("its backend was {}, and is {}", change.old_type, change.new_type)
          : fmt::format("its {} backend has another {}", change.new_type, list_of(change.settings));
  return {"the stack now points at another state: " + how,
          {"unless the state is moved there, Terraform will create everything again",
           "both sides were planned against the old state"}};
}

FindingText text_of(const check::StackOrderingLost& /*unused*/, Topic topic) {
  return {fmt::format("the unit {} no longer waits for {}", topic.from(), topic.to()),
          {"a `dependency` or `dependencies` block would order them again"}};
}

FindingText text_of(const check::UnreadFile& unread, Topic /*unused*/) {
  FindingText text{fmt::format("{} changed, and no stack reads it", unread.file)};
  if (contains(unread.file, ".tfvars")) {
    text.details = {"if a stack is planned with it, name it under var_files in .tfgraphdiff.yaml"};
  } else if (!unread.file.ends_with(".hcl")) {
    text.details = {"--mock plans a module that nothing calls"};
  }
  return text;
}

}  // namespace tfgd::report
