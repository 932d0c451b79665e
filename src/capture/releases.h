#pragma once

// The releases that this machine has: on the PATH, and where version managers keep theirs. Nothing
// is downloaded.

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "capture/terraform.h"
#include "repository/pins.h"

namespace tfgd::capture {

class Releases {
 public:
  /// `probe` is what to ask a binary for its version with: it lacks only the program.
  explicit Releases(system::Command probe) : probe_(std::move(probe)) {}

  /// `name` is a path, a name on the PATH, or a version such as `1.5.7` or `tofu@1.11.5`. Without
  /// one: terraform, or else tofu. Throws, with the remedy, if there is none.
  Path find(const std::optional<std::string>& name);

  /// None if it is not installed. For "1.5", the newest that starts so.
  std::optional<Path> find(const repository::Pin& pin);

  /// Throws if the binary does not say.
  const dialect::Release& release_of(const Path& binary);

 private:
  [[nodiscard]] std::vector<Path> candidates_on_path(model::Product product) const;

  system::Command probe_;
  std::map<Path, dialect::Release> known_;
  std::map<std::pair<model::Product, std::string>, std::optional<Path>> found_;
};

/// "Terraform 1.5.7 is not installed; run: tfenv install 1.5.7"
std::string how_to_install(const repository::Pin& pin);

}  // namespace tfgd::capture
