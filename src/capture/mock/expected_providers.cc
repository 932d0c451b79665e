#include "capture/mock/expected_providers.h"

#include <fmt/format.h>

#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "repository/config/expression.h"
#include "system/files.h"

namespace tfgd::capture {
namespace {

using repository::Statement;

/// The expressions that name the provider blocks which a module takes for granted.
std::vector<std::string_view> provider_references(const repository::Module& root) {
  std::vector<std::string_view> references;
  for (const Statement required : root.find({"terraform", "required_providers", "*"}))
    references.push_back(required->expression);
  // One with no block at all may leave even their declaration to its caller, or to Terragrunt.
  if (root.has({"provider", "*"})) return references;
  for (const char* kind : {"resource", "data", "ephemeral"}) {
    for (const Statement used : root.find({kind, "*", "*", "provider"}))
      references.push_back(used->expression);
  }
  for (const Statement passed : root.find({"module", "*", "providers"})) {
    for (const repository::OutlineItem& entry :
         outline_of(passed->expression, passed.file->syntax)) {
      if (!entry.is_block) references.push_back(after(entry.statement, "="));
    }
  }
  return references;
}

}  // namespace

std::set<std::string> supply_expected_providers(const Workdir& workdir) {
  const repository::Module root = workdir.read(workdir.directory());
  std::set<std::pair<std::string, std::string>> known;
  for (const Statement alias : root.find({"provider", "*", "alias"})) {
    known.emplace(alias->names[1], alias->value.value_or(""));
  }
  std::string blocks;
  std::set<std::string> aliases;
  for (const std::string_view reference : provider_references(root)) {
    repository::for_each_traversal(reference, [&](const auto& names) {
      if (!known.emplace(names[0], names[1]).second) return;
      blocks += fmt::format("provider \"{}\" {{\n  alias = \"{}\"\n}}\n", names[0], names[1]);
      aliases.emplace(names[1]);
    });
  }
  if (!blocks.empty())
    system::write_private_file(workdir.directory() / "tfgraphdiff_providers.tf", blocks);
  return aliases;
}

}  // namespace tfgd::capture
