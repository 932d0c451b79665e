#include <vector>

#include "cli/commands/shared.h"
#include "report/profile_report.h"
#include "report/why_report.h"

namespace tfgd::cli {

Outcome run_why(const Settings& settings) {
  const comparison::Attempt attempt = one_run_of(settings);
  comparison::Runs runs(settings.raw);
  const diff::CanonicalRun& run = runs.add(*attempt.log, *attempt.run, {});
  if (settings.operands.size() == 2) {
    const std::vector<explain::Profile> profiles =
        explain::profiles_of(run, model::Glob(settings.operands[1]), settings.narrowing.phase);
    return {settings.format == report::Format::json
                ? report::profiles_json(profiles, run)
                : report::profiles_text(profiles, run, report_options(settings).text),
            check::ExitStatus::clean};
  }
  const explain::Why why =
      explain::explain_why(run, model::Glob(settings.operands[1]),
                           model::Glob(settings.operands[2]), settings.narrowing.phase);
  const bool is_certain = !why.path.empty() || why.phase->build().is_whole();
  return {settings.format == report::Format::json
              ? report::why_json(why)
              : report::why_text(why, report_options(settings).text),
          is_certain ? check::ExitStatus::clean : check::ExitStatus::could_not_judge};
}

}  // namespace tfgd::cli
