#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/sorted.h"
#include "base/text.h"
#include "graph/paths.h"
#include "source/snapshot/fields.h"
#include "source/snapshot/lean_lines.h"
#include "source/snapshot/name_reader.h"
#include "source/snapshot/snapshot_file.h"
#include "source/snapshot/stored_facts.h"
#include "source/snapshot/stored_phase.h"

namespace tfgd::source {
namespace {

constexpr std::string_view kConflictMarker = "<<<<<<<";

model::StackName read_stack_name(const Stored& object) {
  return {printable(object.value("directory", "")), printable(object.value("part", "")),
          printable(object.value("workspace", ""))};
}

std::vector<model::Limit> read_scope(const Stored& limits) {
  std::vector<model::Limit> scope;
  for (const Stored& limit : list_in(limits)) {
    const bool excludes = limit.contains("without");
    scope.push_back({excludes, printable(string_in(limit.at(excludes ? "without" : "only")))});
  }
  return as_set(std::move(scope));
}

/// What full and lean runs have in common.
model::Run read_heading(const Stored& object) {
  model::Run run{.product = enum_named<model::Product>(string_in(object.at("product"))),
                 .version = printable(string_in(object.at("version"))),
                 .era = printable(object.value("era", "")),
                 .command = printable(string_in(object.at("command")))};
  if (object.contains("stack")) run.stack_name = read_stack_name(object["stack"]);
  run.is_mock = object.value("mock", false);
  if (object.contains("scenario")) {
    run.scenario = enum_named<model::Scenario>(string_in(object["scenario"]));
  }
  run.lacks_start = object.value("lacks_start", false);
  run.ending = enum_named<model::Ending>(string_in(object.at("ending")));
  run.crashed_on_interrupt = object.value("crashed_on_interrupt", false);
  run.lost_provider = printable(object.value("lost_provider", ""));
  if (object.contains("scope")) run.scope = read_scope(object["scope"]);
  run.plan_is_known = object.at("plan_is_known");
  run.deposed_keys = words_at(object, "deposed_keys");
  return run;
}

void require_cycles_in_graph(const model::Build& build) {
  for (const graph::Path& cycle : build.cycles) {
    if (!std::ranges::includes(build.graph.edges, as_set(graph::edges_of(cycle)))) {
      refuse_snapshot("a cycle is not in its graph");
    }
  }
}

model::Run read_run(const Stored& object, NameTable& table) {
  NameReader names(map_at(object, "names"), table);
  model::Run run = read_heading(object);
  const bool is_lean = object.contains("lines");
  for (const Stored& phase : list_at(object, "phases")) {
    run.phases.push_back(is_lean ? read_lean_phase(phase, names) : read_phase(phase, names));
  }
  if (is_lean) {
    run.omits_declared = object.value("omits_declared", false);
    read_lean_lines(object["lines"], names, run);
  } else {
    run.clock_resolution = static_cast<std::int32_t>(number_in(object.at("clock_resolution")));
    read_facts(object, names, run);
  }
  for (const model::Phase& phase : run.phases) {
    // A graph that was walked can have a cycle only in a subgraph, which is not stored.
    if (!phase.walk) require_cycles_in_graph(phase.build);
  }
  return run;
}

model::Log read_file(const Stored& file) {
  const std::int64_t version = number_in(file.at("format_version"));
  if (version > kNewestSnapshotFormat) {
    throw Error(
        fmt::format("is a snapshot of format {}, and this release reads formats up to {}; "
                    "use a newer tfgraphdiff",
                    version, kNewestSnapshotFormat));
  }
  model::Log log;
  log.is_snapshot = true;
  log.salt_id = file.value("salt_id", "");
  const auto read_all = [&](const char* key) {
    for (const Stored& run : list_at(file, key)) log.runs.push_back(read_run(run, log.names));
  };
  if (version == 2) {
    read_all("runs");
    if (log.runs.empty()) refuse_snapshot("it has no runs");
    return log;
  }
  // Format 1 has the one run that counts at its top level.
  read_all("earlier_runs");
  if (log.runs.emplace_back(read_run(file, log.names)).phases.empty()) {
    refuse_snapshot("it has no phases");
  }
  read_all("later_runs");
  return log;
}

void refuse_conflict(std::string_view text) {
  for (LineNumber line = 1; !text.empty(); ++line) {
    if (!take_line(text).starts_with(kConflictMarker)) continue;
    throw Error(fmt::format(
        "is a snapshot with a merge conflict, whose marker is at line {}; take it again", line));
  }
}

}  // namespace

bool is_snapshot(std::string_view start) {
  const std::size_t first = start.find_first_not_of(" \t\n");
  return first != std::string_view::npos &&
         (start[first] == '{' || start.starts_with(kConflictMarker)) &&
         contains(start, fmt::format("\"{}\"", kSnapshotFormat));
}

model::Log read_snapshot(std::string_view text) {
  try {
    return read_file(Stored::parse(text));
  } catch (const Stored::exception& error) {
    refuse_conflict(text);
    if (contains(error.what(), "unexpected end of input")) refuse_snapshot("it is cut short");
    // What follows "last read" is text from the file.
    refuse_snapshot(before(after(error.what(), "] "), "; last read"));
  }
}

}  // namespace tfgd::source
