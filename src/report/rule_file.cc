#include "report/rule_file.h"

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include "base/error.h"
#include "check/rules/pins.h"
#include "check/rules/rule_file.h"
#include "report/wording/graph_text.h"

namespace tfgd::report {
namespace {

void require_whole_graphs(const diff::CanonicalRun& run) {
  for (const diff::CanonicalPhase& phase : run.phases()) {
    if (!model::is_gated(phase.kind()) || phase.build().is_whole()) continue;
    throw Error(fmt::format("{}: lacks part of the {} graph: {}", run.log().path,
                            name_of(phase.kind()), explain(phase.build().graph_gap)));
  }
}

void write_rule(const check::Pins::value_type& pin, const std::string& stack, YAML::Emitter& yaml) {
  const auto& [ends, phases] = pin;
  yaml << YAML::BeginMap << "edge" << YAML::BeginMap << "from" << ends.first << "to" << ends.second
       << YAML::EndMap << "phase" << YAML::Flow << YAML::BeginSeq;
  for (const model::PhaseKind phase : phases) yaml << std::string(name_of(phase));
  yaml << YAML::EndSeq;
  if (!stack.empty()) yaml << "stack" << stack;
  yaml << YAML::EndMap;
}

}  // namespace

RuleFileWriter::RuleFileWriter() = default;
RuleFileWriter::~RuleFileWriter() = default;

void RuleFileWriter::add(const diff::CanonicalRun& run, const std::string& stack) {
  require_whole_graphs(run);
  if (!yaml_) {
    yaml_ = std::make_unique<YAML::Emitter>();
    *yaml_ << YAML::Comment(fmt::format(
        "The nearest orderings under {}: each `from` waits for its `to`.", run.run().title()));
    *yaml_ << YAML::BeginMap << "rules" << YAML::BeginSeq;
  }
  const check::Pins pins = check::pins_of(run);
  rules_ += pins.size();
  for (const auto& pin : pins) {
    write_rule(pin, stack, *yaml_);
    if (yaml_->size() < check::kLargestRuleFile) continue;
    throw Error(fmt::format(
        "{}: its {} nearest orderings would pass the limit of {} MiB for a rule file; diff against "
        "a snapshot instead, or write rules with globs",
        run.log().path, pins.size(), check::kLargestRuleFile / kMiB));
  }
}

std::string RuleFileWriter::finish(const std::string& path) && {
  if (rules_ == 0) {
    throw Error(
        fmt::format("{}: has no ordering to pin: no existing resource waits for another in a plan, "
                    "apply or destroy graph",
                    path));
  }
  *yaml_ << YAML::EndSeq << YAML::EndMap;
  return std::string(yaml_->c_str()) + '\n';
}

}  // namespace tfgd::report
