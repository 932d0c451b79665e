#include "cli/commands/shared.h"

#include <unistd.h>

#include <cstdlib>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "cli/output.h"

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

std::vector<comparison::Operand> operands_of(const Settings& settings) {
  std::vector runs{settings.run};
  if (settings.command == Command::diff) runs.insert(runs.begin(), settings.old_run);
  return comparison::open_operands(settings.logs(), settings.most_unpacked, runs);
}

comparison::Attempt one_run_of(const Settings& settings) {
  return comparison::one_run_of(operands_of(settings)[0], {settings.stacks, settings.scenarios});
}

report::Report report_of(const Settings& settings) {
  std::vector each{report_options(settings)};
  for (const ExtraReport& extra : settings.extra_reports) {
    each.push_back({extra.format, {.all = settings.all}, each[0].picture});
  }
  return report::Report(each);
}

Outcome deliver(comparison::Estate estate, report::Report& report, const Settings& settings) {
  if (estate.new_baseline) {
    write_file(*settings.new_baseline, check::write_baseline(*estate.new_baseline));
  } else if (settings.new_baseline) {
    complain("no baseline was written, since an incomplete log shows only some of its findings");
  }
  std::vector<std::string> texts = report.write(estate);
  for (std::size_t at = 1; at < texts.size(); ++at) {
    write_file(settings.extra_reports[at - 1].file, texts[at]);
  }
  return {std::move(texts[0]), estate.status};
}

}  // namespace tfgd::cli
