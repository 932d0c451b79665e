#include "explain/causes/cause.h"

#include <fmt/format.h>

#include <optional>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "check/finding_key.h"
#include "model/address.h"

namespace tfgd::explain {
namespace {

std::string module_around(const check::Finding& finding, const NameTable& names) {
  std::optional<std::string_view> common;
  for (const NameId name : {finding.from, finding.to, finding.subject}) {
    if (name == kNoName) continue;
    const std::string_view module = model::parse_address(names[name]).module;
    common = model::common_module(common.value_or(module), module);
  }
  return std::string(common.value_or(""));
}

}  // namespace

std::string identity_of(const Cause& cause, const check::Result& result) {
  if (cause.kind == Cause::Kind::unexplained) {
    const check::FindingKey key =
        check::key_of(result.findings[cause.findings.front()], result.names());
    return fmt::format("{}|{}|{}|{}|{}", name_of(key.check), key.subject, key.change, key.from,
                       key.to);
  }
  std::vector<std::string_view> parts{name_of(cause.kind), name_of(cause.origin)};
  if (cause.subject != kNoName) parts.push_back(result.names()[cause.subject]);
  parts.insert(parts.end(), cause.words.begin(), cause.words.end());
  // A vertex that swaps one reference for another has changed once.
  if (cause.kind != Cause::Kind::references) parts.push_back(name_of(cause.side));
  return fmt::to_string(fmt::join(parts, " "));
}

Likeness likeness_of(const Cause& cause, const check::Result& result) {
  const check::Finding& first = result.findings[cause.findings.front()];
  const std::string module = module_around(first, result.names());
  const auto within = [&](std::string_view name) {
    consume(name, module);
    return name;
  };
  check::FindingKey key = check::key_of(first, result.names());
  if (first.as<check::LoneStack>() != nullptr) key.subject.clear();
  return {module, fmt::format("{}|{}|{}|{}|{}|{}|{}", module.empty(), name_of(cause.kind),
                              within(key.subject), key.change, within(key.from), within(key.to),
                              result.reported_error ? result.reported_error->summary : "")};
}

}  // namespace tfgd::explain
