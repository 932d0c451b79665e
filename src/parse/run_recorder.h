#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>

#include "model/log.h"
#include "parse/message.h"
#include "parse/phase_recorder.h"
#include "parse/run_outcome.h"

namespace tfgd {

/// Divides one run into phases, and hands each line to the phase that it belongs to. It takes
/// any line as a sign of where the run is, since the line that should have said so may be lost.
class RunRecorder {
 public:
  RunRecorder(Log& log, Run run);

  void on_arguments(Arguments arguments);
  void on_message(const Message& message, const LogLine& line);
  void on_step(const StepLine& step);
  void on_invalid_graph(DumpPtr dump, const LogLine& line);
  void on_torn_line();
  void on_crash(LineNumber line) { signs_.crash_line = line; }
  void on_possible_crash(LineNumber line) { signs_.panic_line = line; }

  [[nodiscard]] Run& run() { return run_; }
  [[nodiscard]] const RunSigns& signs() const { return signs_; }
  [[nodiscard]] bool has_graph_lines() const { return phase_ || !run_.phases.empty(); }

  Run finish(LineNumber last_line);

 private:
  void on_build_message(const Message& message, const LogLine& line);
  void on_shadow_message(const Message& message, const LogLine& line);
  void on_walk_message(const Message& message, const LogLine& line);
  void on_build_start(std::string_view words, const LogLine& line);
  /// For a line that cannot be the first of a run's graphs.
  void note_if_first();
  /// The graph of `terraform test` is walked around the real ones.
  bool is_about_test_runner(std::string_view vertex_line);
  void on_action(const LogLine& line);
  void on_plugin_output(const LogLine& line);

  void start_phase(std::optional<PhaseKind> kind, LineNumber line, Instant time);
  void end_phase(Sequel sequel);
  void start_walk(PhaseKind kind, const LogLine& line);
  /// Starts the walk that a line belongs to, unless it is under way.
  void require_walk(std::string_view operation, const LogLine& line);
  [[nodiscard]] WalkRecorder* walk() { return phase_ ? phase_->walk() : nullptr; }
  [[nodiscard]] PhaseKind applying_kind() const;

  Log& log_;
  Run run_;
  RunSigns signs_;
  VertexLineParser vertex_lines_;
  std::unique_ptr<PhaseRecorder> phase_;
  std::string walk_operation_;
  std::string storage_;
  std::set<std::string> test_runner_vertices_;
  bool phase_is_check_ = false;  ///< Built only to be validated.
  bool in_test_graph_ = false;
  bool runs_tests_ = false;
};

}  // namespace tfgd
