#pragma once

// One provider, as Terraform sees it: the real schema, and values that are made up. It keeps no
// state, so any number of threads may ask at once.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "mock/schema.h"

namespace tfgd::mock {

struct Answer {
  /// The codes of gRPC.
  enum class Status : std::uint8_t { ok = 0, invalid = 3, refused = 7, unimplemented = 12 };

  Status status = Status::ok;
  std::string message;  ///< In protocol buffers.
};

class Provider {
 public:
  /// `usage` must outlive it.
  Provider(Schema schema, const Usage& usage) : schema_(std::move(schema)), usage_(usage) {}

  /// `method` is one of the service tfplugin6.Provider. It refuses to apply anything.
  [[nodiscard]] Answer answer(std::string_view method, std::string_view request) const;

 private:
  [[nodiscard]] std::optional<std::string> reply(std::string_view method,
                                                 std::string_view request) const;

  Schema schema_;
  const Usage& usage_;
};

}  // namespace tfgd::mock
