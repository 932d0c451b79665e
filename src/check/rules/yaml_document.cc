#include "check/rules/yaml_document.h"

#include <fmt/format.h>
#include <yaml-cpp/depthguard.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/text.h"
#include "check/rules/yaml_audit.h"
#include "model/glob.h"

namespace tfgd::check {
namespace {

constexpr std::size_t kDeepestNesting = 32;
constexpr std::size_t kMostValues = 2'000'000;
constexpr std::size_t kLongestText = 4096;

[[noreturn]] void refuse_at(const std::string& file, YAML::Mark mark, std::string_view why) {
  throw Error(fmt::format("{}:{}:{}: {}", file, std::max(mark.line, 0) + 1,
                          std::max(mark.column, 0) + 1, printable(why)));
}

std::string too_deep() {
  return fmt::format("nests deeper than the limit of {} levels", kDeepestNesting);
}

/// The likely cause, where the parser's own words do not name it.
std::string hint_for(const YAML::Exception& error, std::string_view text) {
  if (contains(error.msg, "anchor") || contains(error.msg, "alias")) {
    return "; a glob that starts with * needs quotes";
  }
  const auto at = static_cast<std::size_t>(error.mark.pos);
  if (at < text.size() && text[at] == ',') return "; remove this comma";
  if (contains(text, "\n\t")) return "; YAML is indented with spaces, not tabs";
  return text.starts_with("```") ? "; remove the Markdown fence" : "";
}

/// YAML ends a line at a lone CR too. yaml-cpp does not, so a comment would take in the next line.
std::string with_line_feeds(std::string_view text) {
  consume(text, "\xef\xbb\xbf");
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!text.substr(at).starts_with("\r\n")) plain += text[at] == '\r' ? '\n' : text[at];
  }
  return plain;
}

}  // namespace

YamlValue YamlValue::parse(const std::string& saved, const std::string& file,
                           std::string_view contents) {
  const std::string text = with_line_feeds(saved);
  std::vector<YAML::Node> documents;
  try {
    audit_yaml(text);
    documents = YAML::LoadAll(text);
  } catch (const YAML::DeepRecursion& error) {
    refuse_at(file, error.mark, too_deep());
  } catch (const YAML::Exception& error) {
    refuse_at(file, error.mark, error.msg + hint_for(error, text));
  }
  std::vector<YamlValue> values;
  for (const YAML::Node& document : documents) {
    if (!document.IsNull()) values.push_back({document, file, document.Mark()});
  }
  if (values.empty()) refuse_at(file, {}, fmt::format("the file holds no {}", contents));
  if (values.size() > 1)
    values[1].refuse(fmt::format("a file of {} is one YAML document{}", contents,
                                 contents == "rules" ? "; repeat --rules for more" : ""));

  std::size_t count = 0;
  values[0].check_size(0, count);
  return values[0];
}

// NOLINTNEXTLINE(misc-no-recursion): it is what limits the depth.
void YamlValue::check_size(std::size_t depth, std::size_t& values) const {
  if (depth > kDeepestNesting) refuse(too_deep());
  if (++values > kMostValues) {
    refuse(fmt::format("aliases expand past the limit of {} values", kMostValues));
  }
  if (node_.IsScalar() && node_.Scalar().size() > kLongestText) {
    refuse(fmt::format("this text is longer than the limit of {} bytes", kLongestText));
  }
  for (const auto& item : node_) {
    child(node_.IsMap() ? item.second : static_cast<const YAML::Node&>(item))
        .check_size(depth + 1, values);
  }
}

YamlValue YamlValue::child(const YAML::Node& node) const {
  return {node, file_, node.IsNull() ? mark_ : node.Mark()};
}

void YamlValue::refuse(std::string_view why) const {
  refuse_at(file_, mark_, why);
}

void YamlValue::refuse_choice(const std::vector<std::string_view>& choices) const {
  refuse(fmt::format("\"{}\" is not one of: {}", text(), fmt::join(choices, ", ")));
}

