#include "cli/own_salt.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>

#include "base/error.h"

namespace tfgd::cli {
namespace {

std::filesystem::path state_folder() {
  if (const char* state = std::getenv("XDG_STATE_HOME"); state != nullptr && *state == '/')
    return state;
  const char* home = std::getenv("HOME");
  if (home == nullptr) throw Error("there is no HOME to keep a salt in; give --salt");
  return std::filesystem::path(home) / ".local/state";
}

/// The file appears whole or not at all, and the first of two processes wins.
void make_salt(const std::filesystem::path& file) {
  std::error_code seen_on_reading;
  std::filesystem::create_directories(file.parent_path(), seen_on_reading);
  std::filesystem::permissions(file.parent_path(), std::filesystem::perms::owner_all,
                               seen_on_reading);
  const std::string draft = fmt::format("{}.{}", file.string(), getpid());
  std::random_device random;
  std::ofstream(draft) << fmt::format("{:08x}{:08x}{:08x}{:08x}\n", random(), random(), random(),
                                      random());
  std::filesystem::create_hard_link(draft, file, seen_on_reading);
  std::filesystem::remove(draft, seen_on_reading);
}

}  // namespace

std::string own_salt() {
  const std::filesystem::path file = state_folder() / "tfgraphdiff/salt";
  if (!std::ifstream(file)) make_salt(file);
  std::string salt;
  if (!(std::ifstream(file) >> salt))
    throw Error(fmt::format("cannot keep a salt in {}; give --salt", file.string()));
  return salt;
}

}  // namespace tfgd::cli
