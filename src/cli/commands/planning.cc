// The commands whose operands are directories.

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <thread>
#include <utility>

#include "base/error.h"
#include "cli/commands/shared.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "gate/snapshots.h"
#include "gate/upgrade.h"
#include "report/bisect_report.h"
#include "report/listing_report.h"
#include "report/wording/estate_text.h"

namespace tfgd::cli {
namespace {

/// A job's providers can take a gigabyte of memory, and share one quota of API calls.
constexpr unsigned kMostJobsUnasked = 4;

gate::Job job_of(const Settings& settings) {
  const CaptureSettings& own = settings.capture;
  const std::span<const std::string> directories = settings.directories();
  gate::Job job{.query = {.operands = {directories.begin(), directories.end()},
                          .base = own.base,
                          .old_directory = own.old_directory,
                          .settings_file = own.settings_file,
                          .policy_files = settings.rule_files},
                .choice = {settings.stacks, settings.scenarios},
                .old_release = own.old_binary,
                .new_release = own.new_binary,
                .is_mock = own.is_mock,
                .terraform_options = own.terraform_options,
                .jobs = own.jobs.value_or(
                    std::clamp(std::thread::hardware_concurrency(), 1U, kMostJobsUnasked)),
                .timeout = own.timeout,
                .kept_logs = own.kept_logs,
                .on_event = progress_printer()};
  if (settings.baseline) job.query.policy_files.push_back(*settings.baseline);
  return job;
}

}  // namespace

Outcome run_stacks(const Settings& settings) {
  return {report::listing_report(gate::list_stacks(job_of(settings)), report_options(settings))};
}

Outcome run_upgrade(const Settings& settings) {
  report::Report report = report_of(settings);
  comparison::Estate estate =
      gate::upgrade(job_of(settings), request_of(settings), report.observer());
  return deliver(std::move(estate), report, settings);
}

Outcome run_capture(const Settings& settings) {
  std::map<std::string, gate::Captured> all;
  gate::capture_stacks(job_of(settings), settings.lean, [&](gate::Captured captured) {
    const Path file = *settings.capture.folder / captured.file;
    std::filesystem::create_directories(file.parent_path());
    if (captured.snapshot.empty()) {
      std::filesystem::remove(file);  // An earlier capture's.
    } else {
      write_file(file, std::exchange(captured.snapshot, {}));
    }
    all[captured.label] = std::move(captured);
  });
  if (all.empty()) throw Error("--stack matches none of the workspaces");

  Outcome outcome;
  for (const auto& [label, captured] : all) {
    for (const comparison::Obstacle& obstacle : captured.obstacles) {
      complain(fmt::format("{}: {}", label, report::why_not_captured(obstacle)));
      if (obstacle.is_required) outcome.status = check::ExitStatus::could_not_judge;
    }
    for (const comparison::StackNote& note : captured.notes)
      complain(fmt::format("{}: {}", label, report::describe(note)));
  }
  return outcome;
}

Outcome run_bisect(const Settings& settings) {
  gate::Bisected made = gate::bisect_releases(
      job_of(settings), std::span(settings.operands).subspan(1), request_of(settings));
  report::Report report = report_of(settings);
  Outcome outcome = deliver(std::move(made.estate), report, settings);
  outcome.text = report::bisect_report(made.releases, made.found, std::move(outcome.text),
                                       report_options(settings));
  return outcome;
}

}  // namespace tfgd::cli