std::string YamlValue::text() const {
  if (!node_.IsScalar() || node_.Scalar().empty()) refuse("expected text here");
  if (!is_utf8(node_.Scalar())) refuse("this text is not UTF-8; save the file as UTF-8");
  return node_.Scalar();
}

bool YamlValue::flag() const {
  bool value = false;
  if (!YAML::convert<bool>::decode(node_, value)) refuse("expected true or false here");
  return value;
}

std::vector<YamlValue> YamlValue::list() const {
  if (!node_.IsSequence() && !node_.IsNull()) refuse("expected a list here");
  if (node_.size() == 0) refuse("this list is empty");
  std::vector<YamlValue> items;
  for (const YAML::Node& item : node_) items.push_back(child(item));
  return items;
}

std::vector<YamlValue> YamlValue::one_or_more() const {
  return is_list() ? list() : std::vector{*this};
}

// NOLINTNEXTLINE(misc-no-recursion): parse() has limited the depth.
YamlMap YamlValue::map(const std::vector<std::string_view>& keys) const {
  if (!node_.IsMap())
    refuse(fmt::format("expected a map here, with keys among: {}", fmt::join(keys, ", ")));
  std::map<std::string, YamlValue> members;
  for (const auto& entry : node_) {
    const YamlValue key = child(entry.first);
    const std::string name = key.text();
    if (name != "<<" && !name.starts_with("x-") && std::ranges::find(keys, name) == keys.end()) {
      key.refuse(fmt::format(R"(unknown key "{}"; the nearest is "{}")", name,
                             model::nearest_name(name, keys)));
    }
    if (!members.emplace(name, key.child(entry.second)).second) {
      key.refuse(fmt::format("duplicate key \"{}\"", name));
    }
  }
  if (const auto merge = members.extract("<<")) {
    for (const YamlValue& source : merge.mapped().one_or_more()) {
      const YamlMap merged = source.map(keys);
      members.insert(merged.members().begin(), merged.members().end());
    }
  }
  std::erase_if(members, [](const auto& member) { return member.first.starts_with("x-"); });
  return {*this, std::move(members)};
}

std::map<std::string, YamlValue> YamlValue::entries() const {
  if (!node_.IsMap()) refuse("expected a map here");
  std::map<std::string, YamlValue> members;
  for (const auto& entry : node_) {
    const YamlValue key = child(entry.first);
    if (!members.emplace(key.text(), key.child(entry.second)).second) {
      key.refuse(fmt::format("duplicate key \"{}\"", key.text()));
    }
  }
  return members;
}

// NOLINTNEXTLINE(misc-no-recursion): parse() has limited the depth.
std::string YamlValue::json() const {
  if (node_.IsNull()) return "null";
  if (node_.IsScalar()) {
    const bool is_typed = node_.Tag() == "?" && nlohmann::json::accept(node_.Scalar());
    return is_typed ? node_.Scalar() : nlohmann::json(node_.Scalar().empty() ? "" : text()).dump();
  }
  std::vector<std::string> parts;
  if (node_.IsSequence()) {
    for (const YAML::Node& item : node_) parts.push_back(child(item).json());
    return fmt::format("[{}]", fmt::join(parts, ","));
  }
  for (const auto& [key, value] : entries()) {
    parts.push_back(nlohmann::json(key).dump() + ":" + value.json());
  }
  return fmt::format("{{{}}}", fmt::join(parts, ","));
}

const YamlValue* YamlMap::find(const std::string& key) const {
  const auto member = members_.find(key);
  return member == members_.end() ? nullptr : &member->second;
}

const YamlValue& YamlMap::at(const std::string& key) const {
  const YamlValue* value = find(key);
  if (value == nullptr) whole_.refuse(fmt::format("the key \"{}\" is missing", key));
  return *value;
}

}  // namespace tfgd::check
