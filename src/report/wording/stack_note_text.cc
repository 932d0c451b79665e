#include <fmt/format.h>

#include <string>
#include <variant>

#include "base/lists.h"
#include "base/text.h"
#include "report/wording/estate_text.h"
#include "report/wording/phrases.h"
#include "report/wording/place_text.h"

namespace tfgd::report {
namespace {

namespace stack_note = comparison::stack_note;

constexpr std::size_t kInventionsListed = 12;

struct StackNoteWriter {
  std::string operator()(const stack_note::LiftedPin& note) const {
    return fmt::format("required_version \"{}\" in {} was lifted for {}", note.constraint,
                       note.file, note.release);
  }
  std::string operator()(const stack_note::LiftedGuards& note) const {
    return fmt::format("prevent_destroy was lifted from {}, to plan {} destruction",
                       count_of(note.resources, "resource"), note.resources == 1 ? "its" : "their");
  }
  std::string operator()(const stack_note::ProviderDiffers& note) const {
    return fmt::format("provider {} differs: {} on the old side, {} on the new", note.provider,
                       note.old_version, note.new_version);
  }
  std::string operator()(const stack_note::ComparedWithItself& note) const {
    return note.release + " was compared with itself; see --old, --new and --base";
  }
  std::string operator()(const stack_note::ErrorsHidden& /*unused*/) const {
    return "--keep-logs DIR keeps the whole of Terraform's errors, in errors.txt";
  }
  std::string operator()(const stack_note::PinUnmet& note) const {
    return fmt::format("{} is pinned but not installed, so {} stood in", note.pinned, note.release);
  }
  std::string operator()(const stack_note::Invented& note) const {
    return "invented variables: " + list_of(note.variables);
  }
  std::string operator()(const stack_note::Fallbacks& note) const {
    return "expressions that failed on invented values were given fallbacks: " +
           list_of(mapped(note.places, place_text), kInventionsListed);
  }
  std::string operator()(const stack_note::Remedy& note) const {
    if (note.lack == model::Setback::Kind::empty_state) {
      return "no resource exists with these values; switch some on in .tfgraphdiff.yaml:  mock: "
             "{variables: {NAME: VALUE}}";
    }
    return "supply it in .tfgraphdiff.yaml:  " + settings_for(note);
  }

  static std::string settings_for(const stack_note::Remedy& note) {
    using enum model::Setback::Kind;
    if (note.lack == unmendable)
      return "mock: {variables: {NAME: VALUE}, types: {TYPE: {ATTRIBUTE: VALUE}}}";
    const std::string supply =
        note.lack == lacks_variables
            ? fmt::format("vars: {{{}: VALUE}}", fmt::join(note.names, ": VALUE, "))
            : fmt::format("backend_config: [{}=VALUE]", fmt::join(note.names, "=VALUE, "));
    return fmt::format("stacks: [{{dir: {}, {}}}]", note.directory, supply);
  }
};

}  // namespace

std::string describe(const comparison::StackNote& note) {
  return printable(std::visit(StackNoteWriter(), note));
}

}  // namespace tfgd::report
