#include "mock/schema_message.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <protozero/pbf_writer.hpp>
#include <string_view>

// The numbers are those of the fields in tfplugin6.

namespace tfgd::mock {
namespace {

using nlohmann::json;
using protozero::pbf_writer;

constexpr auto kNestingModes =
    std::to_array<std::string_view>({"", "single", "list", "set", "map", "group"});

struct Section {
  std::string_view name;
  protozero::pbf_tag_type field;
};
constexpr auto kSections = std::to_array<Section>(
    {{"resource_schemas", 2}, {"data_source_schemas", 3}, {"ephemeral_resource_schemas", 8}});

std::int32_t nesting_of(const json& nested) {
  return static_cast<std::int32_t>(
      std::ranges::find(kNestingModes, nested.value("nesting_mode", "single")) -
      kNestingModes.begin());
}

// NOLINTBEGIN(misc-no-recursion): a schema has an end.
std::string attribute_message(const std::string& name, const json& attribute, bool is_lenient) {
  std::string bytes;
  pbf_writer message(bytes);
  message.add_string(1, name);
  const bool is_required = attribute.value("required", false);
  message.add_bool(4, is_required && !is_lenient);
  message.add_bool(5, attribute.value("optional", false) || (is_required && is_lenient));
  message.add_bool(6, attribute.value("computed", false));
  message.add_bool(7, attribute.value("sensitive", false));
  message.add_bool(11, attribute.value("write_only", false));
  const auto nested = attribute.find("nested_type");
  if (nested == attribute.end()) {
    message.add_bytes(2, attribute.at("type").dump());
    return bytes;
  }
  {
    pbf_writer object(message, 10);
    for (const auto& [key, member] : members_at(*nested, "attributes").items()) {
      object.add_message(1, attribute_message(key, member, false));
    }
    object.add_enum(3, nesting_of(*nested));
  }
  return bytes;
}

std::string block_message(const Block& block, bool is_lenient) {
  std::string bytes;
  pbf_writer message(bytes);
  for (const auto& [name, attribute] : members_at(block, "attributes").items()) {
    message.add_message(2, attribute_message(name, attribute, is_lenient));
  }
  for (const auto& [name, nested] : members_at(block, "block_types").items()) {
    pbf_writer inner(message, 3);
    inner.add_string(1, name);
    inner.add_message(2, block_message(nested.at("block"), false));
    inner.add_enum(3, nesting_of(nested));
    if (is_lenient) continue;
    inner.add_int64(4, nested.value("min_items", 0));
    inner.add_int64(5, nested.value("max_items", 0));
  }
  return bytes;
}
// NOLINTEND(misc-no-recursion)

/// Its version is 0, as in the states that we make.
std::string versioned(const Block& block, bool is_lenient = false) {
  std::string bytes;
  pbf_writer(bytes).add_message(2, block_message(block, is_lenient));
  return bytes;
}

std::string function_message(const json& function) {
  std::string bytes;
  pbf_writer message(bytes);
  const auto add_parameter = [&](protozero::pbf_tag_type field, const json& parameter) {
    pbf_writer inner(message, field);
    inner.add_string(1, parameter.value("name", ""));
    inner.add_bytes(2, parameter.at("type").dump());
    inner.add_bool(3, true);
  };
  for (const json& parameter : members_at(function, "parameters")) add_parameter(1, parameter);
  if (function.contains("variadic_parameter")) add_parameter(2, function["variadic_parameter"]);
  pbf_writer(message, 3).add_bytes(1, function.at("return_type").dump());
  return bytes;
}

/// As a map from their names.
void add_section(pbf_writer& message, protozero::pbf_tag_type field, const Schema& schema,
                 std::string_view section, const std::function<std::string(const json&)>& encode) {
  const auto types = schema.sections.find(section);
  if (types == schema.sections.end()) return;
  for (const auto& [name, definition] : types->second) {
    pbf_writer entry(message, field);
    entry.add_string(1, name);
    entry.add_message(2, encode(definition));
  }
}

}  // namespace

std::string schema_message(const Schema& schema) {
  std::string bytes;
  pbf_writer message(bytes);
  const bool has_block = schema.sections.contains("provider");
  message.add_message(
      1, versioned(has_block ? schema.at("provider", "block") : Block::object(), true));
  for (const auto& [name, field] : kSections) {
    add_section(message, field, schema, name,
                [](const json& type) { return versioned(type.at("block")); });
  }
  add_section(message, 7, schema, "functions", function_message);
  add_section(message, 11, schema, "action_schemas", [](const json& action) {
    std::string inner;
    pbf_writer(inner).add_message(1, versioned(action.at("block")));
    return inner;
  });
  Block meta = Block::object();
  for (const std::string& name : schema.provider_meta) {
    meta["attributes"][name] = {{"type", "dynamic"}, {"optional", true}};
  }
  if (!meta.empty()) message.add_message(5, versioned(meta));
  {
    pbf_writer capabilities(message, 6);
    capabilities.add_bool(2, true);  // It need not be asked for its schema each time.
    capabilities.add_bool(3, true);  // It can move a state between types.
  }
  return bytes;
}

std::string functions_message(const Schema& schema) {
  std::string bytes;
  pbf_writer message(bytes);
  add_section(message, 1, schema, "functions", function_message);
  return bytes;
}

}  // namespace tfgd::mock
