#pragma once

// The built-in checks, each of which adds its findings. examine.cc runs them, and those about
// orderings, which ordering_findings.h has. Where one takes a second run, that may be null.

#include <vector>

#include "check/result.h"

namespace tfgd::check {

// completeness_findings.cc

/// Whether a log holds all of its run.
void find_missing_evidence(const diff::CanonicalRun& run, LogRole role,
                           std::vector<Finding>& findings);

// cycle_findings.cc and failure_findings.cc. What the other run has too is a warning `in_both`.

void find_cycles(const diff::CanonicalRun& run, const diff::CanonicalRun* old_run,
                 std::vector<Finding>& findings);
void find_failures(const diff::CanonicalRun& run, const diff::CanonicalRun* other,
                   std::vector<Finding>& findings);
/// Whether a fault kept the run from building a valid plan, apply or destroy graph that its command
/// would have built.
bool stopped_short(const diff::CanonicalRun& run);

// plan_findings.cc: what two runs set out to do, rather than in which order.

/// Adds scope-differs, action-changed, read-moved, resource-added and resource-removed.
void find_plan_changes(Result& result);

// plan_faults.cc: Terraform says one thing in its log, and does another.

/// `replacement-lost`, for each resource but those that have it in `old_run` too.
void find_lost_replacements(const diff::CanonicalRun& run, const diff::CanonicalRun* old_run,
                            std::vector<Finding>& findings);
/// `destroy-unordered`, for each destruction. Sweeps the graph once for every kBlockSize of them.
void find_unordered_destructions(const diff::CanonicalRun& run, std::vector<Finding>& findings);
/// `planned-not-applied`, for each resource.
void find_unapplied_changes(const diff::CanonicalRun& run, std::vector<Finding>& findings);

// slower_findings.cc

void find_slower_steps(const diff::PhaseDiff& phase, std::vector<Finding>& findings);

}  // namespace tfgd::check
