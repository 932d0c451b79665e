#include "repository/config/constraint.h"

#include <algorithm>
#include <string>

#include "base/text.h"

namespace tfgd::repository {
namespace {

bool admits_one(std::string_view condition, model::Version version) {
  condition = trim_start(trim_end(condition));
  const std::string_view relation = condition.substr(0, condition.find_first_not_of("<>=!~"));
  const std::string number(before(trim_start(condition.substr(relation.size())), "-"));
  const auto dots = std::ranges::count(number, '.');
  const std::optional<model::Version> bound =
      model::parse_version(dots == 0 ? number + ".0" : number);
  if (!bound) return false;

  if (relation == "~>") {  // Only the last number that is written may grow.
    return version >= *bound && (dots < 1 || version.major == bound->major) &&
           (dots < 2 || version.minor == bound->minor);
  }
  if (relation == "!=") return version != *bound;
  if (version == *bound) return relation.empty() || relation.ends_with('=');
  return relation.starts_with(version < *bound ? '<' : '>');
}

}  // namespace

bool admits(std::string_view constraint, model::Version version) {
  return std::ranges::all_of(split(constraint, ','), [&](std::string_view condition) {
    return admits_one(condition, version);
  });
}

}  // namespace tfgd::repository
