#include "report/estate_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "comparison/operand.h"
#include "report/html/estate_html.h"
#include "report/json/estate_json.h"
#include "report/text/text_report.h"

namespace tfgd::report {
namespace {

bool is_picture(Format format) {
  return format == Format::dot || format == Format::mermaid;
}

/// For what only one pair of runs has.
[[noreturn]] void ask_for_one(const comparison::Estate& estate, const ReportOptions& options) {
  const std::string what = is_picture(options.format)
                               ? fmt::format("--format {}", name_of(options.format))
                               : std::string("--step");
  if (estate.stacks.size() == 1) {
    throw Error(what + " needs one pair of runs; choose a --scenario that both sides can plan");
  }
  std::vector<std::string> labels;
  labels.reserve(estate.stacks.size());
  for (const comparison::StackResult& stack : estate.stacks) labels.push_back(stack.label);
  throw Error(fmt::format("{} shows one stack, and there are {}; choose one with --stack", what,
                          comparison::list_stacks(std::move(labels))));
}

}  // namespace

EstateReport::EstateReport(std::vector<Format> formats, ReportOptions options)
    : formats_(std::move(formats)),
      options_(std::move(options)),
      json_(std::make_unique<EstateJson>()),
      html_(std::make_unique<EstateHtml>(options_.picture)) {}
EstateReport::~EstateReport() = default;

bool EstateReport::writes(Format format) const {
  return std::ranges::count(formats_, format) > 0;
}

comparison::StackObserver EstateReport::observer() {
  return [this](comparison::StackResult& stack) {
    take(stack);
    stack.scenarios.clear();
  };
}

void EstateReport::take(comparison::StackResult& stack) {
  if (writes(Format::html)) html_->add(stack);
  for (comparison::ScenarioResult& scenario : stack.scenarios) {
    explain::Narrowing narrowing = options_.picture.narrowing;
    narrowing.step.reset();
    explain::narrow(scenario.result, narrowing);
    for (const Format format : formats_) {
      list_pairs_if_asked(scenario.result, format, options_.text);
    }
  }
  const bool is_only_text = std::ranges::all_of(
      formats_, [](Format format) { return format == Format::text || format == Format::json; });
  digests_[stack.id] =
      digest_of(stack, is_only_text || options_.text.all ? extent_of(options_.text) : Extent{});
  if (writes(Format::json)) json_->add(stack);
}

std::string EstateReport::write(comparison::Estate& estate, const ReportOptions& options) {
  if (check::Result* sole = estate.sole_result()) {
    comparison::StackResult& stack = estate.stacks[0];
    // A program is told which stack and scenario it is, where there is anything to tell.
    const bool is_named = !stack.label.empty() || stack.scenarios[0].scenario;
    if (options.format != Format::json || !is_named || options.picture.narrowing.step) {
      return write_report(formats_.size() == 1 ? std::move(*sole) : check::Result(*sole), options);
    }
    check::Result whole = *sole;  // Another format may need what narrowing takes away.
    take(stack);
    *sole = std::move(whole);
  }
  if (is_picture(options.format) || options.picture.narrowing.step) ask_for_one(estate, options);

  std::vector<StackDigest> stacks;
  for (comparison::StackResult& stack : estate.stacks) {
    if (!digests_.contains(stack.id)) take(stack);
    stacks.push_back(digests_[stack.id]);
  }
  if (options.format == Format::json) return json_->write(estate, stacks);
  const Digest digest = digest_of(estate, std::move(stacks), options.text.all);
  return options.format == Format::html ? html_->write(digest) : write_digest(digest, options);
}

}  // namespace tfgd::report
