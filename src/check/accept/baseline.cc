#include "check/accept/baseline.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>

#include "base/error.h"
#include "base/json_text.h"
#include "base/sorted.h"
#include "base/text.h"
#include "check/checks.h"

namespace tfgd::check {
namespace {

constexpr std::string_view kBaselineMark = "tfgraphdiff-baseline";
constexpr int kBaselineFormat = 2;
constexpr auto kKeyFields = std::to_array({"check", "subject", "change", "from", "to"});

/// Format 1 has a sentence for a change of scope: "the old run covers everything; the new one
/// targets a.b, excludes c.d" is now "all to +a.b -c.d".
std::string respell_scopes(std::string change) {
  constexpr auto kSpellings = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"the old run ", ""},
      {"; the new one ", " to "},
      {"covers everything", "all"},
      {"what its log does not name", ""},
      {", targets ", " +"},
      {", excludes ", " -"},
      {"targets ", "+"},
      {"excludes ", "-"},
  });
  for (const auto& [then, now] : kSpellings) change = replace_all(change, then, now);
  return change;
}

Baseline::Entry read_entry(const nlohmann::json& object, int format, const std::string& file) {
  Baseline::Entry entry{.stack = object.value("stack", "")};
  std::ranges::transform(kKeyFields, entry.key.begin(),
                         [&](const char* field) { return object.value(field, ""); });
  auto& [name, subject, change, from, to] = entry.key;
  const std::optional<Check> check = from_name<Check>(name);
  if (check && !info_of(*check).is_acceptable)
    throw Error(fmt::format("{}: {} cannot be baselined", file, name));
  if (format > 1) {
    entry.instances = as_set(object.value("instances", entry.instances));
  } else if (check == Check::scope_differs) {
    change = respell_scopes(change);
  }
  return entry;
}

}  // namespace

Baseline read_baseline(std::string_view text, const std::string& file) {
  try {
    const auto document = nlohmann::json::parse(text);
    if (document.at("format") != kBaselineMark) throw Error(file + ": is not a baseline");
    const int format = document.at("format_version").get<int>();
    if (format > kBaselineFormat) {
      throw Error(
          fmt::format("{}: is a baseline of format {}, and this release reads formats up to {}",
                      file, format, kBaselineFormat));
    }
    Baseline baseline{file};
    for (const auto& object : document.at("findings").get_ref<const nlohmann::json::array_t&>()) {
      baseline.entries.insert(read_entry(object, format, file));
    }
    return baseline;
  } catch (const nlohmann::json::exception& error) {
    throw Error(fmt::format("{}: is not a valid baseline: {}; --write-baseline makes one", file,
                            printable(before(after(error.what(), "] "), "; last read"))));
  }
}

std::string write_baseline(const Baseline& baseline) {
  Json findings = Json::array();
  for (const Baseline::Entry& entry : baseline.entries) {
    Json& object = findings.emplace_back();
    if (!entry.stack.empty()) object["stack"] = entry.stack;
    for (std::size_t field = 0; field < entry.key.size(); ++field) {
      if (!entry.key.at(field).empty()) object[kKeyFields.at(field)] = entry.key.at(field);
    }
    if (!entry.instances.empty()) object["instances"] = entry.instances;
  }
  return json_text(
      {{"format", kBaselineMark}, {"format_version", kBaselineFormat}, {"findings", findings}});
}

}  // namespace tfgd::check
