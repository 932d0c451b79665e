#include "report/wording/capture_notes.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "report/wording/estate_text.h"

namespace tfgd::report {
namespace {

bool is_same_in_all(const capture::CapturedSide& one, const capture::CapturedSide& other) {
  return one.release && other.release && one.release->title() == other.release->title() &&
         one.side.configuration.directory == other.side.configuration.directory &&
         one.side.configuration.files == other.side.configuration.files;
}

}  // namespace

std::vector<std::string> notes_on(const capture::CapturedSide& side) {
  std::vector<std::string> notes;
  notes.reserve(side.lifted.pins.size());
  for (const repository::VersionPin& pin : side.lifted.pins) {
    notes.push_back(
        printable(fmt::format("required_version \"{}\" in {} was lifted for {}", pin.constraint,
                              pin.spot.file.native(), side.release->title())));
  }
  if (const std::size_t count = side.lifted.destroy_guards; count > 0) {
    notes.push_back(
        fmt::format("prevent_destroy was lifted from {} resource{}, to plan {} destruction", count,
                    count == 1 ? "" : "s", count == 1 ? "its" : "their"));
  }
  return notes;
}

std::vector<std::string> notes_on(const capture::CapturedSide& old_side,
                                  const capture::CapturedSide& new_side) {
  std::vector<std::string> notes = notes_on(old_side);
  for (const std::string& note : notes_on(new_side)) {
    if (std::ranges::count(notes, note) == 0) notes.push_back(note);
  }
  for (const auto& [provider, version] : old_side.providers) {
    const auto other = new_side.providers.find(provider);
    if (other == new_side.providers.end() || other->second == version) continue;
    notes.push_back(printable(fmt::format("provider {} differs: {} on the old side, {} on the new",
                                          provider, version, other->second)));
  }
  if (is_same_in_all(old_side, new_side)) {
    notes.push_back(fmt::format("{} was compared with itself; see --old, --new and --base",
                                new_side.release->title()));
  }
  return notes;
}

std::string note_on_untracked(std::span<const std::string> files) {
  return printable(fmt::format("git does not track {}, so the old side has {} too",
                               fmt::join(files, ", "), files.size() == 1 ? "it" : "them"));
}

std::string capture_setback_text(const comparison::Setback& setback) {
  using enum comparison::Setback::Kind;
  if (setback.kind == timed_out) return setback.command + " timed out";
  if (setback.kind != failed) return describe(setback);
  return fmt::format("{} failed: {}", setback.command, describe(setback));
}

}  // namespace tfgd::report
