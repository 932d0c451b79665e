#include "mock/provider.h"

#include <fmt/format.h>

#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>

#include "base/enum_names.h"
#include "mock/schema_message.h"

// The numbers are those of the fields in tfplugin6.

namespace tfgd::mock {
namespace {

using nlohmann::json;
using Field = protozero::pbf_tag_type;

constexpr std::size_t kStringsOfAList = 3;  // As many as availability zones are asked for.

constexpr auto kRefused = word_list("ApplyResourceChange", "InvokeAction");
constexpr auto kAnsweredWithNothing =
    word_list("CloseEphemeralResource", "ConfigureProvider", "GetResourceIdentitySchemas",
              "PlanAction", "RenewEphemeralResource", "StopProvider");

/// The bytes of a field; empty if the message lacks it.
std::string_view field_of(std::string_view message, Field field) {
  protozero::pbf_reader reader(message.data(), message.size());
  if (!reader.next(field, protozero::pbf_wire_type::length_delimited)) return {};
  const protozero::data_view bytes = reader.get_view();
  return {bytes.data(), bytes.size()};
}

Value value_at(std::string_view message, Field field) {
  return from_message_pack(field_of(field_of(message, field), 1));
}

std::string with_field(Field field, const std::string& bytes) {
  std::string message;
  protozero::pbf_writer(message).add_bytes(field, bytes);
  return message;
}

std::string with_value(Field field, const Value& value) {
  return with_field(field, with_field(1, to_message_pack(value)));
}

/// Gives the computed attributes of one object their values, or leaves them unknown.
class Completer {
 public:
  Completer(const Usage& usage, std::string_view type, std::string_view seed, bool invents,
            std::size_t list_size)
      : usage_(usage),
        type_(type),
        inventor_(usage, fmt::format("{}\n{}", type, seed), list_size),
        invents_(invents) {}

  /// Of plain JSON, in which something may be marked as unknown.
  [[nodiscard]] Value convert(const Value& plain, const Type& type, const std::string& name) const {
    return typed(plain, type, name, [this](const Type& its_type, const std::string& its_name) {
      const auto given = usage_.given.find({type_, its_name});
      return given == usage_.given.end() ? inventor_.invent(its_type, its_name)
                                         : Value::parse(given->second);
    });
  }

  [[nodiscard]] Value invent(const Type& type, const std::string& name) const {
    return convert({{kUnknownMark, true}}, type, name);
  }

  // NOLINTBEGIN(misc-no-recursion): a schema has an end.
  void complete(const Block& block, Value& object) const {
    if (!object.is_object()) return;
    for (const auto& [name, attribute] : members_at(block, "attributes").items()) {
      Value& value = object[name];
      if (attribute.value("write_only", false)) {
        value = nullptr;
      } else if (value.is_null() && attribute.value("computed", false)) {
        value = computed(type_of_attribute(attribute), name);
      } else if (attribute.contains("nested_type")) {
        complete_each(attribute["nested_type"], attribute["nested_type"], value);
      }
    }
    for (const auto& [name, nested] : members_at(block, "block_types").items()) {
      Value& value = object[name];
      // A schema does not say which blocks are computed, but one that is read must be.
      if (value.is_array() && value.empty() && usage_.tails.contains(name)) {
        value = computed(type_of_nested_block(nested), name);
      } else {
        complete_each(nested, nested.at("block"), value);
      }
    }
  }

 private:
  void complete_each(const json& nesting, const Block& block, Value& value) const {
    const std::string mode = nesting.value("nesting_mode", "single");
    if (mode == "single" || mode == "group") {
      complete(block, value);
    } else if (value.is_structured()) {
      for (Value& member : value) complete(block, member);
    }
  }
  // NOLINTEND(misc-no-recursion)

  [[nodiscard]] Value computed(const Type& type, const std::string& name) const {
    return invents_ || usage_.given.contains({type_, name}) ? invent(type, name) : unknown();
  }

