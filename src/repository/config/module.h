#pragma once

// What a module's files say that bears on running it in a copy.

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/version.h"
#include "system/files.h"

namespace tfgd::repository {

/// Whether Terraform or OpenTofu would read a file of this name as part of a module.
bool is_configuration_file(std::string_view name);

/// Where a value stands.
struct Spot {
  Path file;
  std::size_t offset = 0;
  std::size_t size = 0;  ///< Without quotes. 0 for a value that is not one word or one string.
};

struct VersionPin {
  std::string constraint;
  Spot spot;
};

/// A `prevent_destroy` that is not plainly false.
struct DestroyGuard {
  std::string type;
  std::string name;
  Spot spot;
};

/// Pins and guards are in the order of their files and offsets.
struct Module {
  std::map<std::string, std::string> sources;  ///< Of the modules that it calls, by their names.
  /// Each path that climbs out with `..`, anywhere in its files or variable files, as far as it is
  /// spelt out: "${path.module}/../build/${var.name}.zip" gives "../build/".
  std::vector<std::string> outside_paths;
  std::vector<VersionPin> pins;
  std::vector<DestroyGuard> guards;
  std::string last_file;  ///< The name that sorts last, which an override file has to beat.
  bool has_backend = false;
  bool asks_where_it_is = false;  ///< It uses `path.cwd` or `abspath`.
};

/// Reads the files that `product` would, or without one, those that either would.
Module read_module(const Path& directory, std::optional<model::Product> product);

}  // namespace tfgd::repository
