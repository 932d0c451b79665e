#include <fmt/format.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/ci/ci_reports.h"
#include "report/wording/phrases.h"
#include "report/wording/result_text.h"

namespace tfgd::report {
namespace {

/// GitHub shows no more annotations of one level from a step, and drops the others in silence.
constexpr std::size_t kMostOfALevel = 10;
constexpr std::size_t kStacksOfAnnotation = 10;
constexpr std::size_t kLinesOfAnnotation = 20;
constexpr std::string_view kSpecialInMessage = "%\r\n";
constexpr std::string_view kSpecialInProperty = "%\r\n:,";

std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char letter : text) {
    const bool is_special = special.find(letter) != std::string_view::npos;
    result += is_special ? fmt::format("%{:02X}", int{letter}) : std::string(1, letter);
  }
  return result;
}

std::string command(check::Severity severity, std::string_view place, std::string_view title,
                    std::string_view message) {
  return fmt::format("::{} {}title={}::{}\n",
                     severity == check::Severity::info ? "notice" : name_of(severity), place,
                     escaped(title, kSpecialInProperty), escaped(message, kSpecialInMessage));
}

std::string annotation_of(const Item& item) {
  std::string message = item.text.message;
  if (!item.sightings.empty()) message += "\nin " + item.stacks(kStacksOfAnnotation);
  for (const std::string& line : first_lines(item.lines(), kLinesOfAnnotation))
    message.append("\n").append(line);
  std::string place;
  if (const std::optional<model::Place>& anchor = item.anchor) {
    place =
        fmt::format("file={},line={},", escaped(anchor->file, kSpecialInProperty), anchor->line);
  }
  return command(item.severity, place, fmt::format("tfgraphdiff {}", name_of(item.check)), message);
}

}  // namespace

std::string github_report(const Digest& digest) {
  const check::Severity level =
      digest.verdict == check::Verdict::pass ? check::Severity::info : check::Severity::error;
  std::map<check::Severity, std::size_t> counts{{level, 1}};
  std::string annotations;
  std::uint64_t left_out = 0;
  for (const Item& item : digest.items) {
    if (++counts[item.severity] <= kMostOfALevel) {
      annotations += annotation_of(item);
    } else {
      left_out += item.text.findings;
    }
  }

  std::vector<std::string> summary{digest.headline};
  if (left_out > 0) {
    summary.push_back(
        count_of(left_out, "finding") +
        " did not fit GitHub's ten annotations of a level; the other formats have them");
  }
  for (const std::string& change : digest.providers) summary.push_back("provider " + change);
  for (const StackDigest& stack : digest.rows()) {
    summary.push_back(fmt::format("{} {}: {}", stack.word, stack.label, stack.headline()));
  }
  summary.insert(summary.end(), digest.remarks.begin(), digest.remarks.end());
  return command(level, "", "tfgraphdiff " + verdict_word(digest.verdict),
                 fmt::to_string(fmt::join(summary, "\n"))) +
         annotations;
}

}  // namespace tfgd::report
