#include "mock/value.h"

#include <utility>

#include "base/error.h"
#include "base/json_events.h"

// Types and values nest, as deeply as decoding allows.
// NOLINTBEGIN(misc-no-recursion)

namespace tfgd::mock {
namespace {

constexpr std::size_t kDeepestValue = 128;

Value decoded(std::string_view bytes, Value::input_format_t format) {
  JsonEvents depth_check(kDeepestValue);
  if (!Value::sax_parse(bytes, &depth_check, format)) throw Error("a value is malformed");
  return format == Value::input_format_t::json ? Value::parse(bytes) : Value::from_msgpack(bytes);
}

bool is_marked_unknown(const Value& plain) {
  return plain.is_object() && plain.contains(kUnknownMark);
}

Type type_of(const Value& plain) {
  if (plain.is_boolean()) return "bool";
  if (plain.is_number()) return "number";
  if (!plain.is_structured() || is_marked_unknown(plain)) return "string";
  Type members = plain;
  for (Value& member : members) member = type_of(member);
  return Type::array({plain.is_array() ? "tuple" : "object", std::move(members)});
}

Value typed_members(const Value& plain, const Type& type, const std::string& name,
                    const Filler& fill) {
  const std::string_view kind = kind_of(type);
  const Type& inner = type.at(1);
  if (plain.is_object() != (kind == "object" || kind == "map")) return nullptr;
  Value value = plain.is_object() ? Value::object() : Value::array();
  if (kind == "object") {
    for (const auto& [key, its_type] : inner.items()) {
      value[key] = typed(plain.value(key, Value()), its_type, key, fill);
    }
  } else if (kind == "map") {
    for (const auto& [key, member] : plain.items()) value[key] = typed(member, inner, key, fill);
  } else {
    if (kind == "tuple" && plain.size() != inner.size()) return nullptr;
    for (const Value& member : plain) {
      value.push_back(typed(member, kind == "tuple" ? inner[value.size()] : inner, name, fill));
    }
  }
  return value;
}

}  // namespace

Value unknown() {
  return Value::binary({0}, 0);
}

std::string_view kind_of(const Type& type) {
  return (type.is_array() ? type.at(0) : type).get_ref<const std::string&>();
}

Value from_message_pack(std::string_view bytes) {
  return bytes.empty() ? Value() : decoded(bytes, Value::input_format_t::msgpack);
}

Value from_json(std::string_view text) {
  return decoded(text, Value::input_format_t::json);
}

std::string to_message_pack(const Value& value) {
  std::string bytes;
  Value::to_msgpack(value, bytes);
  return bytes;
}

Value typed(const Value& plain, const Type& type, const std::string& name, const Filler& fill) {
  if (is_marked_unknown(plain)) return typed(fill(type, name), type, name, fill);
  if (plain.is_null()) return nullptr;
  const std::string_view kind = kind_of(type);
  if (kind == "dynamic") {
    const Type own = type_of(plain);
    const std::string text = own.dump(-1, ' ', false, Type::error_handler_t::replace);
    return Value::array({Value::binary({text.begin(), text.end()}), typed(plain, own, name, fill)});
  }
  if (type.is_array())
    return plain.is_structured() ? typed_members(plain, type, name, fill) : Value();
  if (kind == "string" && plain.is_primitive())
    return plain.is_string() ? plain : Value(plain.dump());
  return type_of(plain) == type ? plain : Value();
}

}  // namespace tfgd::mock

// NOLINTEND(misc-no-recursion)
