#include "report/why_report.h"

#include "report/json_parts.h"

namespace tfgd {
namespace {

void print_path(Page& page, const std::vector<EdgeHistory>& path, const Log& log) {
  for (const EdgeHistory& edge : path) {
    page.line("  {} -> {}", edge.from, edge.to);
    for (const EdgeEvent& event : edge.events) {
      page.line("    {} by {}  {}",
                event.added ? page.paint(Ink::green, "added") : page.paint(Ink::red, "removed"),
                event.step, log.place(event.line));
    }
  }
}

Json json_of_path(const std::vector<EdgeHistory>& path) {
  Json edges = Json::array();
  for (const EdgeHistory& edge : path) {
    Json events = Json::array();
    for (const EdgeEvent& event : edge.events) {
      events.push_back({{"change", event.added ? "added" : "removed"},
                        {"step", event.step},
                        {"line", line_or_null(event.line)}});
    }
    edges.push_back({{"from", edge.from}, {"to", edge.to}, {"history", std::move(events)}});
  }
  return edges;
}

}  // namespace

std::string why_text(const Why& why, TextOptions options) {
  const Build& build = why.phase->build();
  const Log& log = why.phase->run().log();
  const std::string_view phase = name_of(why.phase->kind());
  Page page(options);
  if (!why.path.empty()) {
    page.line("{} waits for {} in {}", why.from, why.to, phase);
    print_path(page, why.path, log);
  } else if (build.is_whole()) {
    page.line("no path: {} does not wait for {} in {}", why.from, why.to, phase);
  } else {
    page.line("no path from {} to {} in the part of the {} graph that the log has", why.from,
              why.to, phase);
  }

  if (why.path.empty()) {
    page.gap();
    if (!why.earlier_path.empty()) page.line("it did at an earlier step:");
    if (why.earlier_path.empty() && build.steps_gap == Gap::none)
      page.line("there was none at any earlier step");
    print_path(page, why.earlier_path, log);
    if (!why.earlier_path.empty()) page.gap();
    page.line("{}", why.reverse_path.empty() ? "there is none the other way"
                                             : "a path runs the other way:");
    print_path(page, why.reverse_path, log);
  }
  page.gap();
  if (build.steps_gap != Gap::none)
    page.line("note: steps are missing: {}", explain(build.steps_gap));
  return std::move(page).take();
}

std::string why_json(const Why& why) {
  const Build& build = why.phase->build();
  Json report{{"format", kReportFormat},
              {"log", json_of(why.phase->run())},
              {"phase", name_of(why.phase->kind())},
              {"from", why.from},
              {"to", why.to}};
  report["waits"] = why.path.empty() && !build.is_whole() ? Json() : Json(!why.path.empty());
  report["steps_known"] = build.steps_gap == Gap::none;
  report["path"] = json_of_path(why.path);
  report["earlier_path"] = json_of_path(why.earlier_path);
  report["reverse_path"] = json_of_path(why.reverse_path);
  return json_text(report);
}

}  // namespace tfgd
