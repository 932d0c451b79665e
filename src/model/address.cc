#include "model/address.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/enum_names.h"
#include "base/text.h"

namespace tfgd::model {
namespace {

struct Keyword {
  std::string_view word;
  ObjectKind kind;
};

constexpr std::array<Keyword, 13> kKeywords{{
    {"data", ObjectKind::data},
    {"provider", ObjectKind::provider},
    {"var", ObjectKind::variable},
    {"output", ObjectKind::value},
    {"local", ObjectKind::value},
    {"module", ObjectKind::module},
    {"provisioner", ObjectKind::other},
    {"meta", ObjectKind::other},
    {"check", ObjectKind::other},
    {"ephemeral", ObjectKind::ephemeral},
    {"action", ObjectKind::other},
    {"list", ObjectKind::other},
    {"cleanup", ObjectKind::other},
}};

/// The first `wanted` from `at` on that is outside keys.
std::size_t find_outside_keys(std::string_view text, char wanted, std::size_t at = 0) {
  while (at < text.size() && text[at] != wanted) at = text[at] == '[' ? key_end(text, at) : at + 1;
  return at < text.size() ? at : kNowhere;
}

/// Where a legacy index starts in a resource's `type.name #0` or `type.name.0`.
std::size_t legacy_key_start(std::string_view object) {
  if (object.empty() || !is_digit(object.back())) return kNowhere;
  std::size_t mark = object.size() - 1;
  while (mark > 0 && is_digit(object[mark])) --mark;
  if (mark == 0 || (object[mark] != '#' && object[mark] != '.')) return kNowhere;
  if (object[mark] == '#') return mark - 1;
  const auto dots = std::ranges::count(object, '.') - (object.starts_with("data.") ? 1 : 0);
  return dots == 2 ? mark : kNowhere;
}

ObjectKind kind_of(std::string_view object) {
  const auto ends_word = [](char letter) { return letter == '.' || letter == '['; };
  const std::string_view first(object.begin(), std::ranges::find_if(object, ends_word));
  const auto* keyword = std::ranges::find(kKeywords, first, &Keyword::word);
  if (keyword != kKeywords.end()) return keyword->kind;

  object = object.substr(0, legacy_key_start(object));
  const std::size_t dot = find_outside_keys(object, '.');
  const bool is_type_and_name = dot != kNowhere &&
                                find_outside_keys(object, '.', dot + 1) == kNowhere &&
                                find_outside_keys(object, ' ') == kNowhere;
  return is_type_and_name ? ObjectKind::resource : ObjectKind::other;
}

struct Note {
  std::string_view opening;
  Role role;
};

// The first match wins.
constexpr auto kNotes = std::to_array<Note>({
    {"expand", Role::expand},
    {"prepare", Role::expand},
    {"close", Role::close},
    {"destroy deposed", Role::destroy_deposed},
    {"destroy", Role::destroy},
    {"deposed", Role::deposed},
    {"orphan", Role::orphan},
});

Role role_of(std::string_view note) {
  if (note.empty()) return Role::plain;
  for (const auto& [opening, role] : kNotes) {
    if (note.starts_with(opening)) return role;
  }
  return Role::other;
}

std::string_view key_of(const Address& address) {
  if (address.kind == ObjectKind::provider) return {};
  std::size_t start = address.object.find('[');
  if (start == kNowhere && address.is_resource_or_data()) start = legacy_key_start(address.object);
  return start == kNowhere ? std::string_view() : address.object.substr(start);
}

}  // namespace

std::size_t key_end(std::string_view text, std::size_t open) {
  bool quoted = false;
  for (std::size_t at = open + 1; at < text.size(); ++at) {
    if (text[at] == '"') quoted = !quoted;
    if (text[at] == ']' && !quoted) return at + 1;
    if (text[at] == '\\' && quoted) ++at;
  }
  return text.size();
}

Address parse_address(std::string_view name) {
  Address address;
  address.base = name;
  if (const std::size_t open = name.ends_with(')') ? find_outside_keys(name, '(') : kNowhere;
      open != kNowhere) {
    address.base = trim_end(name.substr(0, open));
    address.note = name.substr(open + 1, name.size() - open - 2);
  }

  constexpr std::string_view kModule = "module.";
  address.object = address.base;
  while (address.object.starts_with(kModule)) {
    const std::size_t dot = find_outside_keys(address.object, '.', kModule.size());
    if (dot == kNowhere) break;
    address.object.remove_prefix(dot + 1);
  }
  address.module = address.base.substr(0, address.base.size() - address.object.size());
  address.kind = kind_of(address.object);
  address.role = role_of(address.note);
  address.key = key_of(address);
  return address;
}

const Address& Addresses::operator[](NameId name) const {
  if (name >= by_name_.size()) by_name_.resize(names_->size());
  const Address*& address = by_name_[name];
  if (address == nullptr) address = &parsed_.emplace_back(parse_address((*names_)[name]));
  return *address;
}

std::vector<std::string_view> segments_of(std::string_view base) {
  std::vector<std::string_view> segments;
  for (std::size_t dot = 0; dot != kNowhere; base.remove_prefix(dot + 1)) {
    dot = find_outside_keys(base, '.');
    segments.push_back(base.substr(0, dot));
  }
  return segments;
}

std::string without_keys(std::string_view name) {
  std::string result;
  for (std::size_t open = name.find('['); open != kNowhere; open = name.find('[')) {
    result += name.substr(0, open);
    name.remove_prefix(key_end(name, open));
  }
  return result += name;
}

std::string_view common_module(std::string_view one, std::string_view other) {
  while (!other.starts_with(one)) one = parse_address(one.substr(0, one.size() - 1)).module;
  return one;
}

std::string with_modern_key(const Address& address) {
  const std::string_view object = address.object;
  const std::size_t start = address.is_resource_or_data() ? legacy_key_start(object) : kNowhere;
  if (start == kNowhere) return std::string(address.base);
  return fmt::format("{}{}[{}]", address.module, object.substr(0, start),
                     object.substr(object.find_last_of(".#") + 1));
}

std::string resource_of(const Address& address) {
  return without_keys(with_modern_key(address));
}

bool is_reserved_word(std::string_view segment) {
  const auto* keyword = std::ranges::find(kKeywords, segment, &Keyword::word);
  return keyword != kKeywords.end() && keyword->kind != ObjectKind::data &&
         keyword->kind != ObjectKind::module;
}

}  // namespace tfgd::model
