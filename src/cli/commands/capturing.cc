#include "cli/commands/capturing.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <memory>
#include <thread>

#include "base/error.h"
#include "base/text.h"
#include "cli/output.h"
#include "comparison/operand.h"
#include "report/wording/capture_notes.h"

namespace tfgd::cli {
namespace {

/// A job's providers can take a gigabyte of memory, and share one quota of API calls.
constexpr unsigned kMostJobsUnasked = 4;

/// One line on a terminal, which is written over and at last erased.
class StatusLine {
 public:
  StatusLine() = default;
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine() { std::fputs(is_showing_ ? "\r\x1b[K" : "", stderr); }

  void show(std::string_view text) {
    // Without wrapping, or a long line could not be erased.
    std::fputs(fmt::format("\r\x1b[K\x1b[?7l{}\x1b[?7h", printable(text)).c_str(), stderr);
    is_showing_ = true;
  }

 private:
  bool is_showing_ = false;
};

Path kept_file(const std::string& folder, const capture::CapturedStack& stack,
               const capture::Side& side, const std::string& name) {
  return Path(folder) / side.name / capture::file_stem_of(stack) / name;
}

/// Whether Terraform explained a failure that the user has to deal with.
bool says_more(const capture::CapturedSide& side) {
  const capture::Plan* pending = side.find(model::Scenario::pending);
  const std::optional<capture::Failure>& failure =
      pending == nullptr ? side.failure : pending->failure;
  return failure && !failure->errors.empty();
}

}  // namespace

capture::SessionSettings session_settings(const Settings& settings) {
  const CaptureSettings& own = settings.capture;
  capture::SessionSettings made{.terraform_options = own.terraform_options,
                                .scenarios = own.scenarios,
                                .jobs = own.jobs.value_or(std::clamp(
                                    std::thread::hardware_concurrency(), 1U, kMostJobsUnasked)),
                                .timeout = own.timeout};
  if (own.kept_logs) {
    made.kept_log = [folder = *own.kept_logs](const auto& stack, const auto& side,
                                              model::Scenario scenario) {
      return kept_file(folder, stack, side, fmt::format("{}.log", name_of(scenario)));
    };
  }
  if (::isatty(STDERR_FILENO) != 0) {
    made.on_progress = [line = std::make_shared<StatusLine>()](std::size_t done, std::size_t all,
                                                               std::string_view activity) {
      line->show(fmt::format("[{}/{}] {}", done, all, activity));
    };
  }
  return made;
}

std::vector<repository::FoundStack> stacks_of(const Settings& settings, capture::Session& session) {
  const CaptureSettings& own = settings.capture;
  const std::span<const std::string> operands = settings.directories();
  repository::FoundStacks found =
      own.base            ? repository::find_stacks(operands, session.git_base(*own.base))
      : own.old_directory ? repository::find_stacks(operands, *own.old_directory)
                          : repository::find_stacks(operands);
  for (const std::string& operand : found.skipped) {
    complain(fmt::format("{} is skipped: it has no Terraform configuration", printable(operand)));
  }
  std::erase_if(found.stacks, [&](const repository::FoundStack& stack) {
    return !comparison::StackChoice{settings.stacks}.takes({.name = {stack.label}});
  });
  if (found.stacks.empty()) throw Error("--stack matches none of the directories");
  return std::move(found.stacks);
}

void keep_errors(const capture::CapturedStack& stack, const Settings& settings) {
  if (!settings.capture.kept_logs) return;
  for (const capture::CapturedSide& side : stack.sides) {
    std::string errors = side.failure ? side.failure->errors : "";
    for (const capture::Plan& plan : side.plans) {
      if (plan.failure)
        errors += fmt::format("# {}\n{}", name_of(plan.scenario), plan.failure->errors);
    }
    const Path file = kept_file(*settings.capture.kept_logs, stack, side.side, "errors.txt");
    std::filesystem::remove(file);  // An earlier run's.
    if (!errors.empty()) system::write_private_file(file, errors);
  }
}

comparison::StackPair pair_of(const capture::CapturedStack& stack,
                              const capture::CapturedSide& old_side,
                              const capture::CapturedSide& new_side, const Settings& settings) {
  comparison::StackPair pair{
      .old_side = capture::attempts_of(stack, old_side, settings.capture.scenarios),
      .new_side = capture::attempts_of(stack, new_side, settings.capture.scenarios),
      .notes = report::notes_on(old_side, new_side)};
  if (old_side.failure) {  // That befalls the stack, and is said once.
    pair.old_side->attempts = {{.setback = capture::setback_of(*old_side.failure)}};
    pair.new_side->attempts = pair.old_side->attempts;
  }
  if (!settings.capture.kept_logs && (says_more(old_side) || says_more(new_side))) {
    pair.notes.emplace_back(report::kHowToSeeErrors);
  }
  return pair;
}

}  // namespace tfgd::cli
