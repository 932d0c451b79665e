#include "capture/mock/fallbacks.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>

#include "base/enum_names.h"
#include "base/text.h"
#include "capture/edits.h"

namespace tfgd::capture {
namespace {

using repository::OutlineItem;
using repository::Statement;

constexpr std::string_view kOpening = "[can(";

/// A plan does not know the time, nor so what type it would decode to.
constexpr std::string_view kUnknownValue = "jsondecode(timestamp())";

constexpr auto kConditions = word_list("validation", "precondition", "postcondition", "assert");

/// These take no expression that is evaluated.
constexpr auto kStaticBlocks = word_list("terraform", "moved", "removed");
constexpr auto kStaticArguments = word_list("depends_on", "provider", "providers");

/// How many names lead to the block's own arguments.
std::size_t heading_size(const Words& names) {
  if (is_among(names[0], word_list("resource", "data", "ephemeral", "action"))) return 3;
  return is_among(names[0], word_list("locals", "import")) ? 1 : 2;
}

/// None for an argument that can have no fallback.
std::optional<std::string> fallback_value(const Words& names) {
  if (names.size() <= heading_size(names) || is_among(names[0], kStaticBlocks)) return std::nullopt;
  const std::string& first = names[heading_size(names)];
  const std::string& last = names.back();
  if (names[0] == "locals" || last == "error_message") return std::string(kUnknownValue);
  if (names[0] == "import") {
    return last == "id"         ? std::optional<std::string>(R"("mock")")
           : last == "for_each" ? std::optional<std::string>("{}")
                                : std::nullopt;
  }
  if (first == "lifecycle")
    return last == "enabled" ? std::optional<std::string>("true") : std::nullopt;
  if (names[0] == "variable" || is_among(first, kStaticArguments) ||
      (names[0] == "module" && (first == "source" || first == "version"))) {
    return std::nullopt;
  }
  if (first == "count") return "1";
  return first == "for_each" ? fmt::format("{{mock = {}}}", kUnknownValue)
                             : std::string(kUnknownValue);
}

std::string closing_with(std::string_view value) {
  return fmt::format("), {}][1]", value);
}

bool has_fallback(const OutlineItem& item) {
  return item.expression.starts_with(kOpening) ||
         item.expression.starts_with(fmt::format("\"${{{}", kOpening));
}

void disarm_conditions(const repository::Module& module, Edits& edits) {
  for (const repository::SourceFile& file : module.files) {
    for (const OutlineItem& item : file.items) {
      const Words& names = item.names;
      if (names.size() < 4 || !is_among(names[names.size() - 2], kConditions) || item.is_block)
        continue;
      const bool is_of_language = names[0] != "resource" && names[0] != "data";
      if (names.back() == "condition" && (is_of_language || names[3] == "lifecycle"))
        edits.wrap({&file, &item}, kOpening, closing_with("true"));
    }
  }
}

/// The mock has no schema for an identity, and any id will do.
void import_by_id(const repository::Module& module, Edits& edits) {
  for (const Statement identity : module.find({"import", "identity"})) {
    if (identity->is_block) continue;
    edits.replace(*identity.file, identity->statement.substr(0, identity->names[1].size()), "id");
    edits.wrap(identity, kOpening, closing_with(R"("mock")"));
  }
}

/// The arguments with these names, in order.
std::vector<Statement> namesakes(const repository::Module& module, const Words& names) {
  std::vector<Statement> found;
  for (const repository::SourceFile& file : module.files) {
    for (const OutlineItem& item : file.items) {
      if (!item.is_block && item.names == names) found.push_back({&file, &item});
    }
  }
  return found;
}

}  // namespace

void disarm(Workdir& workdir) {
  for (const Path& directory : workdir.modules()) {
    const repository::Module module = workdir.read(directory);
    Edits edits;
    disarm_conditions(module, edits);
    import_by_id(module, edits);
    for (const char* block : {"backend", "cloud", "state_store", "encryption"}) {
      for (const Statement one : module.find({"terraform", block})) edits.remove(one);
      for (const Statement one : module.find({"terraform", block, "*"})) edits.remove(one);
    }
    edits.write();
  }
}

std::optional<Fallback> fallback_at(const Workdir& workdir, const Path& file, std::size_t byte) {
  const Path directory =
      std::filesystem::weakly_canonical((workdir.directory() / file).parent_path());
  if (!workdir.modules().contains(directory)) return std::nullopt;
  const repository::Module module = workdir.read(directory);
  const OutlineItem* found = nullptr;
  for (const repository::SourceFile& source : module.files) {
    for (const OutlineItem& item : source.items) {
      const std::size_t start = item.statement.empty() ? 0 : source.offset_of(item.statement);
      const bool is_at = source.path.filename() == file.filename() && start <= byte &&
                         byte < start + item.statement.size();
      // Terraform blames a whole output for a sensitive value.
      const bool is_blamed_output = found != nullptr && found->is({"output", "*"}) &&
                                    item.is({"output", found->names[1], "value"}) &&
                                    byte < source.offset_of(found->expression);
      if (is_at || is_blamed_output) found = &item;
    }
  }
  if (found == nullptr || found->is_block || has_fallback(*found) || !fallback_value(found->names))
    return std::nullopt;
  const std::vector<Statement> all = namesakes(module, found->names);
  return Fallback{
      directory.lexically_relative(workdir.directory()), found->names,
      static_cast<std::size_t>(std::ranges::find(all, found, &Statement::item) - all.begin())};
}

std::vector<model::Place> apply_fallbacks(const Workdir& workdir,
                                          const std::set<Fallback>& fallbacks) {
  std::vector<model::Place> places;
  for (const Path& directory : workdir.modules()) {
    const Path path = directory.lexically_relative(workdir.directory());
    auto next = fallbacks.lower_bound({path});
    if (next == fallbacks.end() || next->module != path) continue;
    const repository::Module module = workdir.read(directory);
    Edits edits;
    for (; next != fallbacks.end() && next->module == path; ++next) {
      const std::vector<Statement> all = namesakes(module, next->names);
      if (next->ordinal >= all.size() || has_fallback(*all[next->ordinal].item)) continue;
      const Statement argument = all[next->ordinal];
      edits.wrap(argument, kOpening, closing_with(fallback_value(next->names).value()));
      places.push_back(model::Place{printable(argument.file->path.filename().native()),
                                    argument.file->line_of(argument->statement)}
                           .within(printable(path.native())));
    }
    edits.write();
  }
  return places;
}

}  // namespace tfgd::capture
