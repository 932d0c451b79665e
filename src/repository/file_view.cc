#include "repository/file_view.h"

#include <system_error>

namespace tfgd::repository {
namespace {

namespace fs = std::filesystem;

fs::file_type own_type(const Path& path) {
  std::error_code ignored;
  return fs::symlink_status(path, ignored).type();
}

void add_names(const Path& directory, std::set<std::string>& names) {
  if (own_type(directory) != fs::file_type::directory) return;
  std::error_code error;
  for (fs::directory_iterator entry(directory, error), end; entry != end; entry.increment(error)) {
    names.insert(entry->path().filename());
  }
}

}  // namespace

void FileView::replace(const Path& path) {
  replaced_.insert(path);
  for (Path above = path.parent_path(); above_replaced_.insert(above).second;) {
    above = above.parent_path();
  }
}

Path FileView::source_of(const Path& path) const {
  const bool is_in_overlay =
      replaced_.contains(path) ||
      (has_replacements_below(path) && own_type(in_overlay(path)) == fs::file_type::directory);
  return is_in_overlay ? in_overlay(path) : path;
}

fs::file_type FileView::type_of(const Path& path) const {
  return own_type(source_of(path));
}

std::set<std::string> FileView::names_in(const Path& directory) const {
  std::set<std::string> names;
  add_names(directory, names);
  if (!has_replacements_below(directory)) return names;
  add_names(in_overlay(directory), names);
  std::erase_if(names, [&](const std::string& name) {
    return type_of(directory / name) == fs::file_type::not_found;
  });
  return names;
}

}  // namespace tfgd::repository
