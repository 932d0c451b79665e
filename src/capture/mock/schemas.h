#pragma once

// Which providers a configuration needs, and their schemas. A real provider is started for nothing
// else, and in a configuration that has nothing else.

#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "capture/workdir.h"
#include "mock/schema.h"

namespace tfgd::capture {

inline constexpr std::string_view kBuiltInProvider = "terraform.io/builtin/terraform";

struct Requirement {
  Words constraints;
  Words meta;  ///< The attributes of its `provider_meta` blocks.
};

/// By address, as in ProviderVersions.
using Requirements = std::map<std::string, Requirement>;

void add_requirements(const repository::Module& module, Requirements& requirements);

class SchemaSource {
 public:
  /// `scratch` is a private directory.
  SchemaSource(Workdir& workdir, Path scratch);

  /// The version, and its schema. `preferred` is taken if the constraints allow it, and may be
  /// empty. Throws a Failure or an Error if the provider cannot be had.
  std::pair<std::string, mock::Schema> schema_of(const std::string& address,
                                                 const Words& constraints,
                                                 const std::string& preferred,
                                                 const mock::Usage& usage);

 private:
  /// Returns the version that `init` chose.
  std::string fetch(const std::string& address, const std::string& constraint);
  [[nodiscard]] bool is_good_enough(const mock::SchemaCache::Entry& entry) const;

  Terraform terraform_;
  Words init_options_;
  Path scratch_;
  mock::SchemaCache cache_;
};

}  // namespace tfgd::capture
