#include "report/listing_report.h"

#include <string_view>
#include <utility>
#include <vector>

#include "base/lists.h"
#include "base/text.h"
#include "report/json/json_parts.h"
#include "report/wording/phrases.h"

namespace tfgd::report {
namespace {

constexpr std::size_t kFilesListed = 3;

std::string_view why_it_is_one(repository::Ground ground) {
  constexpr auto kGrounds = word_list(
      "it was named", "the settings name it", "it is a Terragrunt unit", "it has a backend",
      "it has a provider block", "it has a state file", "nothing calls it");
  return kGrounds.at(static_cast<std::size_t>(ground));
}

Words printable_names(const Words& names) {
  return mapped(names, printable);
}

std::string listing_text(const gate::Listing& listing, TextOptions options) {
  TextWriter out(options);
  std::vector<Words> rows;
  for (const gate::ListedStack& stack : listing.stacks) {
    Words& row =
        rows.emplace_back(Words{printable(stack.label), std::string(why_it_is_one(stack.ground))});
    if (!stack.is_affected) continue;
    const std::string why = stack.change == gate::ListedStack::Change::none
                                ? list_of(printable_names(stack.files), out.limit(kFilesListed))
                                : std::string(name_of(stack.change));
    row.push_back(*stack.is_affected ? joined({"affected", why}, ": ") : "unaffected");
  }
  out.table(rows);
  if (!listing.unread.empty()) {
    out.gap();
    out.line("changed, and read by no stack: {}",
             list_of(printable_names(listing.unread), out.limit(kFilesListed)));
  }
  return std::move(out).take();
}

std::string listing_json(const gate::Listing& listing) {
  Json stacks = Json::array();
  for (const gate::ListedStack& stack : listing.stacks) {
    Json& row = stacks.emplace_back(Json{{"stack", printable(stack.label)},
                                         {"dir", printable(stack.directory)},
                                         {"why", name_of(stack.ground)}});
    if (!stack.is_affected) continue;
    row["affected"] = *stack.is_affected;
    row["files"] = printable_names(stack.files);
    if (stack.change != gate::ListedStack::Change::none) row["change"] = name_of(stack.change);
  }
  return json_text(
      Json{{"stacks", std::move(stacks)}, {"unread", printable_names(listing.unread)}});
}

}  // namespace

std::string listing_report(const gate::Listing& listing, const ReportOptions& options) {
  return options.format == Format::json ? listing_json(listing)
                                        : listing_text(listing, options.text);
}

}  // namespace tfgd::report
