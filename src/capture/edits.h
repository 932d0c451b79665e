#pragma once

// Changes to the configuration in a copy. They keep every line where it was, so that Terraform's
// places are those of the user's files.

#include <map>
#include <string>
#include <string_view>

#include "repository/config/module.h"

namespace tfgd::capture {

class Edits {
 public:
  /// `part` is a view into the file's text. An edit within another is left out.
  void replace(const repository::SourceFile& file, std::string_view part, std::string text);

  /// Puts the argument's expression between two texts, in either syntax.
  void wrap(repository::Statement argument, std::string_view opening, std::string_view closing);

  void remove(repository::Statement statement);

  [[nodiscard]] std::string text_of(const repository::SourceFile& file) const;

  /// The files must still exist, in memory too.
  void write() const;

 private:
  struct Edit {
    std::size_t size = 0;
    std::string text;
  };
  std::map<const repository::SourceFile*, std::map<std::size_t, Edit>> edits_;  ///< By offset.
};

}  // namespace tfgd::capture
