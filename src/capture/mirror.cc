#include "capture/mirror.h"

#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <deque>
#include <system_error>
#include <utility>

#include "base/limits.h"
#include "system/interrupt.h"

namespace tfgd::capture {
namespace {

namespace fs = std::filesystem;
using fs::file_type;

constexpr std::size_t kMostSmallFiles = 5'000;
constexpr std::uintmax_t kMostSmallBytes = 256 * kMiB;
constexpr int kMostLinksInPath = 40;  // As in Linux.

/// Not even linked, since `init` would write through the link.
constexpr std::string_view kDataDirectory = ".terraform";

Path take_last(std::vector<Path>& paths) {
  Path last = std::move(paths.back());
  paths.pop_back();
  return last;
}

}  // namespace

Mirror::Mirror(Path root, const repository::FileView& files, std::set<Path> uncopied)
    : root_(std::move(root)), files_(files), uncopied_(std::move(uncopied)) {
  open("/");
}

Path Mirror::copy(const Path& path) {
  const Path reached = reach(path);
  copy_small_ones(copy_tree(reached));
  return place_of(reached);
}

void Mirror::copy_if_small(const Path& path) {
  copy_small_ones({path});
}

bool Mirror::holds(const Path& path) const {
  return system::is_within(fs::weakly_canonical(path), root_);
}

bool Mirror::is_uncopied(const Path& path) const {
  const Path name = path.filename();
  return name == kDataDirectory || name == ".git" || name == ".terragrunt-cache" ||
         uncopied_.contains(path);
}

bool Mirror::is_small(const Path& path) const {
  std::size_t count = 0;
  std::uintmax_t bytes = 0;
  for (std::vector<Path> waiting{path}; !waiting.empty();) {
    const Path next = take_last(waiting);
    if (copied_.contains(next) || is_uncopied(next)) continue;
    const file_type type = files_.type_of(next);
    if (type == file_type::directory) {
      for (const std::string& name : files_.names_in(next)) waiting.push_back(next / name);
    } else if (std::error_code ignored; type == file_type::regular) {
      bytes += std::min(fs::file_size(files_.source_of(next), ignored), kMostSmallBytes + 1);
    }
    if (++count > kMostSmallFiles || bytes > kMostSmallBytes) return false;
  }
  return true;
}

Path Mirror::reach(const Path& path) {
  Path reached = "/";
  std::deque<Path> parts(path.begin(), path.end());
  for (int links = 0; !parts.empty();) {
    const Path part = std::move(parts.front());
    parts.pop_front();
    if (part.empty() || part == ".") continue;
    Path next = part == ".." ? reached.parent_path() : reached / part;
    const file_type type = files_.type_of(next);
    if (type == file_type::symlink && ++links <= kMostLinksInPath) {
      const Path target = fs::read_symlink(files_.source_of(next));
      parts.insert(parts.begin(), target.begin(), target.end());
      continue;
    }
    if (type != file_type::directory || part == kDataDirectory || uncopied_.contains(next)) {
      return next;
    }
    open(next);
    reached = next;
  }
  return reached;
}

void Mirror::open(const Path& directory) {
  for (std::vector<Path> waiting{directory}; !waiting.empty();) {
    const Path parent = take_last(waiting);
    if (!opened_.insert(parent).second) continue;
    if (fs::is_symlink(place_of(parent))) fs::remove(place_of(parent));
    fs::create_directory(place_of(parent));

    for (const std::string& name : files_.names_in(parent)) {
      if (name == kDataDirectory) continue;
      const Path path = parent / name;
      const file_type type = files_.type_of(path);
      if (type == file_type::directory && files_.has_replacements_below(path)) {
        waiting.push_back(path);
      } else if (std::error_code vanished; type == file_type::symlink) {
        const Path target = fs::read_symlink(files_.source_of(path), vanished);
        if (vanished) continue;
        fs::create_symlink(target.is_absolute() ? place_of(target) : target, place_of(path));
      } else {
        fs::create_symlink(files_.source_of(path), place_of(path));
      }
    }
  }
}

std::vector<Path> Mirror::copy_tree(const Path& top) {
  std::vector<Path> links;
  for (std::vector<Path> waiting{top}; !waiting.empty();) {
    system::throw_if_interrupted();
    const Path path = take_last(waiting);
    if (is_uncopied(path) || !copied_.insert(path).second) continue;
    const Path source = files_.source_of(path);
    const file_type type = files_.type_of(path);
    if (type == file_type::symlink) {
      links.push_back(path);
    } else if (type == file_type::directory) {
      open(path);
      for (const std::string& name : files_.names_in(path)) waiting.push_back(path / name);
    } else if (type == file_type::regular && ::access(source.c_str(), R_OK) == 0) {
      fs::remove(place_of(path));
      fs::copy_file(source, place_of(path));
    }
  }
  return links;
}

void Mirror::copy_small_ones(std::vector<Path> paths) {
  while (!paths.empty()) {
    const Path reached = reach(take_last(paths));
    if (!measured_.insert(reached).second || !is_small(reached)) continue;
    for (Path& link : copy_tree(reached)) paths.push_back(std::move(link));
  }
}

}  // namespace tfgd::capture
