#pragma once

// Finds the vertex that each eval line of 0.7 to 0.13 belongs to. The line names only a module
// (in 0.13 not even that), so its owner is certain only if
//
//   - no other vertex of that module is between its Entering and its Exiting line, or
//   - the run had -parallelism=1, when it is the next vertex to exit.
//
// A vertex that was open during a line of uncertain owner has no certain sequence.

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "dialect/eval_line.h"
#include "model/phase.h"

namespace tfgd::source {

/// Actions by vertex, for both kinds of log.
class SequenceBook {
 public:
  void add(NameId vertex, std::span<const NameId> actions);
  void add_unattributed(NameId action) { ++unattributed_[action]; }
  void doubt(NameId vertex) { doubted_.push_back(vertex); }
  model::Evals finish(model::EvalSource source) &&;

 private:
  std::unordered_map<NameId, std::vector<NameId>> sequences_;
  std::map<NameId, std::int64_t> unattributed_;
  std::vector<NameId> doubted_;
};

class EvalAttribution {
 public:
  using Module = dialect::CallPath;

  EvalAttribution(SequenceBook& book, bool serial) : book_(&book), serial_(serial) {}

  /// `logged` is the name that its Exiting line will have; a legacy one lacks the module.
  void enter(NameId logged, NameId vertex, Module module);
  void add(Module module, NameId action);
  /// False if no such vertex had entered.
  bool exit(NameId logged);
  /// The vertices that a line of this module may belong to.
  [[nodiscard]] std::vector<NameId> candidates(Module module);
  /// Gives up on the vertices that never exited.
  void finish();

 private:
  /// The open vertices of a module.
  struct Pool {
    std::size_t size = 0;
    std::size_t slot_sum = 0;  ///< While there is only one, that is its slot.
    std::size_t doubts = 0;
  };

  struct OpenVertex {
    NameId vertex = kNoName;
    std::size_t pool = 0;
    std::size_t doubts_at_entry = 0;
    std::vector<NameId> actions;
  };

  /// Vertices that exit under one name. Which of them did is not known until all have.
  struct Namesakes {
    std::vector<std::size_t> slots;
    std::size_t exits = 0;
  };

  std::size_t pool_of(Module module);
  [[nodiscard]] std::size_t doubts_of(std::size_t pool) const;
  void close(std::size_t slot, bool certain);

  static constexpr std::size_t kAnyModule = 0;

  SequenceBook* book_;
  bool serial_;
  NameTable modules_;
  std::vector<Pool> pools_ = std::vector<Pool>(1);
  Pool everyone_;
  std::vector<OpenVertex> slots_;
  std::vector<std::size_t> free_slots_;
  std::unordered_map<NameId, Namesakes> open_;
  std::vector<NameId> since_last_exit_;
};

}  // namespace tfgd::source
