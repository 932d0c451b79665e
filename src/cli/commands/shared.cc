#include "cli/commands/shared.h"

#include <unistd.h>

#include <cstdlib>
#include <limits>
#include <string_view>

namespace tfgd::cli {
namespace {

bool wants_color(const Settings& settings) {
  if (settings.color != ColorChoice::automatic) return settings.color == ColorChoice::always;
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string_view(value == nullptr ? "" : value);
  };
  return !settings.output && ::isatty(STDOUT_FILENO) != 0 && variable("NO_COLOR").empty() &&
         variable("TERM") != "dumb";
}

}  // namespace

comparison::Request request_of(const Settings& settings) {
  comparison::Request request{.raw = settings.raw,
                              .makes_baseline = settings.new_baseline.has_value(),
                              .gate = settings.gate};
  comparison::load_rules(settings.rule_files, settings.packs, request.rules);
  if (settings.all) request.most_explained = std::numeric_limits<std::size_t>::max();
  if (settings.baseline) request.baseline = comparison::load_baseline(*settings.baseline);
  return request;
}

report::ReportOptions report_options(const Settings& settings) {
  return {settings.format,
          {wants_color(settings), settings.all},
          {settings.narrowing, settings.depth, settings.all}};
}

}  // namespace tfgd::cli
