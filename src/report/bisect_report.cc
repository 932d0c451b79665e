#include "report/bisect_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <string_view>
#include <utility>

#include "base/json_text.h"

namespace tfgd::report {
namespace {

using gate::Trial;
using gate::TriedRelease;
using Releases = std::vector<TriedRelease>;

std::string headline(const Releases& releases, const gate::Bisection& found) {
  const std::string last_good = releases[found.last_good].release.title();
  if (found.first_bad) {
    return fmt::format(
        "{} is the first bad release, and {} the last good one{}",
        releases[*found.first_bad].release.title(), last_good,
        *found.first_bad > found.last_good + 1 ? "; between them, none could be judged" : "");
  }
  if (found.last_good == 0) return fmt::format("No release could be judged against {}", last_good);
  const bool has_doubt = std::ranges::count(releases, Trial::unjudged, &TriedRelease::trial) > 0;
  return fmt::format("No release fails against {}{}", releases.front().release.title(),
                     has_doubt ? ", but not all could be judged" : "");
}

std::string as_text(const Releases& releases, const gate::Bisection& found, TextOptions options) {
  TextWriter out(options);
  out.line("{}\n", out.paint(Ink::bold, headline(releases, found)));
  std::vector<std::vector<std::string>> rows;
  for (const auto& [release, trial] : releases) {
    const std::string_view untried = rows.empty() ? "the reference" : "not tried";
    rows.push_back({release.title(), std::string(trial ? name_of(*trial) : untried)});
  }
  out.table(rows, "  ");
  return std::move(out).take();
}

Json as_json(const Releases& releases, const gate::Bisection& found) {
  Json object{
      {"last_good", releases[found.last_good].release.number},
      {"first_bad", found.first_bad ? Json(releases[*found.first_bad].release.number) : Json()}};
  for (const auto& [release, trial] : releases) {
    object["releases"].push_back({{"product", name_of(release.product)},
                                  {"version", release.number},
                                  {"trial", trial ? Json(name_of(*trial)) : Json()}});
  }
  return object;
}

}  // namespace

std::string bisect_report(const Releases& releases, const gate::Bisection& found,
                          std::string report, const ReportOptions& options) {
  switch (options.format) {
    case Format::text:
      return fmt::format("{}\n{}", as_text(releases, found, options.text), report);
    case Format::markdown:
      return fmt::format("{}.\n\n{}", headline(releases, found), report);
    case Format::json: {
      Json document = Json::parse(report);
      document.update(as_json(releases, found));
      return json_text(document);
    }
    default:
      return report;
  }
}

}  // namespace tfgd::report
