#pragma once

// The release that a version manager's file chooses for a directory.

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "model/version.h"
#include "repository/file_view.h"

namespace tfgd::repository {

enum class Manager : std::uint8_t { tfenv, asdf, mise };

struct Pin {
  model::Product product = model::Product::terraform;
  std::string version;  ///< As it is written: it may be "1.5", "latest" or a constraint.
  Path file;
  Manager manager =
      Manager::tfenv;  ///< Whose kind of file it is; tofuenv and tenv share the first.

  /// Whether it is one version, or the start of one.
  [[nodiscard]] bool is_number() const;

  friend bool operator==(const Pin& one, const Pin& other) {
    return one.product == other.product && one.version == other.version;
  }
};

bool is_pin_file(const Path& file);

class Pins {
 public:
  explicit Pins(const FileView& files) : files_(files) {}

  /// That of the nearest file, in the directory or above it. Throws if one that may have it is
  /// malformed.
  std::optional<Pin> at(const Path& directory);

 private:
  const FileView& files_;
  std::map<Path, std::optional<Pin>> known_;  ///< Of each directory by itself.
};

}  // namespace tfgd::repository
