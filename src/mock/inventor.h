#pragma once

// Made-up values, by their types and names. They are plain JSON, and the same for the same seed.

#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "base/aliases.h"
#include "mock/value.h"

namespace tfgd::mock {

/// What a configuration's text shows of the values that it expects.
struct Usage {
  std::set<std::string, std::less<>> words;  ///< Those that may be types of resources.
  /// By each name that stands after a dot, the chains of names that follow it somewhere.
  std::map<std::string, std::set<Words>, std::less<>> tails;
  /// The user's own values, as JSON, by type of resource and attribute.
  std::map<std::pair<std::string, std::string>, std::string> given;

  /// Takes in a reference, such as `data.external.x.result.key`.
  void note(std::span<const std::string_view> traversal);
};

class Inventor {
 public:
  /// A list of strings gets `list_size` of them, and every other collection one member.
  Inventor(const Usage& usage, std::string seed, std::size_t list_size)
      : usage_(usage), seed_(std::move(seed)), list_size_(list_size) {}

  [[nodiscard]] Value invent(const Type& type, const std::string& name) const;

 private:
  [[nodiscard]] Value invent(const Type& type, const std::string& name,
                             const std::set<Words>& tails, std::size_t number) const;
  [[nodiscard]] std::string text_for(const std::string& name, std::size_t number) const;

  const Usage& usage_;
  std::string seed_;
  std::size_t list_size_;
};

}  // namespace tfgd::mock
