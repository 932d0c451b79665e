
#include "report/html/html_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "base/sorted.h"
#include "report/digest.h"
#include "report/html/document.h"
#include "report/html/html_limits.h"
#include "report/html/page_data.h"
#include "report/wording/estate_text.h"
#include "report/wording/phrases.h"
#include "report/wording/place_text.h"
#include "report/wording/result_text.h"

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
                      {"likeness", item.likeness.key},
                      {"labels", std::move(labels)}});
    bytes += size_in_page(listed.back());
  }
  return {{"total", items.size()}, {"items", std::move(listed)}};
}

/// What a reader must see at once, since the verdict rests on less than it seems to.
std::vector<std::string> caveats_of(const comparison::StackResult& stack) {
  std::vector<std::string> warnings;
  for (const comparison::ScenarioResult& scenario : stack.scenarios) {
    for (const check::Note& note : scenario.result.notes) {
      if (std::holds_alternative<check::note::Damaged>(note))
        warnings.push_back(describe(note, scenario.result));
    }
  }
  make_set(warnings);
  for (const comparison::Obstacle& obstacle : stack.obstacles)
    warnings.push_back(describe(obstacle));
  return warnings;
}

class HtmlReport final : public Writer {
 public:
  explicit HtmlReport(PictureOptions options)
      : options_(std::move(options)), digester_({}, options_.all) {}

  [[nodiscard]] View view() const override { return View::whole; }

  /// The page does not depend on the order of the calls, and what it has no room for is not kept.
  void add(const comparison::StackResult& stack, bool is_only) override {
    digester_.add(stack, is_only);
    const bool is_judged = options_.has_verdict;
    Row& row = rows_[stack.label];
    row.warnings = caveats_of(stack);
    if (is_judged && stack.verdict == check::Verdict::pass && !options_.all && !is_only) return;
    std::map<int, std::size_t> turns;
    for (const comparison::ScenarioResult& scenario : stack.scenarios) {
      const explain::Explained& result = scenario.result;
      if (is_only) check_narrowing(result);
      ++row.results;
      const int mildness =
          is_judged ? std::max(mildness_of(stack.verdict), mildness_of(result.verdict)) : 0;
      Rank rank{mildness, turns[mildness]++, stack.label};
      if (row.contents.empty()) row.contents = contents_text(*result.new_run);
      if (first_dropped_ && rank >= *first_dropped_) continue;
      Json data = stack_data(result, options_);
      data["label"] = stack.label;
      for (const comparison::Obstacle& obstacle : stack.obstacles)
        data["warnings"].push_back(describe(obstacle));
      if (scenario.scenario) data["scenario"] = name_of(*scenario.scenario);
      keep(std::move(rank), std::move(data));
    }
  }

  std::string finish(const comparison::Estate& estate) override {
    const Digest digest = digester_.finish(estate);
    Json stacks = Json::array();
    std::map<std::string, Json> indices;
    for (auto& [rank, entry] : kept_) {
      indices[rank.label].push_back(stacks.size());
      stacks.push_back(std::move(entry.data));
    }
    Json rows = Json::array();
    for (const StackDigest& stack : digest.stacks)
      rows.push_back(row_data(stack, indices[stack.label]));

    const bool is_judged = options_.has_verdict;
    const bool needs_table =
        rows.size() > 1 || rows_.begin()->second.results != 1 || estate.overall;
    remarks_.insert(remarks_.begin(), digest.remarks.begin(), digest.remarks.end());
    Json report{{"verdict", is_judged ? Json(name_of(digest.verdict)) : Json()},
                {"headline", is_judged ? digest.headline : count_of(rows.size(), "stack")},
                {"remarks", remarks_},
                {"depth", options_.depth},
                {"table", nullptr}};
    if (needs_table) {
      report["table"] = {{"rows", std::move(rows)},
                         {"items", items_data(digest.items, html_limits(options_).findings_bytes)}};
    } else {
      // The one result stands for the whole.
      stacks[0]["remarks"] = Json::array();
      if (is_judged)
        stacks[0].update({{"verdict", report["verdict"]}, {"headline", digest.headline}});
    }
    report["stacks"] = std::move(stacks);
    return html_document(report);
  }

 private:
  /// The lower, the sooner a result is given room: every failure before any pass, and each stack's
  /// first before any stack's second.
  struct Rank {
    int mildness = 0;
    std::size_t turn = 0;
    std::string label;

    friend auto operator<=>(const Rank&, const Rank&) = default;
  };
  struct Entry {
    Json data;
    std::size_t bytes = 0;
  };
  struct Row {
    std::size_t results = 0;  ///< Those that were to be kept, room permitting.
    std::string contents;     ///< What a shown log holds.
    std::vector<std::string> warnings;
  };

  /// Throws if no run has the step that was asked for, and notes if none has the phase.
  void check_narrowing(const check::Result& result) {
    const explain::Narrowing& narrowing = options_.narrowing;
    if (narrowing.step) explain::require_step(result, *narrowing.step);
    const auto has_phase = [&](const diff::CanonicalRun* run) {
      return run != nullptr && run->find(*narrowing.phase) != nullptr;
    };
    if (narrowing.phase && !has_phase(result.old_run) && !has_phase(result.new_run)) {
      remarks_ = {fmt::format("note: no run has {}", name_of(*narrowing.phase))};
    }
  }

  void keep(Rank rank, Json data) {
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

  [[nodiscard]] Json row_data(const StackDigest& stack, const Json& indices) const {
    const Row& row = rows_.at(stack.label);
    const bool is_judged = options_.has_verdict;
    const bool counts = stack.word != "-";
    return {{"label", stack.label},
            {"verdict", is_judged && counts ? Json(name_of(stack.verdict)) : Json()},
            {"headline", is_judged ? stack.headline() : row.contents},
            {"warnings", row.warnings},
            {"titles", Json::array({stack.old_side.title, stack.new_side.title})},
            {"stacks",
             {{"total", row.results}, {"items", indices.is_null() ? Json::array() : indices}}}};
  }

  PictureOptions options_;
  Digester digester_;
  std::map<std::string, Row> rows_;  ///< By label.
  std::multimap<Rank, Entry> kept_;
  std::size_t bytes_ = 0;
  std::optional<Rank> first_dropped_;
  std::vector<std::string> remarks_;
};

}  // namespace

std::unique_ptr<Writer> html_writer(const PictureOptions& options) {
  return std::make_unique<HtmlReport>(options);
}

}  // namespace tfgd::report
