#pragma once

// Values as Terraform sends them, in MessagePack, and types as it writes them, in JSON:
//
//     "string"    ["list", "string"]    ["object", {"id": "string"}]    "dynamic"
//
// An unknown value is an extension. One of type "dynamic" is a pair of its own type and itself.

#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace tfgd::mock {

using Value = nlohmann::json;
using Type = nlohmann::json;

/// Stands for an unknown value in plain JSON, as in a state that was made from a plan.
inline constexpr std::string_view kUnknownMark = "__unknown__";

Value unknown();

/// "string", "list", "object" and so on.
std::string_view kind_of(const Type& type);

/// These throw an Error on what is malformed, or nests too deeply.
Value from_message_pack(std::string_view bytes);
Value from_json(std::string_view text);

std::string to_message_pack(const Value& value);

/// Gives a value for what plain JSON leaves unknown, by its type and the nearest name.
using Filler = std::function<Value(const Type& type, const std::string& name)>;

/// Plain JSON as a value of a type. What does not fit the type is null.
Value typed(const Value& plain, const Type& type, const std::string& name, const Filler& fill);

}  // namespace tfgd::mock
