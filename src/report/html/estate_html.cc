#include "report/html/estate_html.h"

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

#include "report/html/document.h"
#include "report/html/html_limits.h"
#include "report/html/stack_data.h"
#include "report/wording/phrases.h"
#include "report/wording/place_text.h"

namespace tfgd::report {
namespace {

int mildness_of(check::Verdict verdict) {
  if (verdict == check::Verdict::fail) return 0;
  return verdict == check::Verdict::unknown ? 1 : 2;
}

/// A `Listing<Item>` of page/data.js.
Json items_data(const std::vector<Item>& items, std::size_t most_bytes) {
  Json listed = Json::array();
  std::size_t bytes = 0;
  for (const Item& item : items) {
    if (bytes >= most_bytes) break;
    Json labels = Json::array();
    for (const Sighting& sighting : item.sightings) labels.push_back(sighting.stack);
    std::vector<std::string> details = item.lines();
    if (!item.rule_file.empty()) details.push_back(item.rule_place());
    listed.push_back({{"check", name_of(item.check)},
                      {"severity", name_of(item.severity)},
                      {"occasion", item.occasion()},
                      {"place", item.place ? place_text(*item.place) : ""},
                      {"message", item.text.message},
                      {"details", std::move(details)},
                      {"labels", std::move(labels)}});
    bytes += size_in_page(listed.back());
  }
  return {{"total", items.size()}, {"items", std::move(listed)}};
}

}  // namespace

void EstateHtml::add(const comparison::StackResult& stack) {
  const bool is_judged = options_.has_verdict;
  Row& row = rows_[stack.label];
  const bool is_row_alone = is_judged && stack.verdict == check::Verdict::pass && !options_.all;

  std::map<int, std::size_t> turns;
  for (const comparison::ScenarioResult& scenario : stack.scenarios) {
    const check::Result& result = scenario.result;
    if (is_row_alone && result.is_one_of_many) continue;
    ++row.results;
    const int mildness =
        is_judged ? std::max(mildness_of(stack.verdict), mildness_of(result.verdict)) : 0;
    Rank rank{mildness, turns[mildness]++, stack.label};
    if (row.contents.empty()) row.contents = contents_text(*result.new_run);
    if (first_dropped_ && rank >= *first_dropped_) continue;

    Json data = stack_data(result, stack.verdict, options_);
    data["label"] = stack.label;
    if (scenario.scenario) data["scenario"] = name_of(*scenario.scenario);
    keep(std::move(rank), std::move(data));
  }
}

void EstateHtml::keep(Rank rank, Json data) {
  const std::size_t bytes = size_in_page(data);
  bytes_ += bytes;
  kept_.emplace(std::move(rank), Entry{std::move(data), bytes});
  // The first is kept whatever its size.
  while (bytes_ > html_limits(options_).stacks_bytes && kept_.size() > 1) {
    const auto last = kept_.extract(std::prev(kept_.end()));
    bytes_ -= last.mapped().bytes;
    first_dropped_ = last.key();
  }
}

Json EstateHtml::row_data(const StackDigest& stack, const Json& indices) const {
  const Row& row = rows_.at(stack.label);
  const bool is_judged = options_.has_verdict;
  const bool counts = stack.word != "-";
  return {
      {"label", stack.label},
      {"verdict", is_judged && counts ? Json(name_of(stack.verdict)) : Json()},
      {"headline", is_judged ? stack.headline() : row.contents},
      {"titles", Json::array({stack.old_title, stack.new_title})},
      {"stacks", {{"total", row.results}, {"items", indices.is_null() ? Json::array() : indices}}}};
}

std::string EstateHtml::write(const Digest& digest) const {
  Json stacks = Json::array();
  std::map<std::string, Json> indices;
  for (const auto& [rank, entry] : kept_) {
    indices[rank.label].push_back(stacks.size());
    stacks.push_back(entry.data);
  }
  Json rows = Json::array();
  for (const StackDigest& stack : digest.stacks)
    rows.push_back(row_data(stack, indices[stack.label]));

  const bool is_judged = options_.has_verdict;
  Json report{{"verdict", is_judged ? Json(name_of(digest.verdict)) : Json()},
              {"headline", is_judged ? digest.headline : count_of(rows.size(), "stack")},
              {"remarks", digest.remarks},
              {"depth", options_.depth}};
  report["table"] = {{"rows", std::move(rows)},
                     {"items", items_data(digest.items, html_limits(options_).findings_bytes)}};
  report["stacks"] = std::move(stacks);
  return html_document(report);
}

}  // namespace tfgd::report
