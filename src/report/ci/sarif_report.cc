// Besides what SARIF 2.1.0 requires, GitHub's code scanning needs each rule's three texts, and
// shows no result that lacks a location.

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/json_text.h"
#include "base/sha256.h"
#include "report/ci/ci_reports.h"
#include "report/wording/phrases.h"
#include "report/wording/result_text.h"

namespace tfgd::report {
namespace {

/// Code scanning keeps no more of one run.
constexpr std::size_t kMostResults = 5000;
constexpr std::size_t kLinesOfMessage = 30;
constexpr std::size_t kFingerprintBytes = 16;

struct Found {
  const Item* item = nullptr;
  std::string_view stack;
  std::string_view log;  ///< Stands in for a place.
};

std::string_view level_of(check::Severity severity) {
  return severity == check::Severity::info ? "note" : name_of(severity);
}

/// Even in a plain message, `{0}` is a placeholder and `[text](target)` a link.
Json message_of(std::string_view text) {
  std::string literal;
  for (const char letter : text) {
    if (letter == '{' || letter == '}') literal += letter;
    if (letter == '(' && literal.ends_with(']')) literal += ' ';
    literal += letter;
  }
  return {{"text", literal}};
}

/// With the colon encoded too, no path can pass for a scheme.
std::string uri_of(std::string_view path) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char letter : path) {
    const bool is_plain = kPlain.find(letter) != std::string_view::npos;
    uri += is_plain ? std::string(1, letter)
                    : fmt::format("%{:02X}", static_cast<std::uint8_t>(letter));
  }
  return uri.empty() ? "." : uri;
}

std::string fingerprint_of(const Found& found) {
  const Sha256 digest = sha256(fmt::format("{}\n{}", found.stack, found.item->identity));
  return fmt::format("{:02x}", fmt::join(std::span(digest).first(kFingerprintBytes), ""));
}

Json rule_of(const check::CheckInfo& check) {
  const Json help{{"text", fmt::format("{}.", check.help)}};
  return {{"id", check.name},
          {"shortDescription", help},
          {"fullDescription", help},
          {"help", help},
          {"defaultConfiguration", {{"level", level_of(check.severity)}}}};
}

Json result_of(const Found& found) {
  const Item& item = *found.item;
  std::string text = item.text.message;
  if (!found.stack.empty()) text.append("\nin stack ").append(found.stack);
  for (const std::string& line : first_lines(item.lines(), kLinesOfMessage))
    text.append("\n").append(line);
  const model::Place place = item.anchor.value_or(model::Place{std::string(found.log), 1});
  const Json location{{"artifactLocation", {{"uri", uri_of(place.file)}}},
                      {"region", {{"startLine", std::max(place.line, 1U)}}}};
  return {{"ruleId", name_of(item.check)},
          {"ruleIndex", static_cast<int>(item.check)},
          {"level", level_of(item.severity)},
          {"message", message_of(text)},
          {"locations", Json::array({{{"physicalLocation", location}}})},
          // Not `primaryLocationLineHash`, which upload-sarif computes, and warns of if it differs.
          {"partialFingerprints", {{"tfgraphdiffCause/v1", fingerprint_of(found)}}},
          {"occurrenceCount", item.text.findings}};
}

/// Without it, a run that could not be judged would read as one that found nothing.
Json invocation_of(const Digest& digest, std::size_t left_out) {
  const bool is_judged = digest.verdict != check::Verdict::unknown;
  Json notes = Json::array();
  const auto note = [&](std::string_view level, const std::string& text) {
    notes.push_back({{"level", level}, {"message", message_of(text)}});
  };
  note(is_judged ? "note" : "error",
       fmt::format("{}: {}", verdict_word(digest.verdict), digest.headline));
  if (left_out > 0) note("warning", count_of(left_out, "more result") + " did not fit");
  for (const std::string& change : digest.providers) note("note", "provider " + change);
  for (const std::string& remark : digest.remarks) note("note", remark);
  return {{"executionSuccessful", is_judged}, {"toolExecutionNotifications", std::move(notes)}};
}

}  // namespace

std::string sarif_report(const Digest& digest) {
  std::vector<Found> all;
  all.reserve(digest.overall.size());
  for (const Item& item : digest.overall) all.push_back({&item, "", digest.new_side.path});
  for (const StackDigest& stack : digest.stacks) {
    const std::string_view label = digest.stacks.size() == 1 ? std::string_view() : stack.label;
    for (const Item& item : stack.items) all.push_back({&item, label, stack.source});
  }
  std::ranges::stable_sort(all, std::greater(),
                           [](const Found& found) { return found.item->severity; });
  const std::size_t kept = std::min(all.size(), kMostResults);

  Json driver{{"name", "tfgraphdiff"}, {"version", TFGRAPHDIFF_VERSION}};
  for (const check::CheckInfo& check : check::kChecks) driver["rules"].push_back(rule_of(check));
  Json run{{"tool", {{"driver", std::move(driver)}}},
           {"invocations", Json::array({invocation_of(digest, all.size() - kept)})},
           {"results", Json::array()}};
  for (const Found& found : std::span(all).first(kept)) run["results"].push_back(result_of(found));
  return json_text({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                    {"version", "2.1.0"},
                    {"runs", Json::array({std::move(run)})}});
}

}  // namespace tfgd::report
