#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <string>

#include "report/html/html_limits.h"
#include "report/html/page_data.h"
#include "report/wording/estate_text.h"
#include "report/wording/phrases.h"
#include "report/wording/result_text.h"

namespace tfgd::report {
namespace {

Json run_data(const diff::CanonicalRun* run) {
  if (run == nullptr || run->phases().empty()) return nullptr;
  return {{"title", run->run().title()},
          {"command", run->run().command + (run->run().is_mock ? " with mock providers" : "")},
          {"path", run->log().path}};
}

}  // namespace

std::string contents_text(const diff::CanonicalRun& run) {
  const auto exists = [&](NameId resource) { return diff::exists(run.existence(resource)); };
  return fmt::format("{} in {}",
                     count_of(std::ranges::count_if(run.resources(), exists), "resource"),
                     count_of(run.phases().size(), "graph"));
}

Json stack_data(const explain::Explained& result, const PictureOptions& options) {
  Json stack = findings_data(result, html_limits(options).findings_bytes);
  stack.update({{"label", ""},
                {"scenario", ""},
                {"verdict", options.has_verdict ? Json(name_of(result.verdict)) : Json()},
                {"headline", options.has_verdict ? headline_of(comparison::tally_of(result))
                                                 : contents_text(*result.new_run)},
                {"runs", Json::array({run_data(result.old_run), run_data(result.new_run)})},
                {"remarks", remarks_on(result)}});
  stack["graphs"] = graphs_data(result, options);
  return stack;
}

}  // namespace tfgd::report
