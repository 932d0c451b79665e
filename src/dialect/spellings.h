#pragma once

// One name for one thing in every version. docs/names.md has the table.

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "model/address.h"
#include "model/phase.h"

namespace tfgd::dialect {

/// What a vertex is, in the words of no particular version.
struct Meaning {
  std::string name;
  std::string resource;  ///< The resource or data source that it belongs to, if any.
  std::string action;    ///< `resource`, `resource (destroy)`, or empty if it does neither.
  std::string instance;  ///< The action with its keys.
  model::ObjectKind kind = model::ObjectKind::other;
  std::string_view deposed_key;  ///< A view into the logged name; empty if it has none.
};

/// What a name does not say of itself.
enum class Context : std::uint8_t {
  other,
  applying,         ///< It is in an apply or destroy graph.
  planned_destroy,  ///< Its vertex's type plans a destruction.
  all_instances,    ///< It is the address of a whole resource, not of an instance without a key.
};

/// How a release writes a string key.
enum class KeyQuoting : std::uint8_t {
  go,   ///< `["${a}\x01"]`
  hcl,  ///< `["$${a}\u0001"]`, which is canonical.
};

class Canonicalizer {
 public:
  /// The default is the canonical way.
  void read_keys_as(KeyQuoting quoting) { quoting_ = quoting; }
  /// Shows it a vertex of the run. Every provider must be seen before meaning() is asked.
  void notice_vertex(std::string_view logged);
  /// From now on the resource, instance or module `from` goes by the name `to`. If that leaves
  /// its address vacant, so does all else that has the address.
  void follow_move(std::string_view from, std::string_view to, bool vacates = true);

  [[nodiscard]] Meaning meaning(std::string_view logged, Context context) const;
  /// False if meaning() is sure to give the same in this context as in `Context::other`.
  [[nodiscard]] bool is_changed_by(Context context, std::string_view logged) const;

 private:
  [[nodiscard]] std::string provider_name(std::string_view base) const;
  /// `is_whole` if the address stands for all instances.
  [[nodiscard]] std::string moved(std::string address, bool is_whole) const;
  [[nodiscard]] std::optional<std::string> moved_once(std::string_view address,
                                                      bool is_whole) const;

  KeyQuoting quoting_ = KeyQuoting::hcl;
  std::map<std::string, std::set<std::string>, std::less<>> sources_by_type_;
  std::map<std::string, std::string, std::less<>> moves_;
  std::map<std::string, std::string>
      renames_;  ///< The moves that change more than keys, without keys.
};

/// Tells a vertex from console output where no type does.
bool is_vertex_name(std::string_view text);

/// Whether it is a vertex that nearly every other is tied to, as a provider or the root is.
bool is_plumbing(const model::Address& vertex);

/// A vertex name without the id that `terraform import` was given, which may be a secret, or a
/// pointer, which differs from run to run.
std::string without_values(std::string_view logged);

}  // namespace tfgd::dialect
