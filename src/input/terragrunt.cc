#include "input/terragrunt.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <optional>

#include "base/enum_names.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "input/timestamp.h"

namespace tfgd::input {
namespace {

constexpr std::size_t kMostUnits = 10'000;
constexpr std::string_view kClockShape = "00:00:00.000";
constexpr std::string_view kDateShape = "0000-00-00T";
constexpr std::string_view kOldDateShape = "0000/00/00 ";
constexpr auto kLevels = word_list("TRACE", "DEBUG", "INFO", "WARN", "ERROR", "STDERR", "STDOUT");

/// Whether the two agree as far as both go, where a 0 in `shape` stands for any digit.
bool fits(std::string_view text, std::string_view shape) {
  const std::size_t size = std::min(text.size(), shape.size());
  return std::ranges::equal(
      text.substr(0, size), shape.substr(0, size),
      [](char letter, char wanted) { return wanted == '0' ? is_digit(letter) : letter == wanted; });
}

struct TextRecord {
  std::string_view clock;
  std::string_view level;
  std::string_view unit;
  std::string_view text;
};

/// Reads "06:34:18.390 TRACE  [db] terraform: TEXT", where a lone unit has no "[db]".
std::optional<TextRecord> parse_record(std::string_view line) {
  if (line.size() <= kClockShape.size() || !fits(line, kClockShape)) return std::nullopt;
  TextRecord record{.clock = line.substr(0, kClockShape.size())};
  line.remove_prefix(kClockShape.size());
  if (!consume(line, " ")) return std::nullopt;
  record.level = before(line, " ");
  if (!is_among(record.level, kLevels)) return std::nullopt;
  line = trim_start(line.substr(record.level.size()));
  if (consume(line, "[")) {
    record.unit = before(line, "] ");
    line = after(line, "] ");
  }
  // The program may have any name, as in `--tf-path terraform-1.9`.
  const std::string_view program = before(line, " ");
  if (!program.ends_with(':')) return std::nullopt;
  record.text = after(line, " ");
  return record;
}

std::optional<TextRecord> find_record(std::string_view line) {
  const std::string_view start = line.substr(0, kLongestPrefix);
  for (std::size_t colon = start.find(':', 2); colon != kNowhere;
       colon = start.find(':', colon + 1)) {
    if (const auto record = parse_record(line.substr(colon - 2))) return record;
  }
  return std::nullopt;
}

/// A message that was cut before its text is relayed as it is, with as much as it has of its date.
bool starts_message(std::string_view text) {
  return text.starts_with('2') && fits(text, kDateShape);
}

/// Terragrunt leaves the messages of 0.14 and earlier alone, and their further lines have no
/// indent.
bool starts_old_message(std::string_view text) {
  return text.size() >= kOldDateShape.size() && fits(text, kOldDateShape);
}

bool starts_console_output(std::string_view text) {
  return text.starts_with("panic: ") || text.starts_with("fatal error: ") ||
         text.starts_with("Error: ") || text.starts_with("╷");
}

/// A rejected graph, and the finished one that is logged without TF_GRAPH_TRACE.
bool opens_unindented_body(std::string_view message) {
  return message.ends_with("Graph:") || message.ends_with("Completed graph transform:");
}

bool is_whole_dump_line(std::string_view text) {
  return contains(text, " - ") || text.ends_with("------");
}

}  // namespace

std::string directory_label(std::string_view path) {
  std::string slashed(before(path, ".terragrunt-cache"));
  std::ranges::replace(slashed, '\\', '/');
  std::string label = std::filesystem::path(slashed).lexically_normal().string();
  if (label.size() > 1 && label.ends_with('/')) label.pop_back();
  return label == "." ? std::string() : printable(label);
}

bool TerragruntReader::read(std::string_view line, LineNumber number) {
  const std::size_t json = line.substr(0, kLongestPrefix).find("{\"time\":");
  return (json != kNowhere && read_json(line.substr(json), number)) || read_text(line, number);
}

TerragruntReader::NamedUnit& TerragruntReader::unit_at(std::string_view directory) {
  const auto found = units_.find(directory);
  if (found != units_.end()) return *found;
  if (units_.size() == kMostUnits) {
    throw Error(fmt::format("has more than the limit of {} units", kMostUnits));
  }
  return *units_.emplace(directory, Unit()).first;
}

bool TerragruntReader::read_json(std::string_view json, LineNumber number) {
  const std::optional<TerragruntRecord> record = json_.read_terragrunt(json);
  if (!record) return false;
  // The standard error of an automatic `init` has the level `error`.
  if (record->tf_path.empty() || (record->level != "stderr" && record->level != "error")) {
    return true;
  }
  auto& [name, unit] = unit_at(record->working_dir);
  std::string_view rest = record->text;
  while (contains(rest, "\n")) {
    unit.held += take_line(rest);
    sink_(name, unit.held, number);
    unit.held.clear();
  }
  unit.held += rest;
  unit.number = number;
  if (unit.held.size() > kLongestLine) {
    throw Error(fmt::format("has a line longer than the limit of {} MiB", kLongestLine / kMiB));
  }
  return true;
}

bool TerragruntReader::read_text(std::string_view line, LineNumber number) {
  std::optional<TextRecord> record = find_record(line);
  if (!record) return false;
  const bool is_message = consume(record->text, "TF_LOG: ");
  // Other programs have such a prefix too, and Terraform's lines may stand behind it.
  if (!is_message && units_.empty() && !record->level.starts_with("STD")) return false;
  if (!is_message && record->level != "STDERR" && record->level != "ERROR") return true;

  NamedUnit& named = unit_at(record->unit);
  if (!is_message) {
    add_further_line(named, record->text, number);
    return true;
  }
  has_text_messages_ = true;
  has_text_traces_ = has_text_traces_ || record->level == "TRACE";
  release(named);
  named.second.held =
      fmt::format("2000-01-01T{}Z [{}] {}", record->clock, record->level, record->text);
  named.second.number = number;
  named.second.body = Body::indented;
  return true;
}

// Nothing marks a cut, but the further lines of a message are indented, and a dump's have a type.
void TerragruntReader::add_further_line(NamedUnit& named, std::string_view text,
                                        LineNumber number) {
  Unit& unit = named.second;
  if (opens_unindented_body(unit.held)) {
    release(named);
    unit.body = Body::verbatim;
  }
  if (starts_console_output(text) || starts_old_message(text)) unit.body = Body::verbatim;
  const bool is_new_message = starts_message(text);
  const bool is_cut_indent = trim_start(text).empty();
  const bool continues_held =
      unit.body != Body::verbatim && !is_new_message && !is_cut_indent &&
      unit.held.size() < kLongestLine &&
      (!text.starts_with("  ") || (unit.body == Body::dump && !is_whole_dump_line(unit.held)));
  if (continues_held) {
    unit.held += text;
    return;
  }
  if (unit.held.ends_with(" with new graph:") && unit.body == Body::indented) {
    unit.body = Body::dump;
  }
  if (is_new_message) unit.body = Body::indented;
  release(named);
  unit.held = text;
  unit.number = number;
}

void TerragruntReader::release(NamedUnit& named) {
  Unit& unit = named.second;
  if (unit.held.empty()) return;
  const std::size_t size = timestamp_size(unit.held);
  if (size > kDateShape.size() + kClockShape.size() && unit.body != Body::verbatim) {
    // All of a unit's messages must be on one calendar, whether or not they kept their date.
    std::string clock = unit.held.substr(kDateShape.size(), kClockShape.size());
    if (unit.clock.starts_with("23") && clock.starts_with("00")) ++unit.day;
    unit.held.replace(0, size, fmt::format("2000-01-{:02}T{}Z", unit.day, clock));
    unit.clock = std::move(clock);
  }
  sink_(named.first, unit.held, unit.number);
  unit.held.clear();
}

void TerragruntReader::finish() {
  if (has_text_messages_ && !has_text_traces_) {
    throw Error(fmt::format(
        "is Terragrunt's output without Terraform's TRACE lines, which hold the graphs; Terragrunt "
        "drops them unless it has --log-level=trace or, better, logs as JSON: {}",
        kHowToCaptureTerragrunt));
  }
  for (NamedUnit& named : units_) release(named);
}

}  // namespace tfgd::input
