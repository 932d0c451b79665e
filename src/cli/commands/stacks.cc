#include "cli/commands/stacks.h"

#include <utility>

#include "cli/output.h"

namespace tfgd::cli {

std::vector<comparison::Operand> operands_of(const Settings& settings) {
  std::vector runs{settings.run};
  if (settings.command == Command::diff) runs.insert(runs.begin(), settings.old_run);
  return comparison::open_operands(settings.logs(), settings.most_unpacked, runs);
}

comparison::Attempt one_run_of(const Settings& settings) {
  return comparison::one_run_of(operands_of(settings)[0], {settings.stacks, settings.scenarios});
}

report::EstateReport report_of(const Settings& settings) {
  std::vector formats{settings.format};
  for (const ExtraReport& extra : settings.extra_reports) formats.push_back(extra.format);
  return {std::move(formats), report_options(settings)};
}

Outcome deliver(comparison::Estate estate, report::EstateReport& report, const Settings& settings) {
  if (estate.new_baseline) {
    write_file(*settings.new_baseline, check::write_baseline(*estate.new_baseline));
  } else if (settings.new_baseline) {
    complain("no baseline was written, since an incomplete log shows only some of its findings");
  }
  for (const auto& [format, file] : settings.extra_reports) {
    report::ReportOptions options = report_options(settings);
    options.format = format;
    options.text.color = false;
    write_file(file, report.write(estate, options));
  }
  return {report.write(estate, report_options(settings)), estate.status};
}

}  // namespace tfgd::cli
