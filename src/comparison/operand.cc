#include "comparison/operand.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>
#include <utility>

#include "base/error.h"
#include "base/sorted.h"
#include "base/text.h"
#include "source/load.h"

namespace tfgd::comparison {
namespace {

constexpr std::size_t kStacksListed = 50;

/// In a folder, a stack that does not say where it is has its file's place.
model::StackName name_within(model::StackName name, const source::LogFile* file) {
  if (file == nullptr) return name;
  if (name.directory.empty()) {
    name.directory = file->place;
  } else if (file->shares_directory) {
    name.directory = fmt::format("{}:{}", file->place, name.directory);
  }
  return name;
}

StackSide side_of(const std::shared_ptr<const model::Log>& log, const model::Stack& stack,
                  const source::LogFile* file) {
  StackSide side{name_within(stack.name, file), stack.name.directory};
  std::map<std::optional<model::Scenario>, std::vector<std::size_t>> by_scenario;
  for (const std::size_t run : stack.runs) by_scenario[log->runs[run].scenario].push_back(run);
  for (const auto& [scenario, runs] : by_scenario) {
    side.attempts.push_back({.scenario = scenario,
                             .log = log,
                             .run = log->best_of(runs),
                             .is_required = scenario <= model::Scenario::pending,
                             .last_run = runs.back()});
  }
  return side;
}

std::vector<StackSide> sides_of(const std::shared_ptr<const model::Log>& log,
                                const source::LogFile* file) {
  std::vector<model::Stack> stacks = model::stacks_of(*log);
  if (stacks.size() == 1 && !log->runs[0].scenario) {
    // Where its plan has no graph, an `init` or a `validate` may at least show how far it came.
    stacks[0].runs.resize(log->runs.size());
    std::iota(stacks[0].runs.begin(), stacks[0].runs.end(), 0);
  }
  std::vector<StackSide> sides;
  std::map<std::string, std::size_t> uses;
  for (const model::Stack& stack : stacks) {
    ++uses[sides.emplace_back(side_of(log, stack, file)).label()];
  }
  for (std::size_t index = 0; index < sides.size() && sides.size() > 1; ++index) {
    StackSide& side = sides[index];
    if (uses[side.label()] > 1 || side.label().empty()) {
      side.number = side.attempts[0].run.value_or(stacks[index].runs.back()) + 1;
    }
  }
  return sides;
}

/// Gives the runs the names of their stacks, which a snapshot then keeps. Not those that may be
/// several stacks, since a name would pass them off as one.
void name_runs(model::Log& log, const std::vector<StackSide>& stacks) {
  std::map<std::size_t, const model::StackName*> names;
  for (const StackSide& stack : stacks) {
    const Attempt& attempt = stack.attempts[0];
    if (!rivals_of(attempt).empty() || dead_plan_before(attempt)) continue;
    names[log.runs[attempt.run.value_or(attempt.last_run)].stack] = &stack.name;
  }
  for (model::Run& run : log.runs) {
    if (const auto name = names.find(run.stack); name != names.end()) {
      run.stack_name.directory = name->second->directory;
    }
  }
}

}  // namespace

Operand::Operand(model::Log log, std::optional<std::size_t> run)
    : path_(log.path), log_(std::make_shared<model::Log>(std::move(log))) {
  const std::size_t chosen = log_->choose_run(run);
  if (run) run_ = chosen;
}

Operand::Operand(const std::string& path, source::Folder folder, std::uint64_t most_unpacked)
    : path_(printable(path)), folder_(std::move(folder)), most_unpacked_(most_unpacked) {}

std::vector<StackSide> Operand::stacks_in(std::size_t file, source::Progress& progress) const {
  if (run_) {
    const model::StackName& name = log_->runs[*run_].stack_name;
    return {{name, name.directory, {{.log = log_, .run = run_, .is_named = true}}}};
  }
  if (log_) return sides_of(log_, nullptr);

  const source::LogFile& found = folder_.logs[file];
  const input::ReadOptions options{most_unpacked_, [&](std::size_t bytes) { progress.add(bytes); }};
  progress.add(0, 1);
  try {
    const auto log = std::make_shared<model::Log>(source::load_file(found.path, options));
    std::vector<StackSide> stacks = sides_of(log, &found);
    name_runs(*log, stacks);
    return stacks;
  } catch (const Error& error) {
    const Setback setback{Setback::Kind::unreadable, "", printable(error.what())};
    return {{{found.place}, "", {{.setback = setback}}}};
  }
}

std::vector<Operand> open_operands(std::span<const std::string> paths, std::uint64_t most_unpacked,
                                   const std::vector<std::optional<std::size_t>>& runs) {
  std::vector<std::string> files;
  std::ranges::remove_copy_if(paths, std::back_inserter(files), source::is_folder);
  std::vector<model::Log> logs = source::load_logs(files, most_unpacked);

  std::vector<Operand> operands;
  std::size_t next_file = 0;
  for (const std::string& path : paths) {
    const auto run = operands.size() < runs.size() ? runs[operands.size()] : std::nullopt;
    if (next_file < files.size() && files[next_file] == path) {
      operands.emplace_back(std::move(logs[next_file++]), run);
    } else if (run) {
      throw Error(printable(path) + ": is a folder, whose runs have no numbers; use --stack");
    } else {
      operands.emplace_back(path, source::find_logs(path, most_unpacked), most_unpacked);
    }
  }
  return operands;
}

bool StackChoice::takes(const model::StackName& name) const {
  const model::StackName whole{name.directory, name.part};
  return patterns.empty() || std::ranges::any_of(patterns, [&](const std::string& pattern) {
           return model::matches_label(pattern, name.label()) ||
                  (whole.is_distinctive() && model::matches_label(pattern, whole.label()));
         });
}

bool StackChoice::takes(const StackSide& stack) const {
  return takes(stack.name) || std::ranges::count(patterns, stack.title()) > 0;
}

StackSide StackChoice::part_of(StackSide stack) const {
  // Nobody knows which scenarios a file holds that cannot be read.
  if (scenarios.empty() || !stack.attempts[0].log) return stack;
  const std::vector<Attempt> all = std::exchange(stack.attempts, {});
  for (const model::Scenario scenario : as_set(scenarios)) {
    const auto found = std::ranges::find(all, scenario, &Attempt::planned);
    const Attempt lacking{.scenario = scenario, .setback = Setback{Setback::Kind::not_captured}};
    stack.attempts.emplace_back(found == all.end() ? lacking : *found).is_required = true;
  }
  return stack;
}

void for_each_stack(const Operand& operand, const StackChoice& choice,
                    const std::function<void(const StackSide&)>& visit) {
  source::Progress progress(operand.is_folder() ? operand.file_count() : 0);
  std::vector<std::string> titles;
  bool has_chosen = false;
  for (std::size_t file = 0; file < operand.file_count(); ++file) {
    for (const StackSide& stack : operand.stacks_in(file, progress)) {
      titles.push_back(stack.title());
      if (!choice.takes(stack)) continue;
      has_chosen = true;
      visit(choice.part_of(stack));
    }
  }
  if (has_chosen) return;
  throw Error(fmt::format("{}: --stack matches none of its {}", operand.path(),
                          list_stacks(std::move(titles))));
}

std::vector<StackSide> chosen_stacks(const Operand& operand, const StackChoice& choice) {
  std::vector<StackSide> stacks;
  for_each_stack(operand, choice, [&](const StackSide& stack) { stacks.push_back(stack); });
  return stacks;
}

Attempt one_run_of(const Operand& operand, const StackChoice& choice) {
  std::vector<std::string> titles;
  StackSide chosen;
  for_each_stack(operand, choice, [&](const StackSide& stack) {
    titles.push_back(stack.title());
    chosen = stack;
  });
  if (titles.size() > 1) {
    throw Error(fmt::format("{}: holds {}; choose one with --stack", operand.path(),
                            list_stacks(std::move(titles))));
  }
  return one_run_of(chosen);
}

Attempt one_run_of(const StackSide& stack) {
  std::vector<Attempt> attempts = stack.attempts;
  // Of a capture's scenarios, `create` has the most to show.
  std::stable_partition(attempts.begin(), attempts.end(), [](const Attempt& attempt) {
    return attempt.scenario == model::Scenario::create;
  });
  for (const Attempt& attempt : attempts) {
    if (attempt.run) return attempt;
  }
  const Attempt& first = attempts[0];
  if (!first.setback) throw Error(fmt::format("{}: {}", first.log->path, model::kNoGraph));
  if (first.setback->kind != Setback::Kind::not_captured) throw Error(first.setback->summary);
  throw Error(fmt::format("{} has no scenario {}",
                          stack.title().empty() ? "the log" : stack.title(),
                          name_of(first.planned())));
}

std::string list_stacks(std::vector<std::string> titles) {
  const std::size_t count = titles.size();
  if (count == 1) {
    return titles[0].empty() ? "1 stack, which has no label" : "1 stack (" + titles[0] + ")";
  }
  std::ranges::sort(titles);
  if (count > kStacksListed) {
    titles.resize(kStacksListed);
    titles.emplace_back("...");
  }
  return fmt::format("{} stacks ({})", count, fmt::join(titles, "; "));
}

}  // namespace tfgd::comparison
