#pragma once

// What can be said of a run only once all of it has been read.

#include "model/log.h"
#include "parse/arguments.h"

namespace tfgd {

/// What was seen of a run outside its phases.
struct RunSigns {
  Arguments arguments;
  LineNumber last_line = 0;
  LineNumber crash_line = 0;
  LineNumber plugin_crash_line = 0;
  LineNumber interrupt_line = 0;
  bool has_arguments = false;
  bool has_epilogue = false;   ///< Since the last graph line.
  bool checked_apply = false;  ///< From 1.2, the last thing that a successful plan logs.
  bool filtered = false;       ///< Targeting removed a vertex.
  bool has_step_starts = false;
  bool has_build_starts = false;
  bool has_rootless_evals = false;
};

/// Fills in the run's ending, scope and era, and what its plan is known to hold.
void conclude_run(Run& run, const RunSigns& signs, const NameTable& names);

/// Gives an `apply` or `graph` run of a saved plan the phases and facts of the run that saved it.
void join_saved_plan(const Run& plan, Run& reader);

}  // namespace tfgd
