#include "repository/file_view.h"

#include <unistd.h>

#include <deque>
#include <iterator>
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

const FileView& FileView::as_they_are() {
  static const FileView view;
  return view;
}

bool FileView::is_replaced(const Path& path) const {
  // In the order of paths, what a directory holds follows it at once.
  const auto next = replaced_.upper_bound(path);
  return next != replaced_.begin() && system::is_within(path, *std::prev(next));
}

Path FileView::resolve(const Path& path, const Gate& passes) const {
  constexpr int kMostLinks = 40;  // As in Linux.
  Path reached = "/";
  std::deque<Path> parts(path.begin(), path.end());
  for (int links = 0; !parts.empty();) {
    const Path part = std::move(parts.front());
    parts.pop_front();
    if (part.empty() || part == ".") continue;
    Path next = part == ".." ? reached.parent_path() : reached / part;
    const fs::file_type type = type_of(next);
    if (type == fs::file_type::symlink && ++links > kMostLinks) return next;
    if (passes && !passes(next, type)) return next;
    if (type == fs::file_type::symlink) {
      const Path target = fs::read_symlink(source_of(next));
      parts.insert(parts.begin(), target.begin(), target.end());
    } else {
      reached = std::move(next);
    }
  }
  return reached;
}

std::optional<std::string> FileView::read(const Path& path) const {
  Path source = source_of(path);
  fs::file_type type = own_type(source);
  if (type == fs::file_type::symlink) type = own_type(source = source_of(resolve(path)));
  if (type != fs::file_type::regular || ::access(source.c_str(), R_OK) != 0) return std::nullopt;
  return system::read_file(source);
}

void FileView::replace(const Path& path) {
  if (is_replaced(path)) return;
  auto next = replaced_.upper_bound(path);
  while (next != replaced_.end() && system::is_within(*next, path)) next = replaced_.erase(next);
  replaced_.insert(path);
  for (Path above = path.parent_path(); above_replaced_.insert(above).second;) {
    above = above.parent_path();
  }
}

Path FileView::source_of(const Path& path) const {
  const bool is_in_overlay =
      is_replaced(path) ||
      (has_replacements_below(path) && own_type(in_overlay(path)) == fs::file_type::directory);
  return is_in_overlay ? in_overlay(path) : path;
}

fs::file_type FileView::type_of(const Path& path) const {
  return own_type(source_of(path));
}

std::set<std::string> FileView::names_in(const Path& directory) const {
  std::set<std::string> names;
  const bool is_whole = is_replaced(directory);
  add_names(is_whole ? in_overlay(directory) : directory, names);
  if (is_whole || !has_replacements_below(directory)) return names;
  add_names(in_overlay(directory), names);
  std::erase_if(names, [&](const std::string& name) {
    return type_of(directory / name) == fs::file_type::not_found;
  });
  return names;
}

}  // namespace tfgd::repository
