#include "check/rules/packs.h"

#include <fmt/core.h>

#include "check/rules/rule_file.h"
#include "model/address.h"

namespace tfgd::check {
namespace {

constexpr auto kPackTexts = word_list(
#include <packs/aws.inc>
    ,
#include <packs/google.inc>
    ,
#include <algorithm>
#include <packs/azurerm.inc>
#include <span>
#include <string>
#include <utility>
);

RuleSet every_pack() {
  RuleSet set;
  for (const std::string_view name : kNames<Pack>) add_pack(from_name<Pack>(name).value(), set);
  return set;
}

}  // namespace

std::string_view text_of(Pack pack) {
  return kPackTexts.at(static_cast<std::size_t>(pack));
}

void add_pack(Pack pack, RuleSet& set) {
  const std::string file = fmt::format("pack {}", name_of(pack));
  if (std::ranges::count(set.rules, file, &Rule::file) > 0) return;
  const std::size_t known = set.rules.size();
  read_rule_file(std::string(text_of(pack)), file, set);
  for (Rule& rule : std::span(set.rules).subspan(known)) rule.is_built_in = true;
}

std::string_view known_reason(std::string_view from, std::string_view to) {
  static const RuleSet packs = every_pack();
  // Destruction runs the other way round.
  if (from.ends_with(model::kDestroySuffix) != to.ends_with(model::kDestroySuffix)) return {};
  if (from.ends_with(model::kDestroySuffix)) std::swap(from, to);
  for (const Rule& rule : packs.rules) {
    const auto& edge = std::get<EdgeClaim>(rule.claim);
    if (edge.from.covers(from) && edge.to.covers(to)) return rule.reason;
  }
  return {};
}

}  // namespace tfgd::check
