#include "model/version.h"

#include <charconv>

#include "input/text.h"

namespace tfgd {

std::optional<Version> parse_version(std::string_view text) {
  consume(text, "v");
  Version version;
  for (int* part : {&version.major, &version.minor, &version.patch}) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), *part);
    if (error != std::errc()) return std::nullopt;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    if (!consume(text, ".")) break;
  }
  return version;
}

bool is_newer_than_known(Product product, Version version) {
  return version >= (product == Product::terraform ? Version{1, 17} : Version{1, 13});
}

}  // namespace tfgd
