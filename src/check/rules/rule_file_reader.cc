#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "base/error.h"
#include "base/sorted.h"
#include "base/text.h"
#include "check/rules/rule_file.h"
#include "check/rules/yaml_document.h"

namespace tfgd::check {
namespace {

constexpr auto kKinds =
    word_list("edge", "no_edge", "node", "no_node", "order", "evals", "acyclic");

model::Glob read_glob(const YamlValue& value) {
  std::string pattern = value.text();
  try {
    return model::Glob(std::move(pattern));
  } catch (const Error& error) {
    value.refuse(error.what());
  }
}

model::Glob read_globs(const YamlValue& value) {
  std::vector<model::Glob> globs;
  for (const YamlValue& item : value.one_or_more()) globs.push_back(read_glob(item));
  try {
    return model::Glob(std::move(globs));
  } catch (const Error& error) {
    value.refuse(error.what());
  }
}

std::optional<model::Glob> read_optional_glob(const YamlValue* value) {
  if (value == nullptr) return std::nullopt;
  return read_glob(*value);
}

std::vector<std::string> read_texts(const YamlValue* value) {
  if (value == nullptr) return {};
  std::vector<std::string> texts;
  for (const YamlValue& item : value->one_or_more()) texts.push_back(printable(item.text()));
  return texts;
}

bool is_set(const YamlValue* flag) {
  return flag != nullptr && flag->flag();
}

/// References join whole resources, as they are declared.
void read_sharing(const YamlMap& edge, EdgeClaim& claim) {
  const YamlValue* steps = edge.find("sharing");
  if (steps == nullptr) return;
  if (claim.direct || claim.demand == EdgeClaim::Demand::none)
    steps->refuse("sharing goes with edge, and not with direct");
  const auto require_resources = [](const model::Glob& glob, const YamlValue& value) {
    if (glob.has_keys() || !glob.note().empty() || !glob.names_actions() ||
        !glob.capture_names().empty())
      value.refuse("with sharing, name whole resources: no keys, captures or (destroy)");
  };
  require_resources(claim.from, edge.at("from"));
  require_resources(claim.to, edge.at("to"));
  claim.sharing.emplace();
  for (const YamlValue& step :
       steps->json() == "[]" ? std::vector<YamlValue>() : steps->one_or_more())
    require_resources(claim.sharing->emplace_back(read_globs(step)), step);
}

EdgeClaim read_edge(const YamlValue& value, bool forbidden) {
  using enum EdgeClaim::Demand;
  const YamlMap edge = value.map({"from", "to", "direct", "any", "sharing"});
  const bool one_will_do = is_set(edge.find("any"));
  if (forbidden && one_will_do)
    edge.at("any").refuse("no_edge forbids every pair, so it cannot have any: true");
  const EdgeClaim::Demand demand = one_will_do ? any : all;
  EdgeClaim claim{read_globs(edge.at("from")), read_globs(edge.at("to")), forbidden ? none : demand,
                  is_set(edge.find("direct"))};
  read_sharing(edge, claim);
  return claim;
}

OrderClaim read_order(const YamlValue& value) {
  OrderClaim claim;
  for (const YamlValue& name : value.list()) claim.names.push_back(read_glob(name));
  if (claim.names.size() < 2) value.refuse("an order needs at least two names");
  return claim;
}

EvalClaim read_evals(const YamlValue& value) {
  const YamlMap evals = value.map({"node", "contains", "lacks"});
  EvalClaim claim{read_glob(evals.at("node")), read_texts(evals.find("contains")),
                  read_texts(evals.find("lacks"))};
  if (claim.contains.empty() && claim.lacks.empty()) value.refuse("evals needs contains or lacks");
  return claim;
}

Claim read_claim(std::string_view kind, const YamlValue& value) {
  if (kind == "edge" || kind == "no_edge") return read_edge(value, kind == "no_edge");
  if (kind == "node" || kind == "no_node") return NodeClaim{read_glob(value), kind == "no_node"};
  if (kind == "order") return read_order(value);
  if (kind == "evals") return read_evals(value);
  if (!value.flag()) value.refuse("acyclic can only be true");
  return AcyclicClaim{};
}

/// `>= 0.12, < 1.0`. A bound stands for its whole series, so `<= 0.12` takes in 0.12.31.
VersionRange read_versions(const YamlValue& value) {
  VersionRange range;
  const std::string text = value.text();
  for (std::string_view bound : split(text, ',')) {
    bound = trim_end(trim_start(bound));
    const std::string_view relation = bound.substr(0, bound.find_first_not_of("<>="));
    const std::string_view number = trim_start(bound.substr(relation.size()));
    const std::optional<model::Version> first = model::parse_version(number);
    const auto dots = std::ranges::count(number, '.');
    constexpr std::size_t kLongestNumber = 8;  // So that the next version is no overflow.
    if (!first || dots > 2 || number.size() > kLongestNumber + dots ||
        number.find_first_not_of("0123456789.") != std::string_view::npos ||
        !is_among(relation, word_list("", "=", "<", "<=", ">", ">="))) {
      value.refuse("expected versions such as \">= 0.12, < 1.0\" here");
    }
    model::Version next = *first;
    ++(dots == 0 ? next.major : dots == 1 ? next.minor : next.patch);
    if (!relation.starts_with('<'))
      range.first = std::max(range.first, relation == ">" ? next : *first);
    if (!relation.starts_with('>')) {
      const model::Version end = relation == "<" ? *first : next;
      range.end = std::min(range.end.value_or(end), end);
    }
  }
  if (!range.has(range.first)) value.refuse("no version is in this range");
  return range;
}

std::string default_name(std::string_view kind, const Claim& claim) {
  std::vector<std::string_view> names;
  if (const auto* edge = std::get_if<EdgeClaim>(&claim)) {
    return fmt::format("{} {} -> {}{}", kind, edge->from.text(),
                       edge->demand == EdgeClaim::Demand::any ? "any " : "", edge->to.text());
  }
  if (const auto* order = std::get_if<OrderClaim>(&claim)) {
    for (const model::Glob& name : order->names) names.push_back(name.text());
  } else if (const auto* node = std::get_if<NodeClaim>(&claim)) {
    names.push_back(node->name.text());
  } else if (const auto* evals = std::get_if<EvalClaim>(&claim)) {
    names.push_back(evals->node.text());
  }
  return fmt::format("{}{}{}", kind, names.empty() ? "" : " ", fmt::join(names, ", "));
}

void read_setting(std::string_view key, const YamlValue& value, Rule& rule) {
  if (key == "name") rule.name = value.text();
  if (key == "stack") rule.stack = value.text();
  if (key == "reason") rule.reason = printable(trimmed(replace_all(value.text(), "\n", " ")));
  if (key == "step") rule.step = printable(value.text());
  if (key == "versions") rule.versions = read_versions(value);
  if (key == "product") rule.product = value.choice<model::Product>();
  if (key == "severity") rule.severity = value.choice<Severity>();
  if (key == "existing" && !value.flag()) rule.population = Population::declared;
  if (key == "optional") rule.is_optional = value.flag();
}

Rule read_rule(const YamlValue& value, const std::string& file) {
  std::vector<std::string_view> keys{"name",     "phase",    "step",     "versions", "product",
                                     "severity", "optional", "existing", "stack",    "reason"};
  keys.insert(keys.end(), kKinds.begin(), kKinds.end());
  const YamlMap map = value.map(keys);

  Rule rule{.file = file, .line = value.line()};
  std::string_view kind;
  for (const auto& [key, member] : map.members()) {
    if (is_among(key, kKinds)) {
      if (!kind.empty())
        member.refuse(fmt::format("a rule has one kind, and this has {} and {}", kind, key));
      kind = key;
      rule.claim = read_claim(key, member);
    }
    read_setting(key, member, rule);
  }
  if (kind.empty()) value.refuse(fmt::format("a rule needs one of: {}", fmt::join(kKinds, ", ")));
  if (kind == "evals" && rule.step)
    map.at("step").refuse("evals belong to the walk, not to a step");
  if (const auto* edge = std::get_if<EdgeClaim>(&rule.claim); edge != nullptr && edge->sharing) {
    for (const char* key : {"step", "phase"}) {
      if (map.find(key) != nullptr)
        map.at(key).refuse("sharing is read from the finished plan graph");
    }
  }
  if (const YamlValue* phases = map.find("phase")) {
    for (const YamlValue& phase : phases->one_or_more())
      rule.phases.push_back(phase.choice<model::PhaseKind>());
  }
  make_set(rule.phases);
  rule.name = printable(rule.name.empty() ? default_name(kind, rule.claim) : rule.name);
  return rule;
}

void read_severities(const YamlValue& value, RuleSet& set) {
  const YamlMap map = value.map({kNames<Check>.begin(), kNames<Check>.end()});
  for (const auto& [key, level] : map.members()) {
    const std::optional<Severity> severity = from_name<Severity>(level.text());
    if (!severity && level.text() != "off")
      level.refuse_choice({"error", "warning", "info", "off"});
    const Check check = from_name<Check>(key).value();
    if (!info_of(check).is_acceptable && severity != info_of(check).severity) {
      level.refuse(fmt::format("{} cannot be made milder", key));
    }
    set.severities[check] = severity;
  }
}

Allowance read_allowance(const YamlValue& value, const std::string& file) {
  const YamlMap map = value.map({"check", "name", "from", "to", "reason", "stack"});
  const auto check = map.at("check").choice<Check>();
  if (!info_of(check).is_acceptable)
    map.at("check").refuse(fmt::format("{} cannot be allowed", name_of(check)));
  if (trim_start(map.at("reason").text()).empty()) map.at("reason").refuse("give a reason");
  const YamlValue* stack = map.find("stack");
  return {check,
          read_optional_glob(map.find("name")),
          read_optional_glob(map.find("from")),
          read_optional_glob(map.find("to")),
          fmt::format("{}:{}", file, value.line()),
          stack == nullptr ? std::nullopt : std::optional(stack->text())};
}

}  // namespace

void read_rule_file(const std::string& text, const std::string& file, RuleSet& set) {
  const YamlValue document = YamlValue::parse(text, file);
  const YamlMap map = document.map({"rules", "checks", "allow"});
  if (map.members().empty()) document.refuse("the file holds no rules");
  if (const YamlValue* rules = map.find("rules")) {
    for (const YamlValue& rule : rules->list()) set.rules.push_back(read_rule(rule, file));
  }
  if (const YamlValue* checks = map.find("checks")) read_severities(*checks, set);
  if (const YamlValue* allow = map.find("allow")) {
    for (const YamlValue& entry : allow->list())
      set.allowances.push_back(read_allowance(entry, file));
  }
}

}  // namespace tfgd::check
