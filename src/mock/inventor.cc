#include "mock/inventor.h"

#include <fmt/format.h>
#include <nettle/base64.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "base/sha256.h"
#include "base/text.h"

namespace tfgd::mock {
namespace {

constexpr std::size_t kLongestTail = 3;

/// The first rule holds whose word is one of the name's. In a form, `{0}` is the number of a list's
/// member, `{1}` a letter for it, and `{2}` some digits of the seed.
struct Rule {
  std::string_view word;
  std::string_view form;
};

constexpr auto kTextRules = std::to_array<Rule>({
    {"ipv6", "2001:db8:{0}::/56"},
    {"cidr", "10.{0}.0.0/16"},
    {"arn", "arn:aws:mock:us-east-1:123456789012:mock/{2}/{2}/{2}"},
    {"json", R"({{"Version":"2012-10-17","Statement":[{{"Sid":"{2}","Effect":"Allow"}}]}})"},
    {"policy", R"({{"Version":"2012-10-17","Statement":[{{"Sid":"{2}","Effect":"Allow"}}]}})"},
    {"url", "https://{2}.example.test/{2}"},
    {"ip", "192.0.2.{0}"},
    {"email", "{2}@example.test"},
    {"domain", "{2}.example.test"},
    {"partition", "aws"},
    {"region", "us-east-1"},
    {"zone", "us-east-1{1}"},
    {"version", "1.{0}.0"},
    {"name", "mock-{2}"},
    {"id", "mock-{2}"},
});

/// For a value that has no type. The rest are lists if the name is plural, and else text.
constexpr auto kTypeRules = std::to_array<Rule>({
    {"tags", R"(["map","string"])"},
    {"labels", R"(["map","string"])"},
    {"enable", R"("bool")"},
    {"enabled", R"("bool")"},
    {"create", R"("bool")"},
    {"count", R"("number")"},
    {"size", R"("number")"},
    {"port", R"("number")"},
});

const Rule* rule_for(std::span<const Rule> rules, const std::string& name) {
  const std::vector<std::string_view> words = split(name, '_');
  const auto found = std::ranges::find_if(rules, [&](const Rule& rule) {
    return std::ranges::any_of(words, [&](std::string_view word) {
      return consume(word, rule.word) && (word.empty() || word == "s");
    });
  });
  return found == rules.end() ? nullptr : &*found;
}

/// By their first names, the rest of each.
std::map<std::string, std::set<Words>> branches_of(const std::set<Words>& tails) {
  std::map<std::string, std::set<Words>> branches;
  for (const Words& tail : tails) {
    if (!tail.empty()) branches[tail[0]].emplace(tail.begin() + 1, tail.end());
  }
  return branches;
}

Type guessed_type(const std::string& name, const std::set<Words>& tails) {
  if (!branches_of(tails).empty()) return Type::array({"map", "dynamic"});
  if (const Rule* rule = rule_for(kTypeRules, name)) return Type::parse(rule->form);
  const bool is_plural = name.ends_with('s') && !name.ends_with("ss") && !name.ends_with("us");
  return is_plural ? Type::array({"list", "string"}) : Type("string");
}

}  // namespace

void Usage::note(std::span<const std::string_view> traversal) {
  for (std::size_t at = 1; at < traversal.size(); ++at) {
    const auto tail = traversal.subspan(at + 1, std::min(traversal.size() - at - 1, kLongestTail));
    tails[std::string(traversal[at])].emplace(tail.begin(), tail.end());
  }
}

Value Inventor::invent(const Type& type, const std::string& name) const {
  const auto tails = usage_.tails.find(name);
  return invent(type, name, tails == usage_.tails.end() ? std::set<Words>() : tails->second, 0);
}

// NOLINTNEXTLINE(misc-no-recursion): a schema or a tail has an end.
Value Inventor::invent(const Type& type, const std::string& name, const std::set<Words>& tails,
                       std::size_t number) const {
  const std::string_view kind = kind_of(type);
  if (kind == "bool") return true;
  if (kind == "number") return 1;
  if (kind == "string") return text_for(name, number);
  if (kind == "dynamic") return invent(guessed_type(name, tails), name, tails, number);

  const Type& inner = type.at(1);
  std::map<std::string, std::set<Words>> branches = branches_of(tails);
  // Where any type will do and nothing is known of it, a string does.
  const Type member = inner == "dynamic" && branches.empty() ? Type("string") : inner;
  Value value = kind == "object" || kind == "map" ? Value::object() : Value::array();
  if (kind == "object") {
    for (const auto& [key, its_type] : inner.items())
      value[key] = invent(its_type, key, branches[key], 0);
  } else if (kind == "map") {
    if (branches.empty()) value["mock"] = invent(member, name, {}, 0);
    for (const auto& [key, rest] : branches) value[key] = invent(member, key, rest, 0);
  } else if (kind == "tuple") {
    for (const Type& its_type : inner) value.push_back(invent(its_type, name, tails, value.size()));
  } else {
    const std::size_t size = member == "string" ? list_size_ : 1;
    while (value.size() < size) value.push_back(invent(member, name, tails, value.size()));
  }
  return value;
}

std::string Inventor::text_for(const std::string& name, std::size_t number) const {
  const Sha256 digest = sha256(fmt::format("{}\n{}\n{}", seed_, name, number));
  const std::string digits = fmt::format("{:02x}", fmt::join(std::span(digest).first(6), ""));
  if (const Rule* rule = rule_for(kTextRules, name)) {
    return fmt::format(fmt::runtime(rule->form), number + 1, static_cast<char>('a' + number),
                       digits);
  }
  // Any other may be given to `base64decode`.
  std::string encoded(BASE64_ENCODE_RAW_LENGTH(digits.size()), '\0');
  const std::vector<std::uint8_t> bytes(digits.begin(), digits.end());
  base64_encode_raw(encoded.data(), bytes.size(), bytes.data());
  return encoded;
}

}  // namespace tfgd::mock
