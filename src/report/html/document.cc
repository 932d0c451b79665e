#include "report/html/document.h"

#include <fmt/core.h>
#include <nettle/base64.h>

#include <nlohmann/json.hpp>

#include "base/sha256.h"

namespace tfgd::report {
namespace {

/// How a Content-Security-Policy names the one inline text that it lets through.
std::string hash_source(std::string_view text) {
  const Sha256 digest = sha256(text);
  std::string encoded(BASE64_ENCODE_RAW_LENGTH(digest.size()), '\0');
  base64_encode_raw(encoded.data(), digest.size(), digest.data());
  return fmt::format("'sha256-{}'", encoded);
}

/// Without a "<", nothing can end the script element or start a comment in it.
std::string inert(const Json& data) {
  const std::string json = data.dump(-1, ' ', false, Json::error_handler_t::replace);
  std::string text;
  text.reserve(json.size());
  for (const char letter : json) {
    text += letter == '<' ? std::string_view("\\u003c") : std::string_view(&letter, 1);
  }
  return text;
}

}  // namespace

std::string html_document(const Json& report) {
  const std::string policy = fmt::format(
      "default-src 'none'; script-src {}; style-src {}; img-src data:; base-uri 'none'; "
      "form-action 'none'; require-trusted-types-for 'script'; trusted-types 'none'",
      hash_source(kPageScript), hash_source(kPageStyle));
  return fmt::format(fmt::runtime(kPageHtml), fmt::arg("policy", policy),
                     fmt::arg("style", kPageStyle), fmt::arg("data", inert(report)),
                     fmt::arg("script", kPageScript));
}

std::size_t size_in_page(const Json& part) {
  return inert(part).size();
}

}  // namespace tfgd::report
