#include "report/wording/group_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <string_view>

#include <set>
#include <span>
#include <tuple>
#include "base/sorted.h"
#include "base/text.h"
#include "check/ordering_sets.h"
#include "report/wording/cause_text.h"
#include "report/wording/finding_text.h"
#include "report/wording/graph_text.h"
#include "report/wording/phrases.h"
#include "report/wording/place_text.h"

namespace tfgd::report {
namespace {

using check::Check;
using check::Finding;

constexpr std::size_t kExamples = 3;

class Group {
 public:
  Group(const explain::Cause& cause, const check::Result& result) : cause_(cause), result_(result) {
    for (const std::size_t at : cause.findings) findings_.push_back(&result.findings[at]);
    // Destructions mirror the order of creation, which is the easier to read.
    std::ranges::stable_sort(findings_, {}, [&](const Finding* finding) {
      return std::tuple(-static_cast<int>(finding->severity), finding->check, destroys(*finding));
    });
  }

  [[nodiscard]] GroupText describe(Listing listing) const {
    const FindingText first = report::describe(lead(), result_);
    GroupText text{first.message, with_places(first.message, lead(), result_)};
    const bool is_summed_up = sum_up(text);

    for (const Finding* finding : findings_) text.findings += finding->count();
    text.cause = explain(cause_, result_);
    if (!text.cause.empty()) text.details.push_back("cause: " + text.cause);
    if (!lead().evidence && cause_.edge && lead().from != kNoName) {
      text.details.push_back(fmt::format("{}: {}, added by {}", name_of(cause_.side),
                                         path_text(*cause_.edge, result_.names()),
                                         cite(cause_.edge->step, result_.run(cause_.side))));
    }
    text.details.insert(text.details.end(), first.details.begin(), first.details.end());
    if (const std::string remedy = remedy_for(cause_, result_); !remedy.empty()) {
      text.details.push_back("remedy: " + remedy);
    }
    text.examples =
        examples(std::span(findings_).subspan(is_summed_up || lead().count() > 1 ? 0 : 1), listing);
    return text;
  }

 private:
  [[nodiscard]] const Finding& lead() const { return *findings_.front(); }

  [[nodiscard]] bool destroys(const Finding& finding) const {
    const auto has_note = [&](NameId name) {
      return name != kNoName && !result_.new_run->address(name).note.empty();
    };
    return has_note(finding.from) || has_note(finding.to);
  }

  /// "6 resources in module.assets", or the one name.
  [[nodiscard]] std::string set_text(const std::vector<NameId>& names) const {
    if (names.size() == 1) return std::string(result_.names()[names[0]]);
    std::string_view module = result_.new_run->address(names[0]).module;
    for (const NameId name : names) {
      while (!result_.names()[name].starts_with(module)) {
        const std::size_t call = module.rfind(".module.");
        module = module.substr(0, call == std::string_view::npos ? 0 : call + 1);
      }
    }
    consume_end(module, ".");
    return fmt::format("{}{}{}", count_of(names.size(), "resource"), module.empty() ? "" : " in ",
                       module);
  }

  /// Puts one sentence for all findings like the first in the place of its own, if there is one.
  bool sum_up(GroupText& text) const {
    std::vector<NameId> chiefs;
    std::vector<NameId> awaited;
    std::set<const NameId*> lists;  // Most sets share theirs.
    std::uint64_t pairs = 0;
    for (const Finding* finding : findings_) {
      if (finding->check != lead().check || finding->severity != lead().severity ||
          destroys(*finding)) {
        break;
      }
      chiefs.push_back(chief_of(*finding, result_));
      const std::span<const NameId> targets = check::targets_of(*finding);
      if (lists.insert(targets.data()).second)
        awaited.insert(awaited.end(), targets.begin(), targets.end());
      pairs += targets.size();
    }
    if (pairs < 2) return false;
    make_set(chiefs);
    make_set(awaited);
    const std::optional<std::string> sentence = sentence_for(chiefs, awaited, pairs);
    if (!sentence) return false;

    text.message = text.headline = *sentence;
    const auto place = [&](const std::vector<NameId>& names) {
      return names.size() == 1 ? place_of(names[0], result_) : nullptr;
    };
    if (const auto* chief = place(chiefs)) text.headline.insert(0, place_text(*chief) + "  ");
    if (const auto* other = place(awaited)) text.headline += " (" + place_text(*other) + ")";
    return true;
  }

