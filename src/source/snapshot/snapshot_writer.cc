#include <fmt/core.h>

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/error.h"
#include "dialect/releases.h"
#include "source/snapshot/fields.h"
#include "source/snapshot/lean_lines.h"
#include "source/snapshot/name_writer.h"
#include "source/snapshot/snapshot_file.h"
#include "source/snapshot/stored_facts.h"
#include "source/snapshot/stored_phase.h"

namespace tfgd::source {
namespace {

bool is_lean(const model::Run& run) {
  return !run.phases.empty() && run.phases.front().build.is_lean();
}

Json write_stack_name(const model::StackName& name, const NameWriter& names) {
  Json object = Json::object();
  set_unless_empty(object, "directory", names.spell_path(name.directory));
  set_unless_empty(object, "part", names.spell_path(name.part));
  set_unless_empty(object, "workspace", names.spell_path(name.workspace));
  return object;
}

Json write_scope(const std::vector<model::Limit>& scope, const NameWriter& names) {
  Json limits = Json::array();
  for (const auto& [excludes, address] : scope) {
    limits.push_back({{excludes ? "without" : "only", names.spell(address)}});
  }
  return limits;
}

Json write_run(StoredRun stored, const std::optional<Anonymizer>& anonymizer) {
  const model::Run& run = *stored.run;
  const bool has_go_keys = !is_lean(run) && dialect::has_trait(run, dialect::Trait::go_quoted_keys);
  NameWriter names(stored.log->names, anonymizer,
                   has_go_keys ? dialect::KeyQuoting::go : dialect::KeyQuoting::hcl);
  Json object = Json::object();
  set_unless_empty(object, "stack", write_stack_name(run.stack_name, names));
  if (run.scenario) object["scenario"] = name_of(*run.scenario);
  if (run.is_mock) object["mock"] = true;
  object["product"] = name_of(run.product);
  object["version"] = run.version;
  set_unless_empty(object, "era", run.era);
  object["command"] = run.command;
  if (!is_lean(run)) object["clock_resolution"] = run.clock_resolution;
  if (run.lacks_start) object["lacks_start"] = true;
  object["ending"] = name_of(run.ending);
  if (run.crashed_on_interrupt) object["crashed_on_interrupt"] = true;
  if (!run.lost_provider.empty()) object["lost_provider"] = run.lost_provider;
  if (run.scope) object["scope"] = write_scope(*run.scope, names);
  object["plan_is_known"] = run.plan_is_known;
  if (run.omits_declared) object["omits_declared"] = true;
  set_unless_empty(object, "deposed_keys", run.deposed_keys);
  if (!is_lean(run)) write_facts(run, names, object);

  Json phases = Json::array();
  for (const model::Phase& phase : run.phases) phases.push_back(write_phase(phase, names));
  object["phases"] = std::move(phases);
  if (is_lean(run)) {
    set_unless_empty(object, "names", names.handle_table());
    object["lines"] = write_lean_lines(run, names);
  } else {
    object["names"] = names.handle_table();
  }
  return object;
}

const std::string& common_salt_id(std::span<const StoredRun> runs) {
  const model::Log& first = *runs.front().log;
  for (const StoredRun& stored : runs) {
    if (stored.log->salt_id == first.salt_id) continue;
    throw Error(fmt::format("{} and {} are not anonymized alike, so no snapshot can hold both",
                            first.path, stored.log->path));
  }
  return first.salt_id;
}

}  // namespace

std::string write_snapshot(std::span<const StoredRun> runs,
                           const std::optional<std::string>& salt) {
  const std::optional<Anonymizer> anonymizer(salt);
  Json file{{"format", kSnapshotFormat}, {"format_version", kNewestSnapshotFormat}};
  set_unless_empty(file, "salt_id", common_salt_id(runs) + (salt ? anonymizer->salt_id() : ""));
  for (const StoredRun& run : runs) file["runs"].push_back(write_run(run, anonymizer));
  return json_text(file);
}

}  // namespace tfgd::source
