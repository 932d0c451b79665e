#include "source/log/walk_recorder.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <optional>
#include <string_view>
#include <utility>

#include "base/sorted.h"
#include "base/text.h"
#include "dialect/node_types.h"
#include "input/timestamp.h"
#include "source/log/step_recorder.h"

namespace tfgd::source {

WalkRecorder::WalkRecorder(NameTable& names, model::Graph graph, bool is_legacy, bool serial)
    : names_(names),
      graph_(std::move(graph)),
      is_legacy_(is_legacy),
      serial_(serial),
      owners_(graph_, names),
      attribution_(book_, serial) {}

WalkRecorder::Progress& WalkRecorder::progress_of(NameId vertex) {
  if (vertex >= progress_.size()) progress_.resize(names_.size() + names_.size() / 2);
  return progress_[vertex];
}

void WalkRecorder::on_vertex(const dialect::VertexLine& event, const input::LogLine& line) {
  last_timestamp_ = line.timestamp;
  switch (event.kind) {
    case dialect::VertexLine::Kind::edge:
      walk_.edges.push_back({event.vertex, event.other});
      break;
    case dialect::VertexLine::Kind::walking:
      on_walking(event.vertex, line);
      break;
    case dialect::VertexLine::Kind::evaluating:
      resume(event.vertex);
      evaluating_[event.other].push_back(event.vertex);
      enter(event.other, event.vertex);
      if (addresses_[event.vertex].is_resource_or_data()) note_work(event.vertex, line.number);
      break;
    case dialect::VertexLine::Kind::visit_start:
      on_visit_start(event, line);
      break;
    case dialect::VertexLine::Kind::expanded:
      census_.expanded.push_back(event.vertex);
      break;
    case dialect::VertexLine::Kind::visit_end:
      on_visit_end(event.vertex, line);
      break;
    case dialect::VertexLine::Kind::error:
    case dialect::VertexLine::Kind::panic:
      walk_.failures.push_back(failure_of({event.vertex}, line.number));
      walk_.failures.back().is_panic = event.kind == dialect::VertexLine::Kind::panic;
      break;
    case dialect::VertexLine::Kind::skipped:
      walk_.skipped.push_back(event.vertex);
      break;
    case dialect::VertexLine::Kind::other:
      break;
  }
}

void WalkRecorder::start_visit(NameId vertex, const input::LogLine& line) {
  Progress& progress = progress_of(vertex);
  progress.last_start = line.number;
  if (progress.visit != kNoVisit) return;
  progress.visit = walk_.visits.size();
  const std::int64_t now = input::parse_timestamp(line.timestamp).milliseconds;
  walk_.visits.push_back({vertex, line.number, now, now, false});
}

/// To 0.11 a visit gives no type. An instance without a key is its resource's second visit.
void WalkRecorder::on_walking(NameId vertex, const input::LogLine& line) {
  if (addresses_[vertex].is_resource_or_data() && !graph_.nodes.empty() &&
      (!graph_.has(vertex) || progress_of(vertex).visit != kNoVisit)) {
    census_.instances.push_back(vertex);
  }
  start_visit(vertex, line);
}

void WalkRecorder::note_work(NameId vertex, LineNumber line) {
  at_work_.erase(std::exchange(progress_of(vertex).work_start, line));
  at_work_[line] = vertex;
}

void WalkRecorder::start_work(NameId vertex, const input::LogLine& line) {
  Progress& progress = progress_of(vertex);
  if (progress.stage != Stage::queued) return;
  progress.stage = Stage::at_work;
  note_work(vertex, line.number);
  model::Visit& visit = walk_.visits[progress.visit];
  const std::int64_t now = input::parse_timestamp(line.timestamp).milliseconds;
  if (visit.queued == 0) visit.queued = std::max<std::int64_t>(now - visit.start, 0);
}

model::Failure WalkRecorder::failure_of(std::vector<NameId> suspects, LineNumber line) const {
  model::Failure failure{.suspects = std::move(suspects), .line = line};
  for (const auto& [start, vertex] : at_work_) {
    if (failure.running.size() == model::Failure::kMostRunning) break;
    failure.running.push_back(vertex);
  }
  return failure;
}

void WalkRecorder::resume(NameId vertex) {
  ++progress_of(vertex).running;
  ++running_count_;
}

void WalkRecorder::pause(NameId vertex, const input::LogLine& line) {
  Progress& progress = progress_of(vertex);
  const bool has_started = progress.visit != kNoVisit || progress.stands_for != kNoName;
  if (progress.running == 0 || !has_started) lost_lines_ = true;
  if (progress.running > 0) {
    --progress.running;
    --running_count_;
  }
  if (progress.visit == kNoVisit) return;
  model::Visit& visit = walk_.visits[progress.visit];
  visit.end = std::max(visit.end, input::parse_timestamp(line.timestamp).milliseconds);
}

std::vector<NameId>& WalkRecorder::visitors_of(NameId vertex) {
  if (!names_[vertex].ends_with(')')) return visitors_[vertex];
  const model::Address& address = addresses_[vertex];
  return visitors_[address.role == model::Role::expand ? vertex : names_.intern(address.base)];
}

NameId WalkRecorder::only_visitor_of(NameId address) {
  const std::vector<NameId>& visitors = visitors_[address];
  const bool has_one =
      !visitors.empty() && std::ranges::count(visitors, visitors[0]) == std::ssize(visitors);
  return has_one ? visitors[0] : kNoName;
}

void WalkRecorder::on_visit_start(const dialect::VertexLine& event, const input::LogLine& line) {
  logs_visit_ends_ = true;
  const model::Node* namesake =
      dialect::types::prepares_state(event.type) ? graph_.find(event.vertex) : nullptr;
  const bool borrows_name =
      namesake != nullptr && namesake->type != kNoName && names_[namesake->type] != event.type;
  const NameId stands_for = borrows_name ? owners_.of(event.vertex) : kNoName;
  progress_of(event.vertex).stands_for = stands_for;
  resume(event.vertex);
  // Its time is within that of the vertex that it stands for, and no part of its namesake's.
  if (stands_for != kNoName) return;

  start_visit(event.vertex, line);
  visitors_of(event.vertex).push_back(event.vertex);
  Progress& progress = progress_of(event.vertex);
  if (dialect::types::is_instance(event.type) && progress.stage != Stage::at_work) {
    if (progress.stage == Stage::unseen) census_.instances.push_back(event.vertex);
    progress.stage = Stage::queued;
  }
}

void WalkRecorder::on_visit_end(NameId vertex, const input::LogLine& line) {
  pause(vertex, line);
  Progress& progress = progress_of(vertex);
  if (progress.stage == Stage::at_work) at_work_.erase(progress.work_start);
  if (progress.stage != Stage::unseen) progress.stage = Stage::done;
  std::vector<NameId>& visitors = visitors_of(vertex);
  const auto visitor = std::ranges::find(visitors, vertex);
  if (visitor != visitors.end()) visitors.erase(visitor);
}

void WalkRecorder::enter(NameId logged, NameId vertex) {
  has_eval_nodes_ = true;
  attribution_.enter(logged, vertex, dialect::evaluated_in(addresses_[vertex], module_path_));
}

void WalkRecorder::on_eval_tree(const dialect::EvalTreeLine& tree, const input::LogLine& line) {
  // To 0.11 the "evaluating" line has just said the same, and with the module.
  if (logs_visit_ends_ && tree.kind == dialect::EvalTreeLine::Kind::entering) {
    const NameId vertex = names_.intern(tree.vertex);
    const NameId stands_for = progress_of(vertex).stands_for;
    enter(vertex, stands_for == kNoName ? vertex : stands_for);
  } else if (tree.kind == dialect::EvalTreeLine::Kind::exiting) {
    const NameId logged = names_.intern(tree.vertex);
    NameId vertex = logged;
    if (const auto open = evaluating_.find(logged); open != evaluating_.end()) {
      vertex = open->second.back();
      at_work_.erase(progress_of(vertex).work_start);
      pause(vertex, line);
      open->second.pop_back();
      if (open->second.empty()) evaluating_.erase(open);
    }
    if (std::exchange(awaits_failed_exit_, false)) walk_.failures.back().suspects = {vertex};
    if (!attribution_.exit(logged)) lost_lines_ = true;
  }
}

void WalkRecorder::on_eval_node(const input::LogLine& line) {
  const std::optional<dialect::EvalLine> eval = dialect::parse_eval_line(line.text, module_path_);
  if (!eval) return;
  if (eval->kind == dialect::EvalLine::Kind::entry) {
    attribution_.add(eval->module, names_.intern(eval->node));
  } else if (eval->kind == dialect::EvalLine::Kind::error && line.level == input::Level::error) {
    on_eval_error(*eval, line.number);
  }
}

void WalkRecorder::on_eval_error(const dialect::EvalLine& error, LineNumber line) {
  std::vector<NameId> suspects = attribution_.candidates(error.module);
  // An error is logged again by each node that it passes on its way out.
  const auto is_the_same = [&](const model::Failure& failure) {
    return suspects.empty() || !set_both(failure.suspects, suspects).empty();
  };
  if (error.node.empty() && std::ranges::any_of(walk_.failures, is_the_same)) return;
  walk_.failures.push_back(failure_of(std::move(suspects), line));
  walk_.failures.back().action = printable(error.node);
  awaits_failed_exit_ = serial_;
}

void WalkRecorder::on_culprit(std::string_view address, LineNumber line) {
  // Below TRACE no visit is logged, and this line is all that names the instance.
  const NameId named = names_.intern(address);
  const NameId visitor = walk_.visits.empty() ? named : only_visitor_of(named);
  // One failure may have several such lines.
  if (visitor == kNoName || std::exchange(progress_of(visitor).is_culprit, true)) return;
  culprits_.push_back(failure_of({visitor}, line));
}

void WalkRecorder::on_action(const dialect::ActionLine& action, const input::LogLine& line) {
  if (!logs_visit_ends_) return;
  const NameId address = names_.intern(action.address);
  const NameId visitor = only_visitor_of(address);
  if (visitor != kNoName) start_work(visitor, line);
  if (has_eval_nodes_ || action.eval.empty()) return;
  const NameId eval = names_.intern(action.eval);
  if (visitor != kNoName) {
    book_.add(visitor, std::array{eval});
    return;
  }
  std::vector<NameId> visitors = as_set(visitors_[address]);
  if (visitors.empty())
    visitors = as_set(visitors_[names_.intern(model::without_keys(action.address))]);
  book_.add_unattributed(eval);
  for (const NameId vertex : visitors) book_.doubt(vertex);
}

void WalkRecorder::on_subgraph(const DumpPtr& dump) {
  if (std::exchange(last_subgraph_, dump) == dump || !is_certain(dump)) return;
  const auto is_root = [&](NameId vertex) { return names_[vertex] == "root"; };
  const auto member = std::ranges::find_if_not(dump->graph.nodes, is_root, &model::Node::name);
  if (member == dump->graph.nodes.end()) return;
  const NameId owner = is_legacy_ ? owners_.of_unqualified(member->name) : owners_.of(member->name);
  if (owner == kNoName) return;

  model::Graph& expansion = walk_.expansions[owner];
  std::ranges::remove_copy_if(dump->graph.nodes, std::back_inserter(expansion.nodes), is_root,
                              &model::Node::name);
  std::ranges::remove_copy_if(dump->graph.edges, std::back_inserter(expansion.edges), is_root,
                              &graph::Edge::from);
}

bool WalkRecorder::reached_every_vertex() {
  // The top vertex starts last; that tells the main graph's root from those of subgraphs.
  const std::vector<NameId>& skipped = walk_.skipped;
  LineNumber last_first_start = 0;
  LineNumber root_start = 0;
  for (const model::Node& node : graph_.nodes) {
    if (set_has(skipped, node.name)) continue;
    const Progress& progress = progress_of(node.name);
    if (progress.visit == kNoVisit || progress.running > 0) return false;
    if (names_[node.name] == "root") root_start = progress.last_start;
    last_first_start = std::max(last_first_start, walk_.visits[progress.visit].line);
  }
  return root_start == 0 || root_start >= last_first_start || !walk_.failures.empty();
}

void WalkRecorder::time_unfinished_visits() {
  const std::int64_t now = input::parse_timestamp(last_timestamp_).milliseconds;
  for (model::Visit& visit : walk_.visits) {
    if (!visit.running) continue;
    visit.end = std::max(visit.end, now);
    const bool is_queued = progress_of(visit.vertex).stage == Stage::queued && !at_work_.empty();
    if (is_queued) visit.queued = visit.end - visit.start;
  }
}

model::Walk WalkRecorder::finish(model::Gap if_unfinished) {
  attribution_.finish();
  for (model::Visit& visit : walk_.visits) {
    visit.running = progress_of(visit.vertex).running > 0;
    if (!graph_.has(visit.vertex)) visit.owner = owners_.of(visit.vertex);
    book_.add(visit.vertex, {});
    if (visit.running) book_.doubt(visit.vertex);
  }
  const model::EvalSource source =
      has_eval_nodes_ ? model::EvalSource::eval_nodes : model::EvalSource::action_lines;
  walk_.evals = std::move(book_).finish(walk_.visits.empty() ? model::EvalSource::none : source);
  for (auto& [owner, expansion] : walk_.expansions) expansion.normalize();
  make_set(walk_.edges);
  settle_failures(walk_, culprits_, graph_, owners_, names_.size());

  // Only an error ends a visit without a line to say so.
  if (logs_visit_ends_ && is_running() && walk_.failures.empty()) lost_lines_ = true;
  const bool is_whole = reached_every_vertex() && (logs_visit_ends_ || !is_running());
  if (!is_whole && if_unfinished != model::Gap::damaged) {
    walk_.gap = if_unfinished;
  } else if (walk_.visits.empty()) {
    walk_.gap = model::Gap::quiet;
  } else if (!is_whole || lost_lines_ || graph_.nodes.empty()) {
    walk_.gap = model::Gap::damaged;
  }
  // The missing lines may be those that would have cast doubt, or ended a visit.
  if (walk_.gap == model::Gap::damaged) {
    walk_.evals.sequences.clear();
    for (model::Visit& visit : walk_.visits) visit.running = false;
  } else if (walk_.gap != model::Gap::none) {
    time_unfinished_visits();
  }
  return std::move(walk_);
}

}  // namespace tfgd::source
