#pragma once

//     log ── run (one CLI invocation) ── phase ─┬─ build: the graph after each transformer step
//                                               └─ walk: visits, eval sequences, failures

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/names.h"
#include "model/facts.h"
#include "model/phase.h"
#include "model/stack_name.h"
#include "model/version.h"

namespace tfgd::model {

enum class Ending : std::uint8_t {
  complete,        ///< Nothing is missing, whether or not the command succeeded.
  cut,             ///< The log stops before the run does.
  unfinished,      ///< Terraform gave up, with no error in the log.
  crash,           ///< Terraform panicked.
  provider_crash,  ///< A plugin panicked.
  interrupted,     ///< By Ctrl-C, or a cancelled job.
};
constexpr auto words_for(Ending /*unused*/) {
  return word_list("complete", "cut", "unfinished", "crash", "provider-crash", "interrupted");
}

enum class ReadTime : std::uint8_t { before_apply, during_apply };
constexpr auto words_for(ReadTime /*unused*/) {
  return word_list("before-apply", "during-apply");
}

/// An address that the run was limited to, or told to leave out.
struct Limit {
  bool excludes = false;
  std::string address;  ///< Empty if the addresses came from a file or a saved plan.

  friend auto operator<=>(const Limit&, const Limit&) = default;
};

struct Run {
  Product product = Product::terraform;
  std::string version;  ///< Empty without a banner.
  std::string era;      ///< Without a banner, the releases that write such lines.
  std::string command;
  StackName stack_name;
  std::optional<Scenario> scenario;  ///< Only of a run that a capture made.
  bool is_mock = false;              ///< Its providers were served by this program.
  std::size_t stack = 0;             ///< Equal for the runs of one stack; see model/stack.h.
  LineNumber line = 0;
  std::int32_t clock_resolution = 0;  ///< In milliseconds.
  std::vector<Phase> phases;

  /// A sorted set; none where the log cannot tell, as when a saved plan is applied.
  std::optional<std::vector<Limit>> scope;
  std::map<NameId, NameId> moves;             ///< From old address to new.
  std::map<NameId, PlannedChange> planned;    ///< By instance. Of a destroy, not of its refresh.
  bool plan_is_known = false;                 ///< Whether `planned` is all of the plan.
  std::map<NameId, ReadTime> reads;           ///< By data source instance.
  std::map<NameId, Reasons> reasons;          ///< By instance.
  std::map<NameId, ResourceFacts> resources;  ///< By address without keys.
  /// The keys of the objects that an earlier run deposed and left, as a sorted set.
  std::vector<std::string> deposed_keys;
  std::vector<ProviderVersion> providers;  ///< Those that are locked or ran, as a sorted set.

  bool omits_declared = false;  ///< It is lean, and left out resources that are only declared.
  bool lacks_start = false;     ///< The log begins in the middle of a build or a walk.
  Ending ending = Ending::complete;
  LineNumber ending_line = 0;
  bool crashed_on_interrupt = false;
  /// The type of the first provider whose process died during a walk; empty if none did.
  std::string lost_provider;

  /// The last phase of a kind.
  [[nodiscard]] const Phase* find(PhaseKind kind) const;
  /// Whether it was meant to plan or apply, and never got as far as the graph for either.
  [[nodiscard]] bool stops_before_planning() const;
  /// "Terraform 0.11.14", or the era.
  [[nodiscard]] std::string title() const;
};

/// A place at which the log is not as Terraform wrote it.
struct Damage {
  enum class Kind : std::uint8_t {
    torn_line,
    torn_graph,
    ambiguous_graph,  ///< It has lost its indentation, and can be read in several ways.
    contradicted_graph,
    step_without_end,
    walk_without_start,
    walk_with_gaps,
    shadow_without_start,
  };

  LineNumber line = 0;
  Kind kind = Kind::torn_line;
};

struct Log {
  std::string path;
  NameTable names;
  std::vector<Run> runs;
  std::vector<Damage> damage;  ///< The first kMostDamage places.
  bool is_snapshot = false;
  std::string salt_id;  ///< Of an anonymized snapshot: equal for equal salts.

  static constexpr std::size_t kMostDamage = 10'000;
  void add_damage(LineNumber line, Damage::Kind kind);

  /// The index of run `number` (from 1) or, by default, of the last run with a plan, apply or
  /// destroy graph; failing that, with any graph. Throws if that run has none.
  [[nodiscard]] std::size_t choose_run(std::optional<std::size_t> number) const;
  /// The same choice among some runs; none if they have no graph.
  [[nodiscard]] std::optional<std::size_t> best_of(const std::vector<std::size_t>& indices) const;
  /// A later plan, apply, destroy or graph of the same stack that never got as far as a plan graph.
  [[nodiscard]] std::optional<std::size_t> failed_attempt_after(std::size_t index) const;
  /// "old.log:1479", or nothing where lines are not known.
  [[nodiscard]] std::string place(LineNumber line) const;
};

inline constexpr std::string_view kHowToCapture =
    "capture one with TF_LOG=TRACE TF_LOG_PATH=FILE, and from Terraform 1.13 TF_GRAPH_TRACE=1";
inline constexpr std::string_view kLeanLacksIt =
    "a lean snapshot keeps only the orderings; take a full one, without --lean";
inline constexpr std::string_view kNoGraph =
    "Terraform stopped before it built a graph, or logged below DEBUG";

}  // namespace tfgd::model
