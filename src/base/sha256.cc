#include "base/sha256.h"

#include <nettle/sha2.h>

namespace tfgd::inline base {

Sha256 sha256(std::string_view text) {
  sha256_ctx context{};
  sha256_init(&context);
  sha256_update(&context, text.size(), reinterpret_cast<const std::uint8_t*>(text.data()));
  Sha256 digest{};
  sha256_digest(&context, digest.size(), digest.data());
  return digest;
}

}  // namespace tfgd::inline base
