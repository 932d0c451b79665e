#include "source/log/run_recorder.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "dialect/crash_line.h"
#include "dialect/eval_line.h"
#include "dialect/fact_line.h"
#include "dialect/phase_names.h"
#include "dialect/step_roles.h"

namespace tfgd::source {
namespace {

bool can_be_walked_as(model::PhaseKind built, model::PhaseKind walked) {
  return built == walked || (model::is_applying(built) && model::is_applying(walked)) ||
         (model::is_planning(built) && model::is_planning(walked));
}

}  // namespace

RunRecorder::RunRecorder(model::Log& log, model::Run run)
    : log_(log), run_(std::move(run)), vertex_lines_(log.names) {}

void RunRecorder::on_arguments(Arguments arguments) {
  run_.command = arguments.command;
  // The arguments are logged twice, and the second time without -chdir.
  if (arguments.directory.empty()) arguments.directory = signs_.arguments.directory;
  signs_.arguments = std::move(arguments);
  signs_.has_arguments = true;
}

void RunRecorder::on_message(const dialect::Message& message, const input::LogLine& line) {
  switch (message.topic) {
    case dialect::Topic::scheduler:
    case dialect::Topic::vertex:
    case dialect::Topic::eval_tree:
    case dialect::Topic::eval_node:
      on_walk_message(message, line);
      break;
    case dialect::Topic::action:
      on_action(line);
      break;
    case dialect::Topic::plugin_output:
      on_plugin_output(line);
      break;
    case dialect::Topic::plugin_kill:
      signs_.kills_plugin = true;
      break;
    case dialect::Topic::plugin_end:
      on_plugin_end(message.rest);
      break;
    case dialect::Topic::culprit:
      on_culprit(line);
      break;
    case dialect::Topic::provider_start:
    case dialect::Topic::provider_exit:
      on_provider(message.topic, line);
      facts_.on_message(message, whereabouts(line));
      break;
    case dialect::Topic::epilogue:
    case dialect::Topic::approval:  // If it is declined, nothing need follow.
      signs_.has_epilogue = true;
      break;
    case dialect::Topic::apply_start:
      signs_.has_epilogue = false;
      break;
    case dialect::Topic::interrupt:
      if (signs_.interrupt_line == 0) signs_.interrupt_line = line.number;
      break;
    case dialect::Topic::shadow_start:
    case dialect::Topic::shadow_waiting:
    case dialect::Topic::shadow_success:
    case dialect::Topic::shadow_error:
    case dialect::Topic::shadow_is_experiment:
      on_shadow_message(message, line);
      break;
    default:
      on_build_message(message, line);
      facts_.on_message(message, whereabouts(line));
  }
}

void RunRecorder::on_build_message(const dialect::Message& message, const input::LogLine& line) {
  switch (message.topic) {
    case dialect::Topic::references:
      if (phase_) phase_->on_references(message.rest, line.number);
      break;
    case dialect::Topic::build_restated:
      if (phase_ && !phase_->has_steps() && !phase_->is_walked()) break;
      [[fallthrough]];
    case dialect::Topic::build_start:
      on_build_start(message.rest, line);
      break;
    case dialect::Topic::apply_check:
      end_phase(Sequel::next_phase);
      start_phase(applying_kind(), line.number, input::parse_timestamp(line.timestamp));
      phase_is_check_ = true;
      [[fallthrough]];
    case dialect::Topic::no_apply_check:
      signs_.checked_apply = true;
      break;
    case dialect::Topic::walk_start:
      note_if_first();
      if (const auto kind = dialect::phase_named(message.rest)) start_walk(*kind, line);
      walk_operation_ = message.rest;
      break;
    default:
      break;
  }
}

void RunRecorder::on_build_start(std::string_view words, const input::LogLine& line) {
  signs_.note(dialect::Era::marked_builds);
  std::optional<model::PhaseKind> kind = dialect::phase_named(words);
  // The init graph is built again for each module, while it is being walked.
  if (kind == model::PhaseKind::init && walk() != nullptr && phase_->kind() == kind &&
      walk()->is_running()) {
    return;
  }
  end_phase(Sequel::next_phase);
  if (kind == model::PhaseKind::apply) kind = applying_kind();
  if (kind) start_phase(kind, line.number, input::parse_timestamp(line.timestamp));
}

void RunRecorder::on_shadow_message(const dialect::Message& message, const input::LogLine& line) {
  if (message.topic == dialect::Topic::shadow_start) require_walk(message.rest, line);
  if (!phase_) return;
  if (message.topic == dialect::Topic::shadow_is_experiment) phase_->on_shadow_experiment();
  if (!phase_->is_walked()) return;

  if (message.topic == dialect::Topic::shadow_success) {
    phase_->end_shadow(model::ShadowVerdict::success, line.number);
  } else if (message.topic == dialect::Topic::shadow_error) {
    phase_->end_shadow(model::ShadowVerdict::error, line.number);
  } else if (message.topic != dialect::Topic::shadow_is_experiment && !phase_->has_shadow()) {
    phase_->start_shadow(line.number, signs_.arguments.serial);
  }
}

void RunRecorder::on_walk_message(const dialect::Message& message, const input::LogLine& line) {
  note_if_first();
  if (message.topic == dialect::Topic::eval_tree) {
    const dialect::EvalTreeLine tree = dialect::parse_eval_tree_line(message.rest);
    require_walk(tree.operation, line);
    if (walk() != nullptr) walk()->on_eval_tree(tree, line);
    return;
  }
  if (message.topic == dialect::Topic::eval_node) {
    if (dialect::is_rootless_eval(line.text)) signs_.note(dialect::Era::rootless_evals);
    if (walk() != nullptr) walk()->on_eval_node(line);
    return;
  }
  if (!phase_ || (!phase_->is_walked() && (phase_is_check_ || !phase_->kind()))) return;
  if (!phase_->is_walked()) {
    log_.add_damage(line.number, model::Damage::Kind::walk_without_start);
    start_walk(*phase_->kind(), line);
  }
  const dialect::VertexLine event = message.topic == dialect::Topic::vertex
                                        ? vertex_lines_.parse_vertex(message.rest, walk()->graph())
                                        : vertex_lines_.parse_scheduler(message.rest);
  if (event.kind == dialect::VertexLine::Kind::other) return;
  if (event.kind == dialect::VertexLine::Kind::panic) on_crash(line.number);
  signs_.has_epilogue = false;
  walk()->on_vertex(event, line);
}

void RunRecorder::note_if_first() {
  if (!has_graph_lines() && !signs_.has_arguments && run_.version.empty()) run_.lacks_start = true;
}

void RunRecorder::on_action(const input::LogLine& line) {
  if (walk() == nullptr) return;
  const auto action = dialect::parse_action_line(line.text, storage_);
  if (!action || action->address.empty()) return;
  phase_->walk()->on_action(*action, line);
  facts_.on_action(*action, whereabouts(line));
}

void RunRecorder::on_culprit(const input::LogLine& line) {
  const std::optional<std::string_view> address = dialect::parse_culprit(line.text);
  if (address && walk() != nullptr) phase_->walk()->on_culprit(*address, line.number);
}

void RunRecorder::on_provider(dialect::Topic topic, const input::LogLine& line) {
  if (!phase_ || phase_->is_walked()) return;
  const input::Instant time = input::parse_timestamp(line.timestamp);
  if (topic == dialect::Topic::provider_start) {
    phase_->on_provider_start(time);
  } else {
    phase_->on_provider_exit(time);
  }
}

void RunRecorder::on_plugin_output(const input::LogLine& line) {
  const bool is_relayed = line.kind == input::LogLine::Kind::relayed;
  if (signs_.plugin_crash_line == 0 &&
      dialect::opens_plugin_panic(is_relayed ? line.text : dialect::plugin_text(line.text))) {
    signs_.plugin_crash_line = line.number;
  }
}

void RunRecorder::on_plugin_end(std::string_view text) {
  const std::optional<std::string> type = dialect::parse_dead_provider(text);
  if (!type || std::exchange(signs_.kills_plugin, false)) return;
  if (walk() != nullptr && signs_.interrupt_line == 0 && run_.lost_provider.empty())
    run_.lost_provider = *type;
}

void RunRecorder::on_step(const StepLine& step) {
  if (!dialect::steps::opens_main_graph(step.name)) note_if_first();
  signs_.has_epilogue = false;
  const bool is_old_style = step.kind == StepLine::Kind::start_and_end;
  if (!is_old_style) signs_.note(dialect::Era::marked_steps);
  if (step.time) run_.clock_resolution = step.time.resolution;

  const bool ends_walk = phase_ && phase_->is_walked() &&
                         (is_old_style ? !dialect::steps::builds_subgraph(step.name)
                                       : dialect::steps::opens_main_graph(step.name));
  if (ends_walk) end_phase(Sequel::next_phase);
  if (!phase_) start_phase(std::nullopt, step.line, {});
  phase_->on_step(step);
}

void RunRecorder::on_invalid_graph(DumpPtr dump, const input::LogLine& line) {
  if (!phase_) start_phase(std::nullopt, line.number, {});
  phase_->on_invalid_graph(std::move(dump));
}

void RunRecorder::on_torn_line() {
  if (walk() != nullptr) walk()->note_lost_lines();
}

void RunRecorder::start_phase(std::optional<model::PhaseKind> kind, LineNumber line,
                              input::Instant time) {
  phase_ = std::make_unique<PhaseRecorder>(log_, kind, line, time);
  if (time) run_.clock_resolution = time.resolution;
  walk_operation_.clear();
  phase_is_check_ = false;
  signs_.has_epilogue = false;
  if (kind && model::is_planning(*kind)) {
    signs_.checked_apply = false;
    facts_.on_plan_start();
  }
}

void RunRecorder::end_phase(Sequel sequel) {
  if (!phase_) return;
  const std::unique_ptr<PhaseRecorder> recorder = std::move(phase_);
  std::optional<model::Phase> phase = recorder->finish(sequel, run_);
  if (!phase) return;
  facts_.complete(*phase, recorder->census());
  // The apply graph that a plan builds to check it gives way to the one that is walked.
  if (!run_.phases.empty() && !run_.phases.back().walk &&
      model::is_applying(run_.phases.back().kind) && model::is_applying(phase->kind)) {
    run_.phases.pop_back();
  }
  run_.phases.push_back(std::move(*phase));
}

void RunRecorder::start_walk(model::PhaseKind kind, const input::LogLine& line) {
  if (phase_ && (phase_->is_walked() || !can_be_walked_as(phase_->kind().value_or(kind), kind))) {
    end_phase(Sequel::next_phase);
  }
  if (!phase_) start_phase(kind, line.number, input::parse_timestamp(line.timestamp));
  signs_.has_epilogue = false;
  phase_->start_walk(kind, signs_.arguments.serial);
}

void RunRecorder::require_walk(std::string_view operation, const input::LogLine& line) {
  if (operation == walk_operation_) return;
  const std::optional<model::PhaseKind> kind = dialect::phase_named(operation);
  if (!kind) return;
  if (walk() == nullptr || !can_be_walked_as(phase_->kind().value_or(*kind), *kind)) {
    log_.add_damage(line.number, model::Damage::Kind::walk_without_start);
    start_walk(*kind, line);
    walk()->note_lost_lines();
  }
  walk_operation_ = operation;
}

model::PhaseKind RunRecorder::applying_kind() const {
  const auto plan = std::ranges::find_if(run_.phases.rbegin(), run_.phases.rend(),
                                         model::is_planning, &model::Phase::kind);
  const bool destroys = plan != run_.phases.rend() && plan->kind == model::PhaseKind::plan_destroy;
  return destroys ? model::PhaseKind::destroy : model::PhaseKind::apply;
}

Whereabouts RunRecorder::whereabouts(const input::LogLine& line) const {
  if (!phase_) return {line.number};
  return {line.number, phase_->kind(), phase_->is_walked()};
}

model::Run RunRecorder::finish(LineNumber last_line) {
  const Sequel sequel = signs_.has_epilogue ? Sequel::epilogue : Sequel::nothing;
  const bool was_halted =
      signs_.crash_line != 0 || signs_.panic_line != 0 || signs_.interrupt_line != 0;
  end_phase(was_halted ? Sequel::halt : sequel);
  signs_.filtered = facts_.has_seen_targeting();
  signs_.last_line = last_line;
  conclude_run(run_, signs_, log_.names);
  facts_.finish();
  return std::move(run_);
}

}  // namespace tfgd::source
