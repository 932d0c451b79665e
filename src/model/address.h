#pragma once

// The parts of a vertex name:
//
//     module.cell["a.b"].aws_vpc.main[0] (destroy deposed 9871d974)
//     └───── module ───┘ └─── object ──┘  └──────── note ────────┘
//
// Keys may hold dots, spaces, brackets and escaped quotes.

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "base/names.h"

namespace tfgd::model {

enum class ObjectKind : std::uint8_t {
  resource,
  data,
  ephemeral,
  provider,
  variable,
  value,
  module,
  other
};

/// What a vertex does for its object, as its note tells.
enum class Role : std::uint8_t {
  plain,   ///< It has no note.
  expand,  ///< Stands for all instances: `(expand)`, `(prepare state)`, `(prepare)`.
  close,
  destroy,
  destroy_deposed,  ///< The object may have been deposed by this very run.
  deposed,
  orphan,
  other,
};

/// The views are into the name that was parsed.
struct Address {
  std::string_view base;    ///< Module and object.
  std::string_view module;  ///< With its final dot, or empty.
  std::string_view object;
  std::string_view note;  ///< Without parentheses.
  ObjectKind kind = ObjectKind::other;
  Role role = Role::plain;
  std::string_view key;  ///< The object's own, as `[0]`, ` #0` or `.0`; empty if it has none.

  [[nodiscard]] bool is_resource_or_data() const {
    return kind == ObjectKind::resource || kind == ObjectKind::data;
  }
  [[nodiscard]] bool destroys() const {
    return role == Role::destroy || role == Role::destroy_deposed;
  }
  /// Whether it names one instance of its object, or of a module on the way there.
  [[nodiscard]] bool has_keys() const {
    return !key.empty() || module.find('[') != std::string_view::npos;
  }
  /// Which deposed object a vertex is about: the end of its note. Empty for other roles.
  [[nodiscard]] std::string_view deposed_key() const {
    const bool is_deposed = role == Role::deposed || role == Role::destroy_deposed;
    return is_deposed ? note.substr(note.rfind(' ') + 1) : std::string_view();
  }
};

Address parse_address(std::string_view name);

/// The address of a module, from the form that has a final dot.
inline std::string_view call_of(std::string_view module) {
  return module.substr(0, module.size() - (module.ends_with('.') ? 1 : 0));
}

/// What follows a name to mean the destruction of what it names.
inline constexpr std::string_view kDestroySuffix = " (destroy)";
inline std::string destruction_of(std::string_view name) {
  return std::string(name).append(kDestroySuffix);
}

/// The names of a table, each parsed when it is first asked for. References stay valid.
class Addresses {
 public:
  explicit Addresses(const NameTable& names) : names_(&names) {}

  [[nodiscard]] const Address& operator[](NameId name) const;

 private:
  const NameTable* names_;
  mutable std::vector<const Address*> by_name_;
  mutable std::deque<Address> parsed_;
};

/// Where the key ends that opens at `text[open]`: one past its bracket.
std::size_t key_end(std::string_view text, std::size_t open);

/// Splits at the dots that are outside keys.
std::vector<std::string_view> segments_of(std::string_view base);

std::string without_keys(std::string_view name);

/// The innermost module that holds both. Each has its final dot, or is empty.
std::string_view common_module(std::string_view one, std::string_view other);

/// The module and object with `aws_vpc.a #0` and `aws_vpc.a.0` written as `aws_vpc.a[0]`.
std::string with_modern_key(const Address& address);

/// The resource that a vertex belongs to: its address without keys or note.
std::string resource_of(const Address& address);

/// Whether a segment starts the address of something that is not a resource or a data source.
bool is_reserved_word(std::string_view segment);

}  // namespace tfgd::model
