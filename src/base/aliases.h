#pragma once

// The names by which every folder that touches files or programs knows these.

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace tfgd::inline base {

using Path = std::filesystem::path;
using Words = std::vector<std::string>;
using Environment = std::map<std::string, std::string, std::less<>>;

}  // namespace tfgd::inline base
