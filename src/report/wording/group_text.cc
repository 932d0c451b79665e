#include "report/wording/group_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>

#include "base/lists.h"
#include "base/sorted.h"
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

/// A finding, and the result whose names it has.
struct Member {
  const Finding* finding = nullptr;
  const explain::Explained* result = nullptr;

  const Finding* operator->() const { return finding; }

  [[nodiscard]] bool destroys() const {
    const auto has_note = [&](NameId name) {
      return name != kNoName && !result->new_run->address(name).note.empty();
    };
    return has_note(finding->from) || has_note(finding->to);
  }
};

class Group {
 public:
  Group(const explain::Cause& cause, const explain::Explained& result, std::vector<Member> members)
      : cause_(cause), result_(result), findings_(std::move(members)) {
    // Destructions mirror the order of creation, which is the easier to read.
    std::ranges::stable_sort(findings_, {}, [&](Member one) {
      return std::tuple(-static_cast<int>(one->severity), one->check, one.result != &result,
                        one.destroys());
    });
  }

  [[nodiscard]] GroupText describe(Listing listing) const {
    const FindingText first = report::describe(lead(), result_);
    GroupText text{first.message, with_places(first.message, lead(), result_)};
    const bool is_summed_up = sum_up(text);

    for (const Member finding : findings_) text.findings += finding->count();
    text.cause = explain(cause_, result_);
    if (!text.cause.empty()) text.details.push_back("cause: " + text.cause);
    if (!lead().evidence && cause_.edge && lead().from != kNoName) {
      text.details.push_back(fmt::format("{}: {}, added by {}", name_of(cause_.side),
                                         path_text(*cause_.edge, result_.names()),
                                         cite(cause_.edge->step, result_.run(cause_.side))));
    }
    append(text.details, first.details);
    if (const std::string remedy = remedy_for(cause_, result_); !remedy.empty()) {
      text.details.push_back("remedy: " + remedy);
    }
    text.examples =
        examples(std::span(findings_).subspan(is_summed_up || lead().count() > 1 ? 0 : 1), listing);
    return text;
  }

 private:
  [[nodiscard]] const Finding& lead() const { return *findings_.front().finding; }

  /// "6 resources in module.assets", or the one name.
  [[nodiscard]] std::string set_text(const std::vector<NameId>& names) const {
    if (names.size() == 1) return std::string(result_.names()[names[0]]);
    std::string_view module = result_.new_run->address(names[0]).module;
    for (const NameId name : names) {
      module = model::common_module(module, result_.new_run->address(name).module);
    }
    return fmt::format("{}{}{}", count_of(names.size(), "resource"), module.empty() ? "" : " in ",
                       model::call_of(module));
  }

  /// Puts one sentence for all findings like the first in the place of its own, if there is one.
  bool sum_up(GroupText& text) const {
    std::vector<NameId> chiefs;
    std::vector<NameId> awaited;
    std::set<const NameId*> lists;  // Most sets share theirs.
    std::uint64_t pairs = 0;
    for (const Member one : findings_) {
      if (one->check != lead().check || one->severity != lead().severity ||
          one.result != &result_ || one.destroys()) {
        break;
      }
      chiefs.push_back(chief_of(*one.finding, result_));
      const std::span<const NameId> targets = check::targets_of(*one.finding);
      if (lists.insert(targets.data()).second) append(awaited, targets);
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

  [[nodiscard]] std::vector<std::string> examples(std::span<const Member> rest,
                                                  Listing listing) const {
    if (rest.empty()) return {};
    std::map<Check, std::uint64_t> counts;
    std::vector<Member> chosen;
    for (const Member finding : rest) {
      const bool is_first_of_check = !counts.contains(finding->check);
      counts[finding->check] += finding->count();
      if (is_first_of_check || listing == Listing::every_finding || chosen.size() < kExamples) {
        chosen.push_back(finding);
      }
    }
    std::vector<std::string> lines{
        count_text(counts, rest.size() < findings_.size(), chosen.size())};
    for (const auto [finding, result] : chosen) {
      const FindingText text = report::describe(*finding, *result);
      lines.push_back("  " + with_places(text.message, *finding, *result));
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
  const explain::Explained& result_;
  std::vector<Member> findings_;
};

/// What a cause is about, the nearest first.
std::vector<NameId> subjects_of(const explain::Cause& cause, const check::Result& result) {
  std::vector<NameId> names{cause.subject};
  for (const std::size_t at : cause.findings) {
    names.push_back(chief_of(result.findings[at], result));
  }
  std::erase(names, kNoName);
  return names;
}

}  // namespace

GroupText describe(const comparison::MergedCause& cause, const comparison::Merged& merged,
                   Listing listing) {
  const auto member = [&](std::size_t at) {
    return Member{merged.findings[at].finding, merged.findings[at].result};
  };
  return Group(*cause.cause, *cause.result, mapped(cause.findings, member)).describe(listing);
}

GroupText describe(const explain::Cause& cause, const explain::Explained& result) {
  const auto member = [&](std::size_t at) { return Member{&result.findings[at], &result}; };
  return Group(cause, result, mapped(cause.findings, member)).describe(Listing::examples);
}

const model::Place* place_of(const explain::Cause& cause, const check::Result& result) {
  const model::Place* downloaded = nullptr;
  for (const NameId name : subjects_of(cause, result)) {
    const model::Place* place = result.new_run->place_of(name);
    if (place != nullptr && place->download().empty()) return place;
    if (downloaded == nullptr) downloaded = place;
  }
  return downloaded;
}

const model::Place* anchor_of(const explain::Cause& cause, const check::Result& result) {
  const model::Place* own = place_of(cause, result);
  if (own != nullptr && own->download().empty()) return own;
  for (const NameId name : subjects_of(cause, result)) {
    if (const model::Place* call = result.new_run->place_of_call(name)) return call;
  }
  return nullptr;
}

}  // namespace tfgd::report
