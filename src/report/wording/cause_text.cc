#include "report/wording/cause_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <vector>

#include "base/lists.h"
#include "base/sorted.h"
#include "explain/causes/inputs.h"
#include "report/wording/phrases.h"
#include "report/wording/place_text.h"

namespace tfgd::report {
namespace {

using explain::Cause;
using explain::Origin;

constexpr std::size_t kSpellingsListed = 3;

/// As the configuration spells it: `module.vpc` for `module.vpc (close)`.
std::string_view spelling_of(NameId name, const check::Result& result) {
  const model::Address& address = result.new_run->address(name);
  return address.base.empty() ? result.names()[name] : address.base;
}

std::string list_names(const std::vector<NameId>& names, const check::Result& result) {
  const auto spelling = [&](NameId name) { return spelling_of(name, result); };
  return list_of(as_set(mapped<std::string>(names, spelling)), kSpellingsListed);
}

std::string subject_text(const Cause& cause, const check::Result& result) {
  const model::Place* place = place_of(cause.subject, result);
  if (place == nullptr) return std::string(spelling_of(cause.subject, result));
  return fmt::format("{} ({})", result.names()[cause.subject], place_text(*place));
}

std::string references_text(const Cause& cause, const check::Result& result) {
  std::vector<std::string> changes;
  if (!cause.dropped.empty()) {
    changes.push_back("no longer refers to " + list_names(cause.dropped, result));
  }
  if (!cause.gained.empty()) changes.push_back("now refers to " + list_names(cause.gained, result));
  const auto is_chief = [&](std::size_t at) { return result.findings[at].from == cause.subject; };
  const std::string subject =
      std::ranges::all_of(cause.findings, is_chief) ? "it" : subject_text(cause, result);
  const std::string change = fmt::format("{} {}", subject, fmt::join(changes, ", and "));
  const std::string title = result.new_run->run().title();
  if (cause.origin == Origin::configuration) {
    return fmt::format("in the configuration, {} ({} on both sides)", change, title);
  }
  if (cause.origin == Origin::engine) {
    return fmt::format("under {}, {} (the same configuration on both sides)", title, change);
  }
  if (result.has_one_configuration) return change + " (the same files on both sides)";
  return fmt::format("{}; {}, so it may be the configuration or the release", change,
                     explain::releases_of(result) == explain::Releases::different
                         ? "the releases differ"
                         : "a log does not give its version");
}

std::string flag_text(const Cause& cause, const check::Result& result) {
  const std::string setter = subject_text(cause, result);
  const bool is_gained = !cause.gained.empty();
  const std::vector<NameId>& changed = is_gained ? cause.gained : cause.dropped;
  if (changed.empty()) {
    return setter + " sets create_before_destroy, which turns an edge of the cycle round";
  }
  const std::string_view where =
      cause.origin == Origin::configuration ? "in the configuration, " : "";
  const std::string_view when = is_gained ? "now" : "no longer";
  const std::vector<NameId> heirs = set_minus(changed, {cause.subject});
  if (heirs.empty()) return fmt::format("{}{} {} sets create_before_destroy", where, setter, when);
  return fmt::format("{}{} {} inherit{} create_before_destroy from {}", where,
                     list_names(heirs, result), when, heirs.size() == 1 ? "s" : "", setter);
}

std::string read_text(const Cause& cause, const check::Result& result) {
  std::vector<std::string> parts;
  if (result.findings[cause.findings.front()].check != check::Check::read_moved) {
    parts.push_back(fmt::format("it uses {}, whose value is {} unknown until the apply",
                                subject_text(cause, result),
                                cause.side == check::Side::new_run ? "now" : "no longer"));
  }
  if (cause.origin == Origin::engine) {
    parts.push_back(fmt::format("{} puts the read off and {} does not, with the same references",
                                result.run(cause.side).run().title(),
                                result.run(opposite(cause.side)).run().title()));
  }
  return fmt::to_string(fmt::join(parts, "; "));
}

bool has_late_read(const Cause& cause, const check::Result& result) {
  return std::ranges::any_of(cause.findings, [&](std::size_t at) {
    const auto* read = result.findings[at].as<check::ReadMoved>();
    return read != nullptr && read->now == model::ReadTime::during_apply;
  });
}

std::string remedy_for_references(const Cause& cause, const check::Result& result) {
  const model::ObjectKind kind = result.new_run->address(cause.subject).kind;
  const check::Check check = result.findings[cause.findings.front()].check;
  if (check == check::Check::ordering_lost && !cause.dropped.empty()) {
    const bool takes_depends_on = kind == model::ObjectKind::resource ||
                                  kind == model::ObjectKind::data ||
                                  kind == model::ObjectKind::module;
    if (cause.origin != Origin::configuration) return "";
    return fmt::format("if the order still matters, restore the reference{}",
                       takes_depends_on ? ", or say so with depends_on" : "");
  }
  // Only `depends_on` passes from a module call to the data sources in it.
  if (kind == model::ObjectKind::module && has_late_read(cause, result)) {
    return "depends_on on a module holds back every data source in it; pass it the outputs that it "
           "needs instead";
  }
  return "";
}

}  // namespace

std::string explain(const Cause& cause, const check::Result& result) {
  switch (cause.kind) {
    case Cause::Kind::references:
      return references_text(cause, result);
    case Cause::Kind::create_before_destroy:
      return flag_text(cause, result);
    case Cause::Kind::late_read:
      return read_text(cause, result);
    case Cause::Kind::stored_dependency:
      return fmt::format("the {} run has this order from dependencies stored in the state{}",
                         name_of(cause.side),
                         cause.origin == Origin::state ? ", and the states differ" : "");
    case Cause::Kind::step:
      if (cause.origin != Origin::engine) return "";
      return fmt::format("the release; {} and {} order the same references differently",
                         result.old_run->run().title(), result.new_run->run().title());
    default:
      return "";
  }
}

std::string remedy_for(const Cause& cause, const check::Result& result) {
  if (cause.kind == Cause::Kind::references) return remedy_for_references(cause, result);
  const bool is_inherited = !set_minus(cause.gained, {cause.subject}).empty();
  if (cause.kind == Cause::Kind::create_before_destroy && is_inherited) {
    return fmt::format("an inherited flag cannot be overridden; drop it from {}, or the dependency",
                       spelling_of(cause.subject, result));
  }
  return "";
}

}  // namespace tfgd::report
