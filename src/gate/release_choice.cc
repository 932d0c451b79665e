#include "gate/release_choice.h"

#include <string>
#include <utility>

#include "dialect/releases.h"

namespace tfgd::gate {

ReleaseChoice choose_releases(Planning& planning, const repository::Stack& found) {
  const Job& job = planning.job();
  capture::Releases& releases = planning.releases();
  const bool has_one_pin =
      !found.old_side || !found.new_side || found.old_side->pin == found.new_side->pin;
  ReleaseChoice choice;
  const auto binary_for = [&](const std::optional<repository::Configuration>& side,
                              const std::optional<std::string>& asked) -> Path {
    if (!side) return {};
    if (asked || !side->pin) return releases.find(asked);
    if (std::optional<Path> binary = releases.find(*side->pin)) return *std::move(binary);
    (has_one_pin ? choice.unmet : choice.lacking) = side->pin;
    if (!has_one_pin) return {};
    std::optional<Path> own =
        system::find_program(dialect::program_of(side->pin->product), job.environment);
    return own ? *std::move(own) : releases.find(std::nullopt);
  };
  choice.new_binary = binary_for(found.new_side, job.new_release);
  choice.old_binary = binary_for(found.old_side, job.old_release);
  return choice;
}

void note_unmet_pin(const std::optional<repository::Pin>& unmet, const capture::Stack& stack,
                    std::vector<comparison::StackNote>& notes) {
  const std::optional<dialect::Release>& release = stack.sides[0].release;
  if (!unmet || !release) return;
  notes.emplace_back(comparison::stack_note::PinUnmet{
      dialect::Release{.product = unmet->product, .number = unmet->version}.title(),
      release->title()});
}

}  // namespace tfgd::gate
