#pragma once

// One walk: who was visited when, what each vertex did, and what failed. An instance's visit has
// three moments, since it takes one of the `-parallelism` slots only after it has started:
//
//     vertex "a[3]": starting visit (TYPE)                  queued
//     readDiff: Read Create change from plan for a[3]       at work
//     vertex "a[3]": visit complete

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "dialect/action_line.h"
#include "dialect/vertex_line.h"
#include "input/log_line.h"
#include "model/address.h"
#include "model/phase.h"
#include "source/log/census.h"
#include "source/log/dump.h"
#include "source/log/eval_attribution.h"
#include "source/log/failures.h"
#include "source/log/owners.h"

namespace tfgd::source {

/// Follows one walk, real or shadow, of a main graph and its subgraphs.
class WalkRecorder {
 public:
  /// `graph` is empty if the log does not give it.
  WalkRecorder(NameTable& names, model::Graph graph, bool is_legacy, bool serial);
  WalkRecorder(const WalkRecorder&) = delete;
  WalkRecorder& operator=(const WalkRecorder&) = delete;
  ~WalkRecorder() = default;

  void on_vertex(const dialect::VertexLine& event, const input::LogLine& line);
  void on_eval_tree(const dialect::EvalTreeLine& tree, const input::LogLine& line);
  void on_eval_node(const input::LogLine& line);
  void on_action(const dialect::ActionLine& action, const input::LogLine& line);
  void on_culprit(std::string_view address, LineNumber line);
  void on_subgraph(const DumpPtr& dump);
  void note_lost_lines() { lost_lines_ = true; }

  [[nodiscard]] const model::Graph& graph() const { return graph_; }
  [[nodiscard]] const Census& census() const { return census_; }
  [[nodiscard]] bool is_running() const { return running_count_ > 0; }
  [[nodiscard]] bool is_visiting(NameId vertex) const {
    return vertex < progress_.size() && progress_[vertex].running > 0;
  }

  /// `if_unfinished` is what it means if some vertex was never reached.
  model::Walk finish(model::Gap if_unfinished);

 private:
  /// Of an instance. Other vertices stay `unseen`.
  enum class Stage : std::uint8_t { unseen, queued, at_work, done };

  struct Progress {
    Stage stage = Stage::unseen;
    bool is_culprit = false;
    LineNumber work_start = 0;
    std::size_t visit = kNoVisit;
    std::size_t running = 0;
    LineNumber last_start = 0;
    NameId stands_for = kNoName;  ///< The vertex that its evals are filed under, if another.
  };
  static constexpr std::size_t kNoVisit = ~std::size_t{0};

  Progress& progress_of(NameId vertex);
  void start_visit(NameId vertex, const input::LogLine& line);
  void resume(NameId vertex);
  void pause(NameId vertex, const input::LogLine& line);
  void on_visit_start(const dialect::VertexLine& event, const input::LogLine& line);
  void on_visit_end(NameId vertex, const input::LogLine& line);
  void on_walking(NameId vertex, const input::LogLine& line);
  void note_work(NameId vertex, LineNumber line);
  void start_work(NameId vertex, const input::LogLine& line);
  [[nodiscard]] model::Failure failure_of(std::vector<NameId> suspects, LineNumber line) const;
  void enter(NameId logged, NameId vertex);
  void on_eval_error(const dialect::EvalLine& error, LineNumber line);
  std::vector<NameId>& visitors_of(NameId vertex);
  /// kNoName if no open visit has that address, or those of several vertices do.
  NameId only_visitor_of(NameId address);
  void time_unfinished_visits();
  [[nodiscard]] bool reached_every_vertex();

  NameTable& names_;
  model::Addresses addresses_{names_};
  model::Graph graph_;
  bool is_legacy_;
  bool serial_;
  Owners owners_;
  model::Walk walk_;
  SequenceBook book_;
  EvalAttribution attribution_;
  std::vector<Progress> progress_;  ///< By name.
  /// By address, the open visits that its action lines may belong to.
  std::unordered_map<NameId, std::vector<NameId>> visitors_;
  std::unordered_map<NameId, std::vector<NameId>> evaluating_;  ///< By name in eval tree lines.
  Census census_;
  std::map<LineNumber, NameId> at_work_;  ///< By the line at which the work started.
  std::vector<Culprit> culprits_;
  std::string last_timestamp_;
  std::string module_path_;
  DumpPtr last_subgraph_;
  std::size_t running_count_ = 0;
  bool logs_visit_ends_ = false;
  bool has_eval_nodes_ = false;
  bool awaits_failed_exit_ = false;
  bool lost_lines_ = false;
};

}  // namespace tfgd::source
