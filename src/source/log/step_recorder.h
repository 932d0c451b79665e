#pragma once

// Collects the step lines between two walks, and separates the graphs that they belong to.
// Not every step is a main graph's: a multi transformer logs its children, some transformers log
// steps on a scratch graph, and before 0.9 a build holds a whole build for each module.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "dialect/step_line.h"
#include "input/log_line.h"
#include "input/timestamp.h"
#include "source/log/dump.h"

namespace tfgd::source {

/// Whether a dump is there, whole, and can be read in only one way.
inline bool is_certain(const DumpPtr& dump) {
  return dump && dump->reading == Reading::certain;
}

struct LoggedStep {
  std::string name;
  LineNumber line = 0;
  std::int64_t milliseconds = 0;
  DumpPtr dump;  ///< Null if the log does not show the graph after this step.
};

/// The steps of one main graph, in order.
struct LoggedBuild {
  /// How many of the steps the log shows the graph after.
  enum class Detail : std::uint8_t {
    every_step,
    lost_lines,  ///< Some step began or ended without a line.
    untraced,    ///< Only the last, by design.
  };

  std::vector<LoggedStep> steps;
  bool is_legacy = false;
  Detail detail = Detail::every_step;

  [[nodiscard]] bool has_step(std::string_view name) const;
};

/// One step line, with the dump that followed it.
struct StepLine {
  using Kind = dialect::StepMark::Kind;

  Kind kind = Kind::start;
  bool inner = false;  ///< A child of a multi transformer.
  std::string name;
  LineNumber line = 0;
  input::Instant time;
  DumpPtr dump;  ///< Null for "(no changes)".
};

class StepRecorder {
 public:
  explicit StepRecorder(input::Instant start) : clock_(start.milliseconds) {}

  void record(const StepLine& line);
  /// The time from a provider's start to its exit is not that of the step which needed its schema.
  void on_provider_start(std::int64_t now);
  void on_provider_exit(std::int64_t now);
  [[nodiscard]] bool empty() const { return all_.steps.empty() && !outer_; }

  /// The main graphs, without modules' nested builds and scratch graphs. Before 0.9 there may be
  /// several; `is_marked` says that the log marked the start of exactly one.
  std::vector<LoggedBuild> finish(bool is_marked) &&;

 private:
  void start_step(const StepLine& line);
  void end_step(const StepLine& line);
  void close_outer(LineNumber line, std::int64_t now, DumpPtr dump);
  void add(LoggedStep step);
  void note_lost_lines();

  LoggedBuild all_;
  std::optional<LoggedStep> outer_;  ///< Started, and not yet ended.
  DumpPtr outer_graph_ = std::make_shared<Dump>();
  DumpPtr inner_graph_;
  std::int64_t clock_;
  std::optional<std::int64_t> inner_start_;     ///< Of a child that has not ended yet.
  std::optional<std::int64_t> provider_start_;  ///< Within the open step, and not exited yet.
  bool in_scratch_build_ = false;
};

}  // namespace tfgd::source
