#include "report/why_report.h"

#include "report/json/json_parts.h"
#include "report/profile_report.h"
#include "report/wording/graph_text.h"
#include "report/wording/place_text.h"
#include "report/wording/reason_text.h"

namespace tfgd::report {
namespace {

void print_path(TextWriter& out, const std::vector<explain::EdgeHistory>& path,
                const model::Log& log) {
  for (const explain::EdgeHistory& edge : path) {
    out.line("  {} -> {}", edge.from, edge.to);
    for (const explain::EdgeEvent& event : edge.events) {
      out.line("    {} by {}  {}",
               event.added ? out.paint(Ink::green, "added") : out.paint(Ink::red, "removed"),
               event.step, log.place(event.line));
    }
  }
}

void print_reasons(TextWriter& out, const explain::Why& why) {
  const diff::CanonicalRun& run = why.phase->run();
  out.gap();
  for (const std::string& line : lines_for(why.reasons, run)) out.line("{}", line);
  if (const std::string remedy = remedy_for(why.reasons, run); !remedy.empty()) {
    out.line("remedy: {}", remedy);
  }
  for (const NameId resource : why.ends) {
    if (const model::Place* place = run.place_of(resource)) {
      out.line("{} is at {}", run.shared()[resource], place_text(*place));
    }
  }
}

Json json_of_path(const std::vector<explain::EdgeHistory>& path) {
  Json edges = Json::array();
  for (const explain::EdgeHistory& edge : path) {
    Json events = Json::array();
    for (const explain::EdgeEvent& event : edge.events) {
      events.push_back({{"change", event.added ? "added" : "removed"},
                        {"step", event.step},
                        {"line", line_or_null(event.line)}});
    }
    edges.push_back({{"from", edge.from}, {"to", edge.to}, {"history", std::move(events)}});
  }
  return edges;
}

}  // namespace

std::string why_text(const explain::Why& why, TextOptions options) {
  const model::Build& build = why.phase->build();
  const model::Log& log = why.phase->run().log();
  const std::string_view phase = name_of(why.phase->kind());
  TextWriter out(options);
  if (!why.path.empty()) {
    out.line("{} waits for {} in {}", why.from, why.to, phase);
    print_path(out, why.path, log);
  } else if (build.is_whole()) {
    out.line("no path: {} does not wait for {} in {}", why.from, why.to, phase);
  } else {
    out.line("no path from {} to {} in the part of the {} graph that the log has", why.from, why.to,
             phase);
  }

  if (why.path.empty()) {
    out.gap();
    if (!why.earlier_path.empty()) out.line("it did at an earlier step:");
    if (why.earlier_path.empty() && build.steps_gap == model::Gap::none)
      out.line("there was none at any earlier step");
    print_path(out, why.earlier_path, log);
    if (!why.earlier_path.empty()) out.gap();
    out.line("{}", why.reverse_path.empty() ? "there is none the other way"
                                            : "a path runs the other way:");
    print_path(out, why.reverse_path, log);
  }
  print_reasons(out, why);
  out.gap();
  if (build.steps_gap != model::Gap::none)
    out.line("note: steps are missing: {}", explain(build.steps_gap));
  return std::move(out).take();
}

std::string why_json(const explain::Why& why) {
  const model::Build& build = why.phase->build();
  Json report{{"format", kReportFormat},
              {"log", json_of(why.phase->run())},
              {"phase", name_of(why.phase->kind())},
              {"from", why.from},
              {"to", why.to}};
  report["waits"] = why.path.empty() && !build.is_whole() ? Json() : Json(!why.path.empty());
  report["steps_known"] = build.steps_gap == model::Gap::none;
  report["path"] = json_of_path(why.path);
  report["earlier_path"] = json_of_path(why.earlier_path);
  report["reverse_path"] = json_of_path(why.reverse_path);
  report["reasons"] = json_of(why.reasons, why.phase->run());
  return json_text(report);
}

}  // namespace tfgd::report
