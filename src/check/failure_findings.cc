#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/sorted.h"
#include "check/finders.h"
#include "check/finding_key.h"
#include "dialect/command_line.h"
#include "model/address.h"

namespace tfgd::check {
namespace {

/// A failure of a walk, in words that every version shares.
class WalkFailure {
 public:
  WalkFailure(const diff::CanonicalPhase& phase, const model::Failure& failure)
      : phase_(&phase), failure_(&failure) {
    for (const graph::Vertex vertex : failure.suspects) suspects_.push_back(spell(vertex));
    for (const graph::Vertex vertex : phase.skipped_by(failure)) {
      const diff::VertexNames& names = phase.names_of(vertex);
      const bool is_real =
          names.action != kNoName && diff::exists(phase.run().existence(names.action));
      if (is_real) skipped_.push_back(names.action);
    }
    make_set(skipped_);
  }

  /// A parallel walk up to 1.0 may only narrow a failure down to several vertices. That two such
  /// lists overlap proves nothing, since a slow vertex that succeeds is on both.
  [[nodiscard]] bool repeats(const WalkFailure& known) const {
    if (model::is_applying(phase_->kind()) != model::is_applying(known.phase_->kind()))
      return false;
    const auto shared = static_cast<std::size_t>(std::ranges::count_if(
        suspects_, [&](const std::string& name) { return known.suspects(name); }));
    if (suspects_.size() == 1 && known.suspects_.size() == 1) return shared == 1;
    if (shared == 0 && !(suspects_.empty() && known.suspects_.empty())) return false;
    return skipped_ == known.skipped_ && (shared == suspects_.size() || !skipped_.empty());
  }

  /// Names the action, unless another of its instances is among the `known` failures.
  [[nodiscard]] Finding finding(const std::vector<WalkFailure>& known) const {
    const bool is_known =
        std::ranges::any_of(known, [&](const WalkFailure& other) { return repeats(other); });
    VertexFailure payload{.action = failure_->action, .line = failure_->line, .skipped = skipped_};
    for (const graph::Vertex vertex : failure_->suspects) {
      const diff::VertexNames& names = phase_->names_of(vertex);
      const auto has_sibling = [&](const WalkFailure& other) {
        return std::ranges::count(other.suspects_, model::without_keys(spell(vertex)),
                                  model::without_keys) > 0;
      };
      if (names.action == kNoName) {
        payload.suspects.push_back(names.canonical);
        continue;
      }
      const bool is_sibling = !is_known && std::ranges::any_of(known, has_sibling);
      payload.suspects.push_back(is_sibling ? names.instance : names.action);
      if (failure_->suspects.size() == 1 && names.instance != names.action) {
        payload.instances = {names.instance};
        payload.lines[names.instance] = failure_->line;
      }
    }
    make_set(payload.suspects);
    payload.running = bystanders();
    Finding finding{
        .check = Check::failure, .phases = {phase_->kind()}, .payload = std::move(payload)};
    if (is_known) finding.mark_in_both();
    return finding;
  }

 private:
  /// What is still at work is not waited for, so one of these may be a missing `depends_on`.
  [[nodiscard]] std::vector<NameId> bystanders() const {
    if (!model::is_applying(phase_->kind())) return {};
    std::vector<NameId> instances;
    for (const graph::Vertex vertex : failure_->running) {
      const diff::VertexNames& names = phase_->names_of(vertex);
      const auto is_sibling = [&](graph::Vertex suspect) {
        return phase_->names_of(suspect).resource == names.resource;
      };
      if (names.instance != kNoName && std::ranges::none_of(failure_->suspects, is_sibling))
        instances.push_back(names.instance);
    }
    return as_set(std::move(instances));
  }

  [[nodiscard]] std::string spell(graph::Vertex vertex) const {
    const diff::VertexNames& names = phase_->names_of(vertex);
    const NameId name = names.action == kNoName ? names.canonical : names.instance;
    // From 1.9 a variable's validation is a vertex of its own.
    const bool is_variable = names.kind == model::ObjectKind::variable;
    return std::string(is_variable ? phase_->run().address(name).base
                                   : phase_->run().shared()[name]);
  }

  /// What one version blames on an instance, another may blame on its whole resource.
  [[nodiscard]] bool suspects(const std::string& name) const {
    return std::ranges::any_of(suspects_, [&](const std::string& own) {
      return own == name || own == model::without_keys(name) || model::without_keys(own) == name;
    });
  }

