#include "base/text.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdint>

namespace tfgd::inline base {
namespace {

bool is_plain_ascii(std::string_view text) {
  // Without an early exit, the compiler takes many letters at a time.
  std::uint8_t highest = 0;
  for (const char letter : text)
    highest = std::max(highest, static_cast<std::uint8_t>(letter - ' '));
  return highest <= '~' - ' ';
}

/// The code point at `at`, which moves past it. Negative for bytes that are not UTF-8.
std::int32_t next_code_point(std::string_view text, std::size_t& at) {
  std::int32_t code = -1;
  const auto size = utf8proc_iterate(reinterpret_cast<const std::uint8_t*>(text.data() + at),
                                     static_cast<utf8proc_ssize_t>(text.size() - at), &code);
  at += size > 0 ? static_cast<std::size_t>(size) : 1;
  return code;
}

bool is_control(std::int32_t code) {
  const utf8proc_category_t category = utf8proc_category(code);
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF ||
         category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
}

/// The code points that Unicode keeps out of interchange, some of which XML forbids.
bool is_noncharacter(std::int32_t code) {
  return (code >= 0xfdd0 && code <= 0xfdef) || (code & 0xfffe) == 0xfffe;
}

}  // namespace

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    parts.push_back(text.substr(0, end));
  }
  return parts;
}

std::string replace_all(std::string_view text, std::string_view part, std::string_view other) {
  std::string result;
  for (; !part.empty() && contains(text, part); text = after(text, part)) {
    result.append(before(text, part)).append(other);
  }
  return result.append(text);
}

bool is_utf8(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    if (next_code_point(text, at) < 0) return false;
  }
  return true;
}

std::string printable(std::string_view text) {
  if (is_plain_ascii(text)) return std::string(text);
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    const std::int32_t code = next_code_point(text, at);
    const std::string_view bytes = text.substr(start, at - start);
    if (code < 0) {
      for (const unsigned char byte : bytes) result += fmt::format("\\x{:02x}", byte);
    } else if (is_control(code) || is_noncharacter(code)) {
      result += fmt::format("\\u{:04x}", code);
    } else {
      result += bytes;
    }
  }
  return result;
}

}  // namespace tfgd::inline base
