#pragma once

// Divides one run into phases, and hands each line to the recorder that it concerns:
//
//     RunRecorder ─┬─ PhaseRecorder ─┬─ StepRecorder    the build, checked by audit_build
//                  │                 └─ WalkRecorder    the walk, and its shadow
//                  └─ FactRecorder                      all that is said of single resources
//
// It takes any line as a sign of where the run is, since the one that should have said so may be
// lost.

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "dialect/message.h"
#include "model/log.h"
#include "source/log/fact_recorder.h"
#include "source/log/phase_recorder.h"
#include "source/log/run_outcome.h"

namespace tfgd::source {

class RunRecorder {
 public:
  RunRecorder(model::Log& log, model::Run run);

  void on_arguments(Arguments arguments);
  void on_message(const dialect::Message& message, const input::LogLine& line);
  /// A further line of a message, outside any dump.
  void on_body(std::string_view text) { facts_.on_body(text); }
  void on_step(const StepLine& step);
  void on_invalid_graph(DumpPtr dump, const input::LogLine& line);
  void on_torn_line();
  void on_crash(LineNumber line) { signs_.crash_line = line; }
  void on_possible_crash(LineNumber line) { signs_.panic_line = line; }

  [[nodiscard]] model::Run& run() { return run_; }
  /// Null outside a walk.
  [[nodiscard]] WalkRecorder* walk() { return phase_ ? phase_->walk() : nullptr; }
  [[nodiscard]] const RunSigns& signs() const { return signs_; }
  [[nodiscard]] bool has_graph_lines() const { return phase_ || !run_.phases.empty(); }

  model::Run finish(LineNumber last_line);

 private:
  void on_build_message(const dialect::Message& message, const input::LogLine& line);
  void on_shadow_message(const dialect::Message& message, const input::LogLine& line);
  void on_walk_message(const dialect::Message& message, const input::LogLine& line);
  void on_build_start(std::string_view words, const input::LogLine& line);
  /// For a line that cannot be the first of a run's graphs.
  void note_if_first();
  void on_action(const input::LogLine& line);
  void on_culprit(const input::LogLine& line);
  void on_provider(dialect::Topic topic, const input::LogLine& line);
  void on_plugin_output(const input::LogLine& line);
  void on_plugin_end(std::string_view text);

  void start_phase(std::optional<model::PhaseKind> kind, LineNumber line, input::Instant time);
  void end_phase(Sequel sequel);
  void start_walk(model::PhaseKind kind, const input::LogLine& line);
  /// Starts the walk that a line belongs to, unless it is under way.
  void require_walk(std::string_view operation, const input::LogLine& line);
  [[nodiscard]] model::PhaseKind applying_kind() const;
  [[nodiscard]] Whereabouts whereabouts(const input::LogLine& line) const;

  model::Log& log_;
  model::Run run_;
  RunSigns signs_;
  FactRecorder facts_{log_.names, run_};
  dialect::VertexLineParser vertex_lines_;
  std::unique_ptr<PhaseRecorder> phase_;
  std::string walk_operation_;
  std::string storage_;
  bool phase_is_check_ = false;  ///< Built only to be validated.
};

}  // namespace tfgd::source