  [[nodiscard]] std::optional<std::string> sentence_for(const std::vector<NameId>& chiefs,
                                                        const std::vector<NameId>& awaited,
                                                        std::uint64_t pairs) const {
    const Check check = lead().check;
    if (check == Check::resource_added || check == Check::resource_removed) {
      return fmt::format("{} are only in the {} run", set_text(chiefs), name_of(cause_.side));
    }
    if (check != Check::ordering_lost && check != Check::ordering_added) return std::nullopt;
    const bool is_every_pair = pairs == std::uint64_t{chiefs.size()} * awaited.size();
    return fmt::format("{} {} wait{} for {}{}", set_text(chiefs),
                       check == Check::ordering_added ? "now" : "no longer",
                       chiefs.size() == 1 ? "s" : "", is_every_pair ? "" : "some of ",
                       set_text(awaited));
  }

  [[nodiscard]] std::vector<std::string> examples(std::span<const Finding* const> rest,
                                                  Listing listing) const {
    if (rest.empty()) return {};
    std::map<Check, std::uint64_t> counts;
    std::vector<const Finding*> chosen;
    for (const Finding* finding : rest) {
      const bool is_first_of_check = !counts.contains(finding->check);
      counts[finding->check] += finding->count();
      if (is_first_of_check || listing == Listing::every_finding || chosen.size() < kExamples) {
        chosen.push_back(finding);
      }
    }
    std::vector<std::string> lines{
        count_text(counts, rest.size() < findings_.size(), chosen.size())};
    for (const Finding* finding : chosen) {
      const FindingText text = report::describe(*finding, result_);
      lines.push_back("  " + with_places(text.message, *finding, result_));
      if (listing != Listing::every_finding || finding == &lead()) continue;
      for (const std::string& detail : text.details) lines.push_back("    " + detail);
    }
    return lines;
  }

  /// "285 findings (282 ordering-added, 3 read-moved), such as:"
  [[nodiscard]] std::string count_text(const std::map<Check, std::uint64_t>& counts, bool are_more,
                                       std::size_t listed) const {
    std::uint64_t total = 0;
    std::vector<std::string> parts;
    for (const auto& [check, count] : counts) {
      total += count;
      parts.push_back(counts.size() == 1 ? std::string(name_of(check))
                                         : fmt::format("{} {}", count, name_of(check)));
    }
    const bool is_one_check = counts.size() == 1 && counts.contains(lead().check);
    return fmt::format("{}{}{}:", count_of(total, are_more ? "more finding" : "finding"),
                       is_one_check ? "" : fmt::format(" ({})", fmt::join(parts, ", ")),
                       listed < total ? ", such as" : "");
  }

  const explain::Cause& cause_;
  const check::Result& result_;
  std::vector<const Finding*> findings_;
};

bool is_downloaded(const model::Place& place) {
  return place.file.starts_with(".terraform/") || contains(place.file, "/.terraform/");
}

}  // namespace

GroupText describe(const explain::Cause& cause, const check::Result& result, Listing listing) {
  return Group(cause, result).describe(listing);
}

const model::Place* place_of(const explain::Cause& cause, const check::Result& result) {
  std::vector<NameId> names{cause.subject};
  for (const std::size_t at : cause.findings) {
    names.push_back(chief_of(result.findings[at], result));
  }
  const model::Place* downloaded = nullptr;
  for (const NameId name : names) {
    const model::Place* place = name == kNoName ? nullptr : result.new_run->place_of(name);
    if (place != nullptr && !is_downloaded(*place)) return place;
    if (downloaded == nullptr) downloaded = place;
  }
  return downloaded;
}

}  // namespace tfgd::report
