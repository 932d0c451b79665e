#pragma once

// For reading JSON or MessagePack without building a document.

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace tfgd::inline base {

/// Ignores every value, and refuses what nests too deeply. Hide a member to hear its events.
class JsonEvents {
 public:
  explicit JsonEvents(std::size_t deepest) : deepest_(deepest) {}

  // NOLINTBEGIN(readability-named-parameter)
  bool start_object(std::size_t) { return ++depth_ <= deepest_; }
  bool start_array(std::size_t) { return ++depth_ <= deepest_; }
  bool end_object() { return depth_-- > 0; }
  bool end_array() { return depth_-- > 0; }
  static bool null() { return true; }
  static bool boolean(bool) { return true; }
  static bool number_integer(std::int64_t) { return true; }
  static bool number_unsigned(std::uint64_t) { return true; }
  static bool number_float(long double, const std::string&) { return true; }
  static bool string(std::string&) { return true; }
  static bool binary(std::vector<std::uint8_t>&) { return true; }
  static bool key(std::string&) { return true; }
  static bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception&) {
    return false;
  }
  // NOLINTEND(readability-named-parameter)

 protected:
  std::size_t depth_ = 0;

 private:
  std::size_t deepest_;
};

}  // namespace tfgd::inline base
