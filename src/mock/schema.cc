#include "mock/schema.h"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "base/error.h"
#include "base/sha256.h"
#include "base/text.h"
#include "system/files.h"

// A cached schema is a line for each type, "SECTION NAME JSON", so that few need be parsed. The
// line before them is "1 whole CHECKSUM", or "1 part CHECKSUM".

namespace tfgd::mock {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr std::string_view kWhole = "1 whole ";
constexpr std::string_view kPart = "1 part ";
constexpr std::chrono::hours kFreshFor{24};

std::string checksum_of(std::string_view lines) {
  return fmt::format("{:02x}", fmt::join(sha256(lines), ""));
}

Type collection_of(const json& nested, Type member) {
  const std::string mode = nested.value("nesting_mode", "single");
  if (mode == "single" || mode == "group") return member;
  return Type::array({mode, std::move(member)});
}

/// Writes each type out as soon as it has been read: the whole would take ten times its text.
std::string lines_of(std::string_view printed) {
  // {"provider_schemas": {ADDRESS: {SECTION: {NAME: ...}}}}
  constexpr int kSectionDepth = 3;
  std::string lines;
  std::string section;
  std::string name;
  const json::parser_callback_t take = [&](int depth, json::parse_event_t event, json& parsed) {
    if (event == json::parse_event_t::key) {
      if (depth == kSectionDepth) section = parsed;
      if (depth == kSectionDepth + 1) name = parsed;
      return true;
    }
    if (event != json::parse_event_t::object_end) return true;
    // Only a block or an attribute has both. An attribute may itself be called "description".
    if (parsed.contains("description_kind") && parsed["description_kind"].is_string()) {
      parsed.erase("description");
      parsed.erase("description_kind");
    }
    if (depth != kSectionDepth + 1) return true;
    lines += fmt::format("{} {} {}\n", section, name, parsed.dump());
    return false;
  };
  if (json::parse(printed, take, false).is_discarded() || lines.empty()) {
    throw Error("Terraform printed no schema for it");
  }
  return lines;
}

}  // namespace

const json& Schema::at(std::string_view section, std::string_view name) const {
  const auto types = sections.find(section);
  if (types == sections.end() || !types->second.contains(name))
    throw Error("there is no such type");
  return types->second.find(name)->second;
}

const json& members_at(const json& object, const char* key) {
  static const json none = json::object();
  const auto found = object.find(key);
  return found == object.end() ? none : *found;
}

// NOLINTBEGIN(misc-no-recursion): a schema has an end.
Type type_of_attribute(const json& attribute) {
  const auto nested = attribute.find("nested_type");
  return nested == attribute.end() ? attribute.at("type")
                                   : collection_of(*nested, type_of_block(*nested));
}

Type type_of_nested_block(const json& nested) {
  Type member = type_of_block(nested.at("block"));
  const std::string mode = nested.value("nesting_mode", "single");
  // Members that may differ in type cannot make up a list or a map.
  if ((mode == "list" || mode == "map") && contains(member.dump(), "\"dynamic\"")) return "dynamic";
  return collection_of(nested, std::move(member));
}

Type type_of_block(const Block& block) {
  Type members = Type::object();
  for (const auto& [name, attribute] : members_at(block, "attributes").items()) {
    members[name] = type_of_attribute(attribute);
  }
  for (const auto& [name, nested] : members_at(block, "block_types").items()) {
    members[name] = type_of_nested_block(nested);
  }
  return Type::array({"object", std::move(members)});
}
// NOLINTEND(misc-no-recursion)

Path SchemaCache::file_of(const std::string& address, const std::string& version) const {
  return folder_ / replace_all(address, "/", "+") / replace_all(version, "/", "+");
}

std::vector<SchemaCache::Entry> SchemaCache::entries_of(const std::string& address) const {
  std::vector<Entry> entries;
  std::error_code ignored;
  for (fs::directory_iterator file(file_of(address, "x").parent_path(), ignored), end; file != end;
       file.increment(ignored)) {
    if (file->path().extension() == ".new") continue;
    std::string heading;
    std::getline(std::ifstream(file->path()) >> std::ws, heading);
    const auto age = fs::file_time_type::clock::now() - file->last_write_time(ignored);
    entries.push_back({file->path().filename(), heading.starts_with(kWhole), age < kFreshFor});
  }
  return entries;
}

std::optional<Schema> SchemaCache::load(const std::string& address, const std::string& version,
                                        const Usage& usage) const {
  const Path file = file_of(address, version);
  if (!fs::is_regular_file(file)) return std::nullopt;
  const std::string text = system::read_file(file);
  std::string_view lines = text;
  std::string_view heading = take_line(lines);
  if ((!consume(heading, kWhole) && !consume(heading, kPart)) || heading != checksum_of(lines))
    return std::nullopt;
  Schema schema;
  while (!lines.empty()) {
    const std::string_view line = take_line(lines);
    const std::string_view section = before(line, " ");
    const std::string_view name = before(after(line, " "), " ");
    if (section == "provider" || usage.words.contains(name)) {
      schema.sections[std::string(section)][std::string(name)] =
          from_json(after(after(line, " "), " "));
    }
  }
  return schema;
}

void SchemaCache::store(const std::string& address, const std::string& version,
                        std::string_view printed, bool is_whole) const {
  const std::string lines = lines_of(printed);
  const Path file = file_of(address, version);
  const Path draft = fmt::format("{}.{}.new", file.native(), ::getpid());
  system::write_private_file(
      draft, fmt::format("{}{}\n{}", is_whole ? kWhole : kPart, checksum_of(lines), lines));
  fs::rename(draft, file);
}

void SchemaCache::refresh(const std::string& address, const std::string& version) const {
  std::error_code is_read_only;
  fs::last_write_time(file_of(address, version), fs::file_time_type::clock::now(), is_read_only);
}

}  // namespace tfgd::mock
