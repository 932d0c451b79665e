#pragma once

// A provider's schema, in the JSON of `terraform providers schema`, and the file that keeps one.

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "mock/inventor.h"

namespace tfgd::mock {

/// Has "attributes" and "block_types", or is the "nested_type" of an attribute.
using Block = nlohmann::json;

struct Schema {
  /// By section, such as "resource_schemas", and then by name. The section "provider" has one
  /// entry.
  std::map<std::string, std::map<std::string, nlohmann::json, std::less<>>, std::less<>> sections;
  Words provider_meta;  ///< The names of its attributes, which the JSON leaves out.

  /// Throws if there is none.
  [[nodiscard]] const nlohmann::json& at(std::string_view section, std::string_view name) const;
};

/// The members of an object, or none if it lacks the key.
const nlohmann::json& members_at(const nlohmann::json& object, const char* key);

Type type_of_block(const Block& block);
Type type_of_attribute(const nlohmann::json& attribute);
Type type_of_nested_block(const nlohmann::json& nested);

/// Schemas by address and version. A file that is damaged, or only half written, is not there.
class SchemaCache {
 public:
  explicit SchemaCache(Path folder) : folder_(std::move(folder)) {}

  struct Entry {
    std::string version;
    bool is_whole = false;  ///< A release printed it that knows every part of a schema.
    bool is_fresh = false;  ///< It was the newest version within the last day.
  };
  [[nodiscard]] std::vector<Entry> entries_of(const std::string& address) const;

  /// Only the types that `usage` names.
  [[nodiscard]] std::optional<Schema> load(const std::string& address, const std::string& version,
                                           const Usage& usage) const;

  /// `printed` is the output for a configuration with that one provider.
  void store(const std::string& address, const std::string& version, std::string_view printed,
             bool is_whole) const;
  void refresh(const std::string& address, const std::string& version) const;

 private:
  [[nodiscard]] Path file_of(const std::string& address, const std::string& version) const;

  Path folder_;
};

}  // namespace tfgd::mock
