#pragma once

// A file or a folder that a command was given, as stacks. A folder's files are read when they are
// asked for, and not kept.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "comparison/stack_side.h"
#include "source/folder.h"
#include "source/progress.h"

namespace tfgd::comparison {

class Operand {
 public:
  /// One log. With a `run` (from 1), only that run's stack. Throws if the run is not there, or if
  /// the log has one stack and no graph.
  explicit Operand(model::Log log, std::optional<std::size_t> run = std::nullopt);
  Operand(const std::string& path, source::Folder folder, std::uint64_t most_unpacked);

  /// A file that cannot be read is one stack with a setback. Any thread may call this.
  [[nodiscard]] std::vector<StackSide> stacks_in(std::size_t file,
                                                 source::Progress& progress) const;

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] bool is_folder() const { return !log_; }
  [[nodiscard]] bool names_a_run() const { return run_.has_value(); }
  /// Null for a folder.
  [[nodiscard]] const std::shared_ptr<const model::Log>& log() const { return log_; }
  [[nodiscard]] std::size_t file_count() const { return log_ ? 1 : folder_.logs.size(); }
  /// Empty for a file that is the operand itself.
  [[nodiscard]] std::string place_of(std::size_t file) const {
    return log_ ? "" : folder_.logs[file].place;
  }
  [[nodiscard]] std::size_t passed_over() const { return folder_.passed_over; }

 private:
  std::string path_;
  std::shared_ptr<const model::Log> log_;
  std::optional<std::size_t> run_;  ///< An index.
  source::Folder folder_;
  std::uint64_t most_unpacked_ = 0;
};

/// Reads the files among `paths`, and searches the folders. `runs` may name a run for each.
std::vector<Operand> open_operands(std::span<const std::string> paths, std::uint64_t most_unpacked,
                                   const std::vector<std::optional<std::size_t>>& runs = {});

/// What --stack and --scenario choose. An empty list chooses all.
struct StackChoice {
  std::vector<std::string> patterns;
  std::vector<model::Scenario> scenarios;

  /// A directory stands for all its workspaces.
  [[nodiscard]] bool takes(const model::StackName& name) const;
  [[nodiscard]] bool takes(const StackSide& stack) const;
  /// The stack with an attempt, which is required, for each chosen scenario and no other.
  [[nodiscard]] StackSide part_of(StackSide stack) const;
};

/// Calls `visit` with each chosen stack, in order, and one file in memory at a time. Throws, with
/// a list of the stacks, if none is chosen.
void for_each_stack(const Operand& operand, const StackChoice& choice,
                    const std::function<void(const StackSide&)>& visit);

/// The same as a list, which keeps their logs.
std::vector<StackSide> chosen_stacks(const Operand& operand, const StackChoice& choice);

/// For a command that works on one run: an attempt that has a graph. Throws if there is none.
Attempt one_run_of(const StackSide& stack);
/// Also throws, with a list of the stacks, unless exactly one is chosen.
Attempt one_run_of(const Operand& operand, const StackChoice& choice);

/// "3 stacks (a, b, c)", for a message.
std::string list_stacks(std::vector<std::string> titles);

}  // namespace tfgd::comparison
