#pragma once

// Strict reading of YAML: every mistake is an Error that starts "file:line:column: ".

#include <yaml-cpp/yaml.h>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/enum_names.h"
#include "base/line_number.h"

namespace tfgd::check {

class YamlMap;

class YamlValue {
 public:
  /// Refuses text that is not one document, nests too deeply or has aliases that expand too far.
  static YamlValue parse(const std::string& saved, const std::string& file,
                         std::string_view contents = "rules");

  [[noreturn]] void refuse(std::string_view why) const;
  [[nodiscard]] LineNumber line() const { return static_cast<LineNumber>(mark_.line) + 1; }
  [[nodiscard]] bool is_list() const { return node_.IsSequence(); }

  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool flag() const;
  /// Refuses an empty list.
  [[nodiscard]] std::vector<YamlValue> list() const;
  /// A list, or one value in place of it.
  [[nodiscard]] std::vector<YamlValue> one_or_more() const;
  /// Follows `<<` merges. Keys that start with "x-" are free for anchors.
  [[nodiscard]] YamlMap map(const std::vector<std::string_view>& keys) const;

  /// Of a map whose keys are the user's own.
  [[nodiscard]] std::map<std::string, YamlValue> entries() const;
  /// Any value, as JSON. An unquoted number, `true`, `false` or `null` keeps its type.
  [[nodiscard]] std::string json() const;
  [[nodiscard]] bool is_scalar() const { return node_.IsScalar(); }

  template <typename Enum>
  [[nodiscard]] Enum choice() const {
    const std::optional<Enum> value = from_name<Enum>(text());
    if (!value) refuse_choice({kNames<Enum>.begin(), kNames<Enum>.end()});
    return *value;
  }
  [[noreturn]] void refuse_choice(const std::vector<std::string_view>& choices) const;

 private:
  YamlValue(const YAML::Node& node, std::string file, YAML::Mark mark)
      : node_(node), file_(std::move(file)), mark_(mark) {}

  [[nodiscard]] YamlValue child(const YAML::Node& node) const;
  void check_size(std::size_t depth, std::size_t& values) const;

  YAML::Node node_;
  std::string file_;
  YAML::Mark mark_;
};

class YamlMap {
 public:
  YamlMap(YamlValue whole, std::map<std::string, YamlValue> members)
      : whole_(std::move(whole)), members_(std::move(members)) {}

  [[nodiscard]] const YamlValue* find(const std::string& key) const;
  /// Refuses a map that lacks the key.
  [[nodiscard]] const YamlValue& at(const std::string& key) const;
  [[nodiscard]] const std::map<std::string, YamlValue>& members() const { return members_; }

 private:
  YamlValue whole_;
  std::map<std::string, YamlValue> members_;
};

}  // namespace tfgd::check
