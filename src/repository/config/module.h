#pragma once

// A module's files, each with its outline.

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/version.h"
#include "repository/config/expression.h"
#include "repository/config/outline.h"
#include "repository/file_view.h"

namespace tfgd::repository {

/// Whether Terraform or OpenTofu would read a file of this name as part of a module.
bool is_configuration_file(std::string_view name);

/// Whether a file of this name makes its directory a Terragrunt unit.
bool is_unit_file(std::string_view name);

/// Whether a file of this name has variables' values, or lists the units of a Terragrunt stack.
bool is_input_file(std::string_view name);

/// Its items point into its text, so it stays where it is made.
struct SourceFile {
  SourceFile(Path its_path, std::string its_text);
  SourceFile(const SourceFile&) = delete;
  SourceFile& operator=(const SourceFile&) = delete;
  ~SourceFile() = default;

  /// Of a view into the text.
  [[nodiscard]] std::size_t offset_of(std::string_view part) const {
    return static_cast<std::size_t>(part.data() - text.data());
  }
  [[nodiscard]] std::uint32_t line_of(std::string_view part) const;

  Path path;
  std::string text;
  Syntax syntax;
  std::vector<OutlineItem> items;
};

struct Statement {
  const SourceFile* file = nullptr;
  const OutlineItem* item = nullptr;

  const OutlineItem* operator->() const { return item; }
};

struct Module {
  std::deque<SourceFile> files;  ///< In the order in which they apply, so override files last.

  /// In that order.
  [[nodiscard]] std::vector<Statement> find(Pattern pattern) const;
  [[nodiscard]] bool has(Pattern pattern) const { return !find(pattern).empty(); }

  /// With its locals, which point into it.
  [[nodiscard]] Scope scope() const;
};

/// Reads the files that `product` would, or without one, those that either would.
Module read_module(const Path& directory, std::optional<model::Product> product = std::nullopt,
                   const FileView& view = FileView::as_they_are());

/// Each path that climbs out with `..`, as far as it is spelt out:
/// "${path.module}/../build/${var.name}.zip" gives "../build/".
Words climbing_paths(std::string_view text);

}  // namespace tfgd::repository
