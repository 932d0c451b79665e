#pragma once

// One function for each command, in the file of its name or in planning.cc. They throw on input
// that cannot be judged, and leave the writing of their text to the caller.

#include <string>

#include "check/verdict.h"

namespace tfgd::cli {

struct Settings;

struct Outcome {
  std::string text;
  check::ExitStatus status = check::ExitStatus::clean;
};

Outcome run_diff(const Settings& settings);
Outcome run_show(const Settings& settings);
Outcome run_check(const Settings& settings);
Outcome run_rules(const Settings& settings);
Outcome run_snapshot(const Settings& settings);
Outcome run_why(const Settings& settings);
Outcome run_timeline(const Settings& settings);
Outcome run_stacks(const Settings& settings);
Outcome run_upgrade(const Settings& settings);
Outcome run_capture(const Settings& settings);
Outcome run_bisect(const Settings& settings);

}  // namespace tfgd::cli
