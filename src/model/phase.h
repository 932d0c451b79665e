#pragma once

// One graph of a run: how it was built, and what happened when it was walked. Names are ids in
// the log's own table, spelled as they were logged.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/enum_names.h"
#include "base/line_number.h"
#include "graph/paths.h"
#include "model/graph.h"

namespace tfgd::model {

enum class PhaseKind : std::uint8_t {
  init,
  input,
  validate,
  refresh,
  plan,
  plan_destroy,
  apply,
  destroy,
  import,
  eval,
};
constexpr auto words_for(PhaseKind /*unused*/) {
  return word_list("init", "input", "validate", "refresh", "plan", "plan-destroy", "apply",
                   "destroy", "import", "eval");
}

/// Whether the phase changes infrastructure.
constexpr bool is_applying(PhaseKind kind) {
  return kind == PhaseKind::apply || kind == PhaseKind::destroy;
}
constexpr bool is_planning(PhaseKind kind) {
  return kind == PhaseKind::plan || kind == PhaseKind::plan_destroy;
}
/// Whether the phase's ordering decides the verdict.
constexpr bool is_gated(PhaseKind kind) {
  return kind == PhaseKind::plan || is_applying(kind);
}

/// Why a log holds less than all of some evidence.
enum class Gap : std::uint8_t {
  none,
  quiet,      ///< Logged below TRACE.
  untraced,   ///< Only the finished graph was logged.
  damaged,    ///< Lines are torn or missing.
  ambiguous,  ///< Vertices share a name, so the dump does not tell them apart.
  cut,        ///< The log ends first.
  aborted,    ///< Terraform gave up, or crashed.
  lean,       ///< A lean snapshot leaves it out.
};
constexpr auto words_for(Gap /*unused*/) {
  return word_list("none", "quiet", "untraced", "damaged", "ambiguous", "cut", "aborted", "lean");
}

/// A step shorter than this many milliseconds counts as instant, and snapshots omit its time.
inline constexpr std::int64_t kShortStep = 100;

struct Step {
  std::string name;  ///< The transformer's Go type, without its package.
  LineNumber line = 0;
  std::int64_t milliseconds = 0;  ///< Without the time that it waited for a provider to start.
  /// The change since the last step that has one. None if the log lacks this step's graph.
  std::optional<Delta> delta;
};

struct References {
  std::vector<NameId> vertices;  ///< A sorted set.
  LineNumber line = 0;
};

struct Build {
  std::vector<Step> steps;
  /// The finished graph; with a `graph_gap`, only the part that the log proves.
  Graph graph;
  Gap graph_gap = Gap::none;
  Gap steps_gap = Gap::none;
  bool rejected = false;            ///< Terraform found the finished graph invalid.
  std::vector<graph::Path> cycles;  ///< Of a graph that was walked, they are in a subgraph.

  /// Of a plan graph: what each vertex refers to, `depends_on` included, before the reduction.
  /// Empty if the log does not list references.
  std::map<NameId, References> references;
  /// The edges that come from dependencies stored in the state, as they were added. Each is in the
  /// finished graph, perhaps turned round by `create_before_destroy`.
  std::map<graph::Edge, LineNumber> stored_dependencies;
  /// The vertices that `-target` or `-exclude` removed.
  std::map<NameId, LineNumber> untargeted;

  [[nodiscard]] bool is_whole() const { return graph_gap == Gap::none; }
  [[nodiscard]] bool is_lean() const { return steps_gap == Gap::lean; }
  /// The graph as last logged at or before a step. It replays every earlier step's change.
  [[nodiscard]] Graph after_step(std::size_t index) const;
};

struct Visit {
  NameId vertex = kNoName;
  LineNumber line = 0;
  std::int64_t start = 0;  ///< Milliseconds on the log's clock.
  std::int64_t end = 0;    ///< While `running`, the time of the walk's last line.
  bool running = false;    ///< The log ends before the visit does.
  NameId owner = kNoName;  ///< The main graph's vertex whose subgraph it is in.
  /// How much of that time it waited for one of the `-parallelism` slots; 0 if no line tells.
  std::int64_t queued = 0;
};

struct Failure {
  /// The vertex that failed or, in a parallel walk that does not tell, those that may have.
  std::vector<NameId> suspects;
  std::string action;  ///< The eval node that failed, where the log has them.
  LineNumber line = 0;
  /// The other instances that were at work just then: the first kMostRunning to have started.
  std::vector<NameId> running;
  bool is_panic = false;

  static constexpr std::size_t kMostRunning = 32;
};

enum class EvalSource : std::uint8_t { none, eval_nodes, action_lines };
constexpr auto words_for(EvalSource /*unused*/) {
  return word_list("none", "eval-nodes", "action-lines");
}

struct Evals {
  EvalSource source = EvalSource::none;
  /// By vertex, only where every action's owner is certain.
  std::map<NameId, std::vector<NameId>> sequences;
  /// How often each action occurred outside those sequences.
  std::map<NameId, std::int64_t> unattributed;
};

struct Walk {
  Gap gap = Gap::none;
  std::vector<graph::Edge> edges;  ///< As the scheduler names them, subgraphs included.
  std::vector<Visit> visits;
  Evals evals;
  std::map<NameId, Graph> expansions;  ///< The count and for_each subgraphs, by owner.
  std::vector<Failure> failures;
  std::vector<NameId> skipped;  ///< For want of a failed vertex, as a sorted set.
};

enum class ShadowVerdict : std::uint8_t { none, success, error };
constexpr auto words_for(ShadowVerdict /*unused*/) {
  return word_list("none", "success", "error");
}

/// The second walk with which 0.7 and 0.8 check the first.
struct Shadow {
  std::optional<Graph> graph;  ///< Only where it is not the real one.
  Walk walk;
  ShadowVerdict verdict = ShadowVerdict::none;
  LineNumber line = 0;
};

struct Phase {
  PhaseKind kind = PhaseKind::plan;
  LineNumber line = 0;
  Build build;
  std::optional<Walk> walk;
  std::optional<Shadow> shadow;
};

}  // namespace tfgd::model
