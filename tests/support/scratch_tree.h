#pragma once

#include <filesystem>
#include <initializer_list>
#include <string>
#include <utility>

#include "system/files.h"

namespace tfgd::test {

/// A temporary directory of files, each given by its path and text.
class ScratchTree {
 public:
  ScratchTree(std::initializer_list<std::pair<std::string, std::string>> files = {}) {
    for (const auto& [name, text] : files) write(name, text);
  }

  [[nodiscard]] const Path& path() const { return directory_.path(); }
  Path operator/(const std::string& name) const { return path() / name; }

  void write(const std::string& name, const std::string& text) const {
    system::write_private_file(path() / name, text);
  }
  void link(const std::string& name, const Path& target) const {
    std::filesystem::create_symlink(target, path() / name);
  }
  [[nodiscard]] std::string read(const std::string& name) const {
    return system::read_file(path() / name);
  }

 private:
  system::PrivateDirectory directory_;
};

}  // namespace tfgd::test
