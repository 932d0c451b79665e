#pragma once

// What can be said of a run only once all of it has been read.

#include <algorithm>

#include "dialect/releases.h"
#include "model/log.h"
#include "source/log/arguments.h"

namespace tfgd::source {

/// What was seen of a run outside its phases.
struct RunSigns {
  Arguments arguments;
  LineNumber last_line = 0;
  LineNumber crash_line = 0;
  LineNumber panic_line = 0;  ///< Without a stack trace of Terraform, it may be any program's.
  LineNumber plugin_crash_line = 0;
  LineNumber interrupt_line = 0;
  bool has_arguments = false;
  bool has_epilogue = false;   ///< Since the last graph line.
  bool checked_apply = false;  ///< From 1.2, the last thing that a successful plan logs.
  bool filtered = false;       ///< Targeting removed a vertex.
  bool kills_plugin = false;   ///< Terraform has said that it will, as one did not end when asked.
  dialect::Era era = dialect::Era::unmarked_builds;

  void note(dialect::Era seen) { era = std::max(era, seen); }
};

/// Fills in the run's ending, scope and era, and what its plan is known to hold. Throws if the
/// release is older than any that is known, and its lines do not make sense.
void conclude_run(model::Run& run, const RunSigns& signs, const NameTable& names);

}  // namespace tfgd::source