  const Usage& usage_;
  std::string type_;
  Inventor inventor_;
  bool invents_;
};

/// No schema says what forces a replacement, so an object that exists stays as it is. It only gains
/// what the configuration has begun to set.
Value planned_update(const Block& block, Value prior, const Value& configuration) {
  for (const auto& [name, attribute] : members_at(block, "attributes").items()) {
    if (prior[name].is_null() && !attribute.value("write_only", false))
      prior[name] = configuration.value(name, Value());
  }
  return prior;
}

/// What an import would read: nothing that is configured is known.
Value computed_only(const Block& block) {
  Value plain = Value::object();
  for (const auto& [name, attribute] : members_at(block, "attributes").items()) {
    if (attribute.value("computed", false)) plain[name] = {{kUnknownMark, true}};
  }
  for (const auto& [name, nested] : members_at(block, "block_types").items()) {
    plain[name] = nested.value("nesting_mode", "") == "map" ? Value::object() : Value::array();
  }
  return plain;
}

}  // namespace

Answer Provider::answer(std::string_view method, std::string_view request) const {
  if (is_among(method, kRefused)) return {Answer::Status::refused};
  if (method.starts_with("Validate") || is_among(method, kAnsweredWithNothing)) return {};
  try {
    std::optional<std::string> message = reply(method, request);
    return message ? Answer{Answer::Status::ok, *std::move(message)}
                   : Answer{Answer::Status::unimplemented};
  } catch (const std::exception&) {
    return {Answer::Status::invalid};
  }
}

std::optional<std::string> Provider::reply(std::string_view method,
                                           std::string_view request) const {
  if (method == "GetProviderSchema") return schema_message(schema_);
  if (method == "GetFunctions") return functions_message(schema_);
  if (method == "ReadResource") return with_field(1, std::string(field_of(request, 2)));

  const std::string type(field_of(request, method == "MoveResourceState" ? 5 : 1));
  const auto block_in = [&](std::string_view section) -> const Block& {
    return schema_.at(section, type).at("block");
  };
  if (method == "ReadDataSource" || method == "OpenEphemeralResource") {
    const bool is_data = method == "ReadDataSource";
    Value value = value_at(request, 2);
    Completer(usage_, type, field_of(request, 2), true, kStringsOfAList)
        .complete(block_in(is_data ? "data_source_schemas" : "ephemeral_resource_schemas"), value);
    return with_value(is_data ? 1 : 3, value);
  }
  const Completer inventing(usage_, type, request, true, 1);
  if (method == "CallFunction") {
    return with_value(1, inventing.invent(schema_.at("functions", type).at("return_type"), type));
  }
  if (method == "UpgradeResourceState" || method == "MoveResourceState") {
    const Value plain =
        from_json(field_of(field_of(request, method == "MoveResourceState" ? 4 : 3), 1));
    const Block& block = block_in("resource_schemas");
    Value whole = computed_only(block);
    whole.update(plain);
    return with_value(1, inventing.convert(whole, type_of_block(block), type));
  }
  if (method == "ImportResourceState") {
    const Block& block = block_in("resource_schemas");
    const Value value = inventing.convert(computed_only(block), type_of_block(block), type);
    return with_field(1, with_field(1, type) + with_value(2, value));
  }
  if (method != "PlanResourceChange") return std::nullopt;

  const Block& block = block_in("resource_schemas");
  Value planned = value_at(request, 4);
  if (Value prior = value_at(request, 2); prior.is_object() && planned.is_object()) {
    planned = planned_update(block, std::move(prior), planned);
  } else {
    Completer(usage_, type, "", false, 1).complete(block, planned);
  }
  // As from the old SDK, whose plans Terraform does not hold to the configuration.
  std::string message = with_value(1, planned);
  protozero::pbf_writer(message).add_bool(5, true);
  return message;
}

}  // namespace tfgd::mock
