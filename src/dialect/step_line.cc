#include "dialect/step_line.h"

#include <array>

#include "base/text.h"
#include "dialect/renames.h"

namespace tfgd::dialect {
namespace {

using Dump = StepMark::Dump;

struct StepForm {
  Topic topic;
  std::string_view ending;
  StepMark::Kind kind;
  Dump dump;
};

constexpr auto kStepForms = std::to_array<StepForm>({
    {Topic::step_start, "", StepMark::Kind::start, Dump::none},
    {Topic::step_end, " (no changes)", StepMark::Kind::end, Dump::none},
    {Topic::step_end, " with new graph:", StepMark::Kind::end, Dump::ended_by_dashes},
    {Topic::step_with_dump, ":", StepMark::Kind::start_and_end, Dump::open_ended},
});

}  // namespace

std::optional<StepMark> parse_step_line(const Message& message) {
  std::string_view type = trim_start(message.rest);
  if (message.topic == Topic::step_end && type == ":") {
    return StepMark{StepMark::Kind::end_of_build, Dump::ended_by_dashes, ""};
  }
  for (const StepForm& form : kStepForms) {
    if (form.topic == message.topic && consume_end(type, form.ending)) {
      return StepMark{form.kind, form.dump, without_package(type)};
    }
  }
  return std::nullopt;
}

}  // namespace tfgd::dialect
