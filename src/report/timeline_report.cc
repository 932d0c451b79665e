#include "report/timeline_report.h"

#include <algorithm>
#include <map>
#include <utility>

#include "report/json/json_parts.h"
#include "report/wording/finding_text.h"
#include "report/wording/phrases.h"
#include "report/wording/result_text.h"

namespace tfgd::report {
namespace {

constexpr std::size_t kRowsOfOneTopic = 30;

using Cells = std::vector<std::string>;

/// The version, and the log's place in the list if another has that version too.
std::string heading_of(const explain::Timeline& timeline, std::size_t index) {
  const auto version_of = [](const diff::CanonicalRun* view) {
    return view->run().version.empty() ? fmt::format("({})", view->run().era) : view->run().version;
  };
  std::string version = version_of(timeline.runs[index]);
  if (std::ranges::count(timeline.runs, version, version_of) == 1) return version;
  return fmt::format("{}#{}", version, index + 1);
}

std::string text_of(const explain::TimelineRow& row) {
  if (const auto* seen = std::get_if<explain::SeenFinding>(&row.difference)) {
    return describe(*seen->finding, *seen->result).message;
  }
  if (const auto* evals = std::get_if<explain::EvalCountChange>(&row.difference)) {
    return fmt::format("{} {}", evals->grew ? "more" : "fewer", evals->action);
  }
  const auto& step = std::get<explain::PipelineChange>(row.difference);
  return fmt::format("{} {}{}{}", step.step, name_of(step.change),
                     step.new_name.empty() ? "" : " to ", step.new_name);
}

Cells cells_of(const explain::TimelineRow& row, const TextWriter& out) {
  Cells cells;
  explain::Presence last = explain::Presence::absent;
  for (const explain::Presence presence : row.presence) {
    if (presence == explain::Presence::unknown) {
      cells.emplace_back("?");
    } else if (std::exchange(last, presence) == presence) {
      cells.emplace_back(presence == explain::Presence::present ? "still" : ".");
    } else {
      cells.push_back(
          out.paint(Ink::bold, presence == explain::Presence::present ? "new" : "gone"));
    }
  }
  const auto* seen = std::get_if<explain::SeenFinding>(&row.difference);
  cells.push_back(seen != nullptr ? fmt::format("{} {}: {}", out.paint(row.severity()),
                                                name_of(seen->finding->check), text_of(row))
                                  : fmt::format("{}  in {}", text_of(row), list_of(row.phases)));
  return cells;
}

/// Unless all is wanted, leaves out changes that no gated phase has.
bool is_shown(const explain::TimelineRow& row, const TextWriter& out) {
  return out.shows_all() || row.topic() == explain::TimelineTopic::finding ||
         std::ranges::any_of(row.phases, model::is_gated);
}

std::vector<std::string> notes_on(const explain::Timeline& timeline) {
  const auto pair = timeline.out_of_order();
  if (!pair) return {};
  return {fmt::format(
      "the logs are not in the order of their releases: {} is given before {}; `sort -V` sorts "
      "names by version",
      timeline.runs[pair->first]->run().version, timeline.runs[pair->second]->run().version)};
}

}  // namespace

std::string timeline_text(const explain::Timeline& timeline, TextOptions options) {
  TextWriter out(options);
  std::vector<Cells> runs;
  Cells headings;
  for (std::size_t index = 0; index < timeline.runs.size(); ++index) {
    const diff::CanonicalRun& run = *timeline.runs[index];
    runs.push_back({run.run().title(), run.run().command, run.log().path,
                    index == 0 ? "the others are compared with this"
                               : verdict_word(timeline.verdicts[index - 1])});
    headings.push_back(out.paint(Ink::bold, heading_of(timeline, index)));
  }
  out.table(runs);
  out.gap();

  std::vector<Cells> rows;
  std::map<explain::TimelineTopic, std::size_t> shown;
  std::size_t left_out = 0;
  for (const explain::TimelineRow& row : timeline.rows) {
    if (!is_shown(row, out) || shown[row.topic()] == out.limit(kRowsOfOneTopic)) {
      ++left_out;
      continue;
    }
    if (shown[row.topic()]++ == 0) {
      if (!rows.empty()) rows.emplace_back();
      rows.push_back(headings);
      rows.back().push_back(out.paint(Ink::bold, fmt::format("{}s", name_of(row.topic()))));
    }
    rows.push_back(cells_of(row, out));
  }
  out.table(rows);
  out.gap();
  if (timeline.rows.empty()) out.line("no findings, and no changes of steps or evals");
  if (std::ranges::any_of(rows,
                          [](const Cells& cells) { return std::ranges::count(cells, "?") > 0; }))
    out.line("? is not comparable");
  for (const std::string& note : notes_on(timeline)) out.line("note: {}", note);
  if (left_out > 0) out.line("--all shows {}", count_of(left_out, "more row"));
  return std::move(out).take();
}

std::string timeline_json(const explain::Timeline& timeline) {
  Json report{{"format", kReportFormat}};
  for (std::size_t index = 0; index < timeline.runs.size(); ++index) {
    report["logs"].push_back(json_of(*timeline.runs[index]));
    if (index > 0) report["logs"].back()["verdict"] = name_of(timeline.verdicts[index - 1]);
  }
  Json& rows = report["changes"] = Json::array();
  for (const explain::TimelineRow& row : timeline.rows) {
    Json object{{"topic", name_of(row.topic())},
                {"message", text_of(row)},
                {"phases", json_of(row.phases)}};
    if (const auto* seen = std::get_if<explain::SeenFinding>(&row.difference)) {
      object["check"] = name_of(seen->finding->check);
      object["severity"] = name_of(row.severity());
    }
    for (const explain::Presence presence : row.presence)
      object["presence"].push_back(name_of(presence));
    object["appears"] = row.first_present();
    object["goes_away"] = row.first_gone() < row.presence.size() ? Json(row.first_gone()) : Json();
    rows.push_back(std::move(object));
  }
  if (const auto notes = notes_on(timeline); !notes.empty()) report["notes"] = notes;
  return json_text(report);
}

}  // namespace tfgd::report