  const diff::CanonicalPhase* phase_;
  const model::Failure* failure_;
  std::vector<std::string> suspects_;
  std::vector<NameId> skipped_;
};

/// The failure that is the crash itself: nothing fails after that.
const model::Failure* panic_of(const model::Run& run) {
  if (run.ending != model::Ending::crash || !run.phases.back().walk) return nullptr;
  const std::vector<model::Failure>& failures = run.phases.back().walk->failures;
  const auto panic = std::ranges::find(failures, true, &model::Failure::is_panic);
  return panic == failures.end() ? nullptr : &*panic;
}

std::vector<WalkFailure> walk_failures(const diff::CanonicalRun* run) {
  std::vector<WalkFailure> failures;
  if (run == nullptr) return failures;
  for (const diff::CanonicalPhase& phase : run->phases()) {
    if (!phase.phase().walk) continue;
    for (const model::Failure& failure : phase.phase().walk->failures) {
      if (&failure != panic_of(run->run())) failures.emplace_back(phase, failure);
    }
  }
  return failures;
}

/// The instances of one action that fail are one finding.
void find_walk_failures(const diff::CanonicalRun& run, const diff::CanonicalRun* other,
                        std::vector<Finding>& findings) {
  const std::vector<WalkFailure> known = walk_failures(other);
  std::map<FindingKey, std::size_t> positions;
  for (const WalkFailure& failure : walk_failures(&run)) {
    Finding finding = failure.finding(known);
    const auto [position, is_new] =
        positions.try_emplace(key_of(finding, run.shared()), findings.size());
    if (!is_new) {
      auto& first = std::get<VertexFailure>(findings[position->second].payload);
      first.instances = set_either(first.instances, finding.as<VertexFailure>()->instances);
      first.lines.insert(finding.as<VertexFailure>()->lines.begin(),
                         finding.as<VertexFailure>()->lines.end());
      first.skipped = set_either(first.skipped, finding.as<VertexFailure>()->skipped);
    }
    findings.push_back(std::move(finding));
  }
}

std::optional<BadEnd> bad_end_of(const model::Run& run) {
  using enum BadEnd::Kind;
  const model::Phase& last = run.phases.back();
  const auto at_the_end = [&](BadEnd::Kind kind) { return BadEnd{kind, nullptr, run.ending_line}; };
  if (run.ending == model::Ending::crash) return at_the_end(crash);
  if (run.ending == model::Ending::provider_crash) return at_the_end(provider_crash);
  if (run.ending == model::Ending::interrupted) return at_the_end(interrupted);
  if (last.build.graph_gap == model::Gap::aborted && !last.build.steps.empty()) {
    return BadEnd{aborted_build, &last.build.steps.back(), last.build.steps.back().line};
  }
  if (last.build.rejected && last.build.cycles.empty()) return BadEnd{invalid, nullptr, last.line};
  if (run.ending == model::Ending::unfinished) return at_the_end(unfinished);
  return std::nullopt;
}

std::optional<Finding> find_bad_end(const diff::CanonicalRun& run) {
  std::optional<BadEnd> end = bad_end_of(run.run());
  if (!end) return std::nullopt;
  if (const model::Failure* panic = panic_of(run.run());
      panic != nullptr && !panic->suspects.empty())
    end->vertex = run.phases().back().names_of(panic->suspects[0]).shown;
  return Finding{
      .check = Check::failure, .phases = {run.run().phases.back().kind}, .payload = *end};
}

/// TF_LOG_PATH appends, so a run that stops early leaves an earlier one as the last with a graph.
std::optional<Finding> find_failed_attempt(const diff::CanonicalRun& run) {
  const std::optional<std::size_t> later = run.log().failed_attempt_after(run.index());
  if (!later || !run.stands_for_log()) return std::nullopt;
  return Finding{.check = Check::failure, .payload = FailedAttempt{*later}};
}

}  // namespace

void find_failures(const diff::CanonicalRun& run, const diff::CanonicalRun* other,
                   std::vector<Finding>& findings) {
  find_walk_failures(run, other, findings);
  for (const auto find : {find_bad_end, find_failed_attempt}) {
    std::optional<Finding> own = find(run);
    if (!own) continue;
    const std::optional<Finding> known = other == nullptr ? std::nullopt : find(*other);
    if (known && key_of(*known, run.shared()) == key_of(*own, run.shared())) own->mark_in_both();
    findings.push_back(*std::move(own));
  }
}

bool stopped_short(const diff::CanonicalRun& run) {
  if (find_failed_attempt(run)) return true;
  const model::Run& logged = run.run();
  const auto has_valid = [&](bool (*is_wanted)(model::PhaseKind)) {
    return std::ranges::any_of(logged.phases, [&](const model::Phase& phase) {
      const bool is_invalid = phase.build.rejected || (!phase.walk && !phase.build.cycles.empty());
      return is_wanted(phase.kind) && phase.build.is_whole() && !is_invalid;
    });
  };
  if (has_valid(model::is_applying)) return false;
  const std::optional<model::Version> version = model::parse_version(logged.version);
  const bool stops_at_plan =
      logged.command == "plan" && version &&
      !dialect::has({logged.product, *version}, dialect::Ability::plan_builds_apply);
  return !stops_at_plan || !has_valid(model::is_planning) ||
         model::is_applying(logged.phases.back().kind);
}

}  // namespace tfgd::check
