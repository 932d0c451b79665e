#include "source/log/stream.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "dialect/action_line.h"
#include "dialect/releases.h"
#include "input/terragrunt.h"

namespace tfgd::source {
namespace {

using dialect::Topic;

constexpr std::size_t kDeepestNesting = 8;
constexpr std::string_view kNested = "(run by a provisioner)";
constexpr std::string_view kVersionLetters = "0123456789.-+abcdefghijklmnopqrstuvwxyz";

/// Whether such a message is proof of a run, although the log lacks its start.
bool implies_run(Topic topic) {
  static constexpr auto kTopics =
      std::to_array({Topic::inner_step, Topic::step_start, Topic::step_end, Topic::step_with_dump,
                     Topic::invalid_graph, Topic::build_start, Topic::walk_start, Topic::eval_tree,
                     Topic::scheduler, Topic::vertex, Topic::eval_node});
  return std::ranges::count(kTopics, topic) > 0;
}

bool may_go_on(const FinishedRun& finished) {
  const model::Run& run = finished.run;
  return !dialect::is_passive(run.command) &&
         (run.phases.empty() || run.ending == model::Ending::cut ||
          run.ending == model::Ending::unfinished);
}

[[noreturn]] void refuse_mixture(LineNumber line) {
  throw Error(fmt::format(
      "line {}: several processes wrote to this log at the same time, and nothing tells their "
      "lines apart; give each its own TF_LOG_PATH. Under Terragrunt, unset that and use: {}",
      line, input::kHowToCaptureTerragrunt));
}

[[noreturn]] void refuse_parallel_tests(LineNumber line) {
  throw Error(fmt::format(
      "line {}: run blocks wrote to this log at the same time, and nothing tells their lines "
      "apart; use `terraform test -run-parallelism=1`, or where that is unknown, take "
      "`parallel` out of the test files",
      line));
}

}  // namespace

void Stream::on_line(const input::LogLine& line) {
  switch (line.kind) {
    case input::LogLine::Kind::body:
      if (speaker_ != nullptr) speaker_->on_body(line);
      break;
    case input::LogLine::Kind::message:
      if (speaker_ != nullptr) speaker_->end_message();
      on_message(dialect::classify(line.text), line);
      break;
    case input::LogLine::Kind::relayed:
      if (speaker_ != nullptr) speaker_->on_relayed(line);
      break;
    case input::LogLine::Kind::torn:
      if (speaker_ != nullptr) speaker_->on_torn_line();
      log_.add_damage(line.number, model::Damage::Kind::torn_line);
      break;
  }
  if (speaker_ != nullptr && !banner_) speaker_->reach(line.number);
}

LineNumber Stream::take_foreseen(std::string_view& text, LineNumber last) {
  const auto count =
      static_cast<LineNumber>(speaker_ == nullptr ? 0 : speaker_->take_repeated(text));
  if (count > 0 && !banner_) speaker_->reach(last + count);
  return count;
}

bool Stream::knows(std::string_view message) const {
  return dialect::classify(message).topic != Topic::other;
}

void Stream::on_message(const dialect::Message& message, const input::LogLine& line) {
  if (message.topic == Topic::terraform_banner || message.topic == Topic::opentofu_banner) {
    on_banner(message, line);
  } else if (message.topic == Topic::cli_args || message.topic == Topic::command_args) {
    on_arguments(message, line);
  } else if (!suspended_.empty() && is_from_outer(message, line)) {
    on_line_of_outer(message, line);
  } else {
    if (current_ ? banner_ && message.topic == Topic::build_start : implies_run(message.topic)) {
      start_process(line.number);
    }
    speaker_ = current_.get();
    if (!current_) return;
    current_->on_message(message, line);
    if (current_->foreign_line() == 0) return;
    if (current_->runs_tests()) refuse_parallel_tests(current_->foreign_line());
    if (has_loose_end_ || !suspended_.empty()) refuse_mixture(current_->foreign_line());
  }
}

void Stream::on_banner(const dialect::Message& message, const input::LogLine& line) {
  const std::string_view number =
      message.rest.substr(0, message.rest.find_first_not_of(kVersionLetters));
  if (!model::parse_version(number)) return;
  const bool is_opentofu = message.topic == Topic::opentofu_banner;
  banner_ =
      model::Run{.product = is_opentofu ? model::Product::opentofu : model::Product::terraform,
                 .version = std::string(number),
                 .line = line.number};
  if (!dialect::has_trait(*banner_, dialect::Trait::shares_log)) start_process(line.number);
}

void Stream::on_arguments(const dialect::Message& message, const input::LogLine& line) {
  const bool has_program = message.topic == Topic::cli_args;
  Arguments arguments = parse_arguments(message.rest, has_program);
  if (arguments.command == "internal-plugin") {
    banner_.reset();
    return;
  }
  if (banner_ || !current_ || (has_program && current_->has_arguments())) {
    start_process(line.number);
  }
  speaker_ = current_.get();
  current_->on_arguments(std::move(arguments));
}

// The outer process can only go on with its walk, until the visit that waits for the inner ends.
bool Stream::is_from_outer(const dialect::Message& message, const input::LogLine& line) {
  Process& outer = *suspended_.back().process;
  std::string_view rest = message.rest;
  std::string_view vertex;
  switch (message.topic) {
    case Topic::scheduler:
      rest.remove_prefix(std::min(rest.find('"'), rest.size()));
      [[fallthrough]];
    case Topic::vertex:
      vertex = dialect::take_quoted(rest, storage_);
      break;
    case Topic::action:
      if (const auto action = dialect::parse_action_line(line.text, storage_)) {
        vertex = action->address;
      }
      break;
    case Topic::eval_tree:
    case Topic::eval_node:
    case Topic::inner_step:
    case Topic::step_start:
    case Topic::step_end:
    case Topic::references:
    case Topic::culprit:
    case Topic::trigger:
      return !current_->is_building() && !current_->is_visiting();
    default:
      return false;
  }
  if (vertex.empty() || current_->is_visiting(vertex)) return false;
  if (rest.starts_with(": visit complete") && outer.is_visiting(vertex)) return true;
  return !current_->may_walk(vertex) && outer.may_walk(vertex);
}

void Stream::on_line_of_outer(const dialect::Message& message, const input::LogLine& line) {
  Suspended& outer = suspended_.back();
  speaker_ = outer.process.get();
  speaker_->on_message(message, line);
  if (speaker_->is_visiting()) return;

  // With no visit open, nothing can still be running within it.
  end(std::move(current_));
  for (FinishedRun& inner : std::span(runs_).subspan(outer.runs_before)) {
    if (dialect::is_passive(inner.run.command)) continue;
    if (!speaker_->has_provisioned()) refuse_mixture(inner.run.line);
    if (!inner.run.stack_name.is_distinctive() || inner.run.stack_name.directory == label_) {
      inner.run.stack_name.part = kNested;
    }
  }
  current_ = std::move(outer.process);
  suspended_.pop_back();
}

void Stream::start_process(LineNumber line) {
  model::Run start = std::exchange(banner_, std::nullopt).value_or(model::Run{.line = line});
  start.stack_name.directory = label_;
  if (current_ && current_->is_visiting() && dialect::logs_visit_ends(current_->version())) {
    suspended_.push_back({std::move(current_), runs_.size()});
  } else if (current_) {
    end(std::move(current_));
  }
  if (suspended_.size() > kDeepestNesting) {
    end(std::move(suspended_.front().process));
    suspended_.erase(suspended_.begin());
  }
  current_ = std::make_unique<Process>(log_, std::move(start));
  speaker_ = current_.get();
}

void Stream::end(std::unique_ptr<Process> process) {
  std::vector<FinishedRun> runs = std::move(*process).finish();
  // Only the last run block of a test can be cut by the end of its process.
  for (std::size_t index = 1; index + 1 < runs.size(); ++index) {
    const model::Run& run = runs[index].run;
    if (run.ending == model::Ending::cut) refuse_parallel_tests(runs[index + 1].run.line);
  }
  has_loose_end_ = has_loose_end_ || may_go_on(runs.back());
  std::ranges::move(runs, std::back_inserter(runs_));
}

bool Stream::has_work() const {
  return current_ && (current_->has_arguments() ? !dialect::is_passive(current_->command())
                                                : current_->version().empty());
}

std::vector<FinishedRun> Stream::finish() && {
  if (banner_) start_process(banner_->line);
  if (current_) end(std::move(current_));
  for (Suspended& outer : suspended_) end(std::move(outer.process));
  return std::move(runs_);
}

}  // namespace tfgd::source
