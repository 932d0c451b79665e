#pragma once

// Decides whether a log gives the whole of a graph. A dump that has lost a line still looks like
// a dump, so the finished graph must also agree with the steps before it and with the walk.

#include "model/log.h"
#include "parse/references.h"
#include "parse/step_recorder.h"

namespace tfgd {

struct BuildEvidence {
  LoggedBuild logged;
  References references;
  DumpPtr rejected_graph;  ///< What "Graph validation failed" printed.
  LineNumber line = 0;
  /// What it means if the steps stop early: Gap::cut, Gap::aborted, or lost lines.
  Gap if_unfinished = Gap::damaged;
};

/// The last dump, if it can be the finished graph.
const Snapshot* finished_graph(const LoggedBuild& logged);

/// `walk` is null for a graph that was not walked. Notes damage in `log`.
Build audit_build(const BuildEvidence& evidence, const Walk* walk, Log& log);

}  // namespace tfgd
