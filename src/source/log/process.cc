#include "source/log/process.h"

#include <algorithm>
#include <utility>

#include "base/sorted.h"
#include "base/text.h"
#include "dialect/crash_line.h"
#include "dialect/releases.h"
#include "dialect/step_line.h"
#include "model/address.h"

namespace tfgd::source {
namespace {

using Mark = dialect::Landmark::Kind;

/// The same for a resource, its instances, and the vertices that expand or destroy them.
std::string object_of(std::string_view vertex) {
  return model::without_keys(model::parse_address(vertex).base);
}

void forget_failures(model::Run& run) {
  for (model::Phase& phase : run.phases) {
    if (!phase.walk) continue;
    phase.walk->failures.clear();
    phase.walk->skipped.clear();
  }
}

}  // namespace

Process::Process(model::Log& log, model::Run start)
    : log_(log), start_(std::move(start)), last_line_(start_.line), dumps_(log.names) {
  start_run(start_);
}

void Process::on_arguments(Arguments arguments) {
  if (!arguments.directory.empty()) {
    std::string& directory = start_.stack_name.directory;
    directory += (directory.empty() ? "" : "/") + arguments.directory;
    run_->run().stack_name = start_.stack_name;
  }
  run_->on_arguments(std::move(arguments));
}

void Process::on_body(const input::LogLine& line) {
  if (dialect::opens_panic(line.text)) {
    panic_line_ = line.number;
  } else if (panic_line_ != 0 && dialect::is_own_stack_frame(line.text)) {
    run_->on_crash(panic_line_);
  } else if (awaited_ && !dumps_.add(line.text)) {
    end_dump(true);
  } else if (!awaited_) {
    run_->on_body(line.text);
  }
}

void Process::on_torn_line() {
  if (awaited_) end_dump(false);
  run_->on_torn_line();
}

void Process::on_message(const dialect::Message& message, const input::LogLine& line) {
  if (message.topic != dialect::Topic::vertex && message.topic != dialect::Topic::scheduler) {
    const dialect::Landmark landmark = dialect::landmark_of(line.text);
    if (landmark.kind != Mark::none) on_landmark(landmark, line.number);
  }
  if (tests_.has_started() && tests_.takes(message)) return;

  switch (message.topic) {
    case dialect::Topic::other:
      break;
    case dialect::Topic::inner_step:
      on_step(dialect::classify(message.rest), line, true);
      break;
    case dialect::Topic::step_start:
    case dialect::Topic::step_end:
    case dialect::Topic::step_with_dump:
      on_step(message, line, false);
      break;
    case dialect::Topic::invalid_graph:
      await({.step = {.line = line.number}, .is_rejection = true});
      break;
    case dialect::Topic::build_start:
    case dialect::Topic::apply_check:
    case dialect::Topic::walk_start:
      stage_ = message.topic == dialect::Topic::walk_start ? Stage::walking : Stage::building;
      walked_objects_.reset();
      [[fallthrough]];
    case dialect::Topic::eval_tree:
      panic_line_ = 0;  // Terraform lives, so that was only text that looked like a panic.
      run_->on_message(message, line);
      break;
    case dialect::Topic::epilogue:
      stage_ = Stage::between;
      [[fallthrough]];
    default:
      run_->on_message(message, line);
  }
}

void Process::on_landmark(const dialect::Landmark& landmark, LineNumber line) {
  switch (landmark.kind) {
    case Mark::workspace: {
      std::string storage;
      std::string_view rest = landmark.rest;
      const std::string_view name = dialect::take_quoted(rest, storage);
      if (name != "default") run_->run().stack_name.workspace = printable(name);
      break;
    }
    case Mark::provisioning:
      has_provisioned_ = true;
      break;
    case Mark::test_evaluated:
      expects_failure_ = true;
      break;
    case Mark::test_file:
    case Mark::test_block:
    case Mark::test_clean_up:
    case Mark::test_graph:
      if (std::string label = tests_.on_landmark(landmark); !label.empty()) {
        start_test_run(std::move(label), line);
      }
      break;
    default:
      if (std::ranges::count(passed_, landmark.kind) > 0 ||
          dialect::is_foreign_to(command(), landmark.kind)) {
        if (foreign_line_ == 0) foreign_line_ = line;
      } else {
        passed_.push_back(landmark.kind);
      }
  }
}

void Process::start_test_run(std::string label, LineNumber line) {
  last_line_ = line - 1;
  end_run();
  model::Run run = start_;
  run.line = line;
  run.stack_name.part = std::move(label);
  start_run(std::move(run));
  run_->on_arguments({.command = "test"});
}

void Process::on_step(const dialect::Message& message, const input::LogLine& line, bool inner) {
  using Follows = dialect::StepMark::Dump;
  const std::optional<dialect::StepMark> mark = dialect::parse_step_line(message);
  if (!mark) {
    log_.add_damage(line.number, model::Damage::Kind::torn_line);
    return;
  }
  StepLine step{.kind = mark->kind,
                .inner = inner,
                .name = printable(mark->type),
                .line = line.number,
                .time = input::parse_timestamp(line.timestamp)};
  panic_line_ = 0;
  if (mark->dump == Follows::none) {
    run_->on_step(step);
  } else {
    await({std::move(step), mark->dump == Follows::ended_by_dashes});
  }
}

void Process::await(AwaitedDump dump) {
  const bool is_untyped = start_.version.empty()
                              ? !dumps_.seen_types()
                              : dialect::has_trait(start_, dialect::Trait::untyped_dumps);
  dumps_.begin(is_untyped || dump.is_rejection);
  awaited_ = std::move(dump);
}

void Process::end_dump(bool ended_properly) {
  AwaitedDump awaited = *std::exchange(awaited_, std::nullopt);
  DumpPtr dump = dumps_.finish(ended_properly);
  if (dump->reading == Reading::damaged) {
    log_.add_damage(awaited.step.line, model::Damage::Kind::torn_graph);
  } else if (dump->reading == Reading::doubtful) {
    log_.add_damage(awaited.step.line, model::Damage::Kind::ambiguous_graph);
  }
  if (awaited.is_rejection) {
    run_->on_invalid_graph(std::move(dump), {.number = awaited.step.line});
  } else {
    awaited.step.dump = std::move(dump);
    run_->on_step(awaited.step);
  }
}

void Process::start_run(model::Run run) {
  run_ = std::make_unique<RunRecorder>(log_, std::move(run));
  dumps_ = DumpReader(log_.names);
  passed_.clear();
  expects_failure_ = false;
}

void Process::end_run() {
  if (panic_line_ != 0) run_->on_possible_crash(std::exchange(panic_line_, 0));
  if (run_->run().version.empty() && dumps_.seen_opentofu()) {
    run_->run().product = model::Product::opentofu;
  }
  finished_.push_back({run_->finish(last_line_), run_->signs().arguments});
  if (expects_failure_) forget_failures(finished_.back().run);
}

std::vector<FinishedRun> Process::finish() && {
  // With no terminator and no line after it, a dump may be any part of itself.
  if (awaited_) end_dump(awaited_->is_rejection);
  end_run();
  return std::move(finished_);
}

bool Process::is_visiting() const {
  return run_->walk() != nullptr && run_->walk()->is_running();
}

bool Process::is_visiting(std::string_view vertex) const {
  const std::optional<NameId> name = log_.names.find(vertex);
  return name && run_->walk() != nullptr && run_->walk()->is_visiting(*name);
}

bool Process::may_walk(std::string_view vertex) {
  if (stage_ != Stage::walking || run_->walk() == nullptr) return false;
  if (!walked_objects_) {
    walked_objects_.emplace();
    for (const model::Node& node : run_->walk()->graph().nodes) {
      walked_objects_->push_back(object_of(log_.names[node.name]));
    }
    make_set(*walked_objects_);
  }
  return walked_objects_->empty() || set_has(*walked_objects_, object_of(vertex));
}

}  // namespace tfgd::source
