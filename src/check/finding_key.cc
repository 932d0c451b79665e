#include "check/finding_key.h"

#include <fmt/format.h>

#include <string_view>
#include <variant>
#include <vector>

#include "base/text.h"
#include "graph/sorting.h"

// Baselines store these spellings, so they never follow a change of wording.

namespace tfgd::check {
namespace {

std::string spell(const std::vector<model::Limit>& scope) {
  std::string text;
  for (const auto& [excludes, address] : scope) {
    text.append(text.empty() ? "" : " ").append(excludes ? "-" : "+").append(address);
  }
  return text.empty() ? "all" : text;
}

/// Fills in the parts that come from a payload.
struct KeyWriter {
  FindingKey& key;
  const NameTable& names;

  void operator()(const IncompleteLog& log) const { key.subject = name_of(log.log); }
  void operator()(const ScopeDiffers& scopes) const {
    key.change = spell(scopes.old_scope) + " to " + spell(scopes.new_scope);
  }
  void operator()(const VertexFailure& failure) const {
    key.subject = fmt::to_string(fmt::join(graph::texts(failure.suspects, names), ", "));
  }
  void operator()(const BadEnd& end) const {
    constexpr auto kSubjects =
        word_list("crash", "provider-crash", "interrupted", "", "invalid", "unfinished");
    key.subject = end.step != nullptr ? std::string_view(end.step->name)
                                      : kSubjects.at(static_cast<std::size_t>(end.kind));
  }
  void operator()(const FailedAttempt& /*unused*/) const { key.subject = "later run"; }
  void operator()(const CommandFailed& failed) const { key.subject = failed.command; }
  void operator()(const LoneStack& stack) const { key.subject = stack.label; }
  void operator()(const BackendChanged& change) const {
    key.change = fmt::format("{} to {}", change.old_type, change.new_type);
    for (const std::string& setting : change.settings) key.change += " " + setting;
  }
  void operator()(const PassingCycle& /*unused*/) const { key.change = "passing"; }
  void operator()(const UnreadFile& unread) const { key.subject = unread.file; }
  void operator()(const ActionChanged& change) const {
    key.change = fmt::format("{} to {}", change.before ? change.before->word() : "nothing",
                             change.now.word());
  }
  // With the number in the key, a baseline does not hide one more.
  void operator()(const DestroyUnordered& unordered) const {
    if (unordered.dependents.size() > 1)
      key.change = fmt::format("{} more", unordered.dependents.size() - 1);
  }
  void operator()(const Slower& slower) const { key.subject = slower.new_step->name; }
  void operator()(const RuleBreach& rule) const {
    key.subject = rule.rule;
    std::visit(*this, rule.breach);
  }

  void operator()(const breach::Unmatched& breach) const {
    key.from = printable(breach.pattern);
    key.change = "matches nothing";
  }
  void operator()(const breach::Unmatchable& breach) const {
    (*this)(breach::Unmatched{breach.pattern});
  }
  void operator()(const breach::NoDeclarations& /*unused*/) const {
    key.change = "no declarations";
  }
  void operator()(const breach::SwitchedOff& breach) const {
    key.to = printable(breach.pattern);
    key.change = "switched off";
  }
  void operator()(const breach::ModulePresent& breach) const { key.from = breach.module; }
  void operator()(const breach::WaitsForNone& breach) const { key.to = printable(breach.pattern); }
  void operator()(const breach::LacksLayer& breach) const {
    key.change = fmt::format("no {}", name_of(breach.layer));
  }
  void operator()(const breach::NoReferences& /*unused*/) const { key.change = "no references"; }
  void operator()(const breach::NoStack& /*unused*/) const { key.change = "no stack"; }
  void operator()(const breach::NoSuchStep& /*unused*/) const { key.change = "no such step"; }
  void operator()(const breach::NodeAbsent& breach) const { key.from = printable(breach.pattern); }
  void operator()(const breach::UnloggedAction& breach) const { key.change = breach.action; }
  void operator()(const breach::UnknownAction& breach) const { key.change = breach.action; }
  void operator()(const breach::UncertainEvals& /*unused*/) const { key.change = "uncertain"; }
  // With the number in the key, a baseline does not hide one more.
  void operator()(const breach::More& more) const {
    key.change = fmt::format("{} more", more.count);
  }

  /// The finding's names say it all.
  void operator()(const auto& /*unused*/) const {}
};

}  // namespace

FindingKey key_of(const Finding& finding, const NameTable& names) {
  const auto text = [&](NameId id) { return std::string(id == kNoName ? "" : names[id]); };
  FindingKey key{finding.check, text(finding.subject), "", text(finding.from), text(finding.to)};
  std::visit(KeyWriter{key, names}, finding.payload);
  if (finding.is_in_both) key.change = "in both";
  return key;
}

}  // namespace tfgd::check
