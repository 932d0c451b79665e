#include "dialect/fact_line.h"

#include <algorithm>
#include <charconv>

#include "base/enum_names.h"
#include "base/sorted.h"
#include "base/text.h"
#include "model/address.h"
#include "model/version.h"

namespace tfgd::dialect {
namespace {

std::optional<NamePair> split_at(std::string_view text, std::string_view words) {
  const std::size_t at = find_outside_keys(text, words);
  if (at == kNowhere || at == 0) return std::nullopt;
  return NamePair{text.substr(0, at), text.substr(at + words.size())};
}

std::optional<model::Place> place_at(std::string_view file, std::string_view digits) {
  model::Place place{printable(file)};
  std::from_chars(digits.data(), digits.data() + digits.size(), place.line);
  if (file.empty() || place.line == 0) return std::nullopt;
  return place;
}

std::optional<model::Place> parse_range(std::string_view text) {
  if (consume(text, "hcl.Range{Filename:")) {
    std::string storage;
    const std::string_view file = take_quoted(text, storage);
    return place_at(file, after(text, "Line:"));
  }
  const std::size_t colon = text.rfind(':');
  if (colon == kNowhere) return std::nullopt;
  return place_at(text.substr(0, colon), text.substr(colon + 1));
}

std::optional<model::ProviderVersion> provider_at(std::string_view type, std::string_view version) {
  if (type.empty() || !model::parse_version(version)) return std::nullopt;
  return model::ProviderVersion{printable(type), printable(version)};
}

/// The address without `[*]`, if it is that of a resource or a module.
std::optional<std::string> move_endpoint(std::string_view text) {
  std::string address;
  while (const std::optional<NamePair> parts = split_at(text, "[*]")) {
    address += parts->first;
    text = parts->second;
  }
  address += text;
  const model::Address parsed = model::parse_address(address);
  const bool can_move = parsed.is_resource_or_data() || parsed.kind == model::ObjectKind::module;
  if (!can_move || find_outside_keys(address, " ") != kNowhere) return std::nullopt;
  return address;
}

}  // namespace

std::optional<PlaceLine> parse_place(std::string_view text, std::string& storage) {
  const std::string_view vertex = take_quoted(text, storage);
  const std::optional<model::Place> place = parse_range(after(text, " from "));
  if (!place) return std::nullopt;
  return PlaceLine{vertex, *place};
}

bool places_removed_block(std::string_view text) {
  return contains(text, ") removed block from ");
}

std::optional<model::ProviderVersion> parse_locked_provider(std::string_view text) {
  const std::string_view source = before(text, " has ");
  return provider_at(source.substr(source.rfind('/') + 1), before(after(text, " has "), " "));
}

std::optional<model::ProviderVersion> parse_started_provider(std::string_view text) {
  std::string_view file = before(text, " args=");
  file.remove_prefix(file.find_last_of("/\\") + 1);
  consume_end(file, "\"");
  consume_end(file, ".exe");
  if (!consume(file, "terraform-provider-")) return std::nullopt;
  return provider_at(before(file, "_v"), before(after(file, "_v"), "_x"));
}

std::optional<std::string> parse_dead_provider(std::string_view text) {
  std::string_view file = before(text, " error=");
  if (file == text) return std::nullopt;
  file.remove_prefix(file.find_last_of("/\\") + 1);
  if (!consume(file, "terraform-provider-")) return std::nullopt;
  return printable(file.substr(0, file.find_first_of("_. \"")));
}

std::optional<NamePair> parse_move(std::string_view text) {
  return split_at(text, " has moved to ");
}

std::optional<NamePair> parse_skipped_move(std::string_view text) {
  const std::optional<NamePair> sentence = split_at(text, ", because ");
  return sentence ? split_at(sentence->first, " to ") : std::nullopt;
}

std::optional<std::pair<std::string, std::string>> parse_move_statement(std::string_view text) {
  const std::optional<NamePair> ends = split_at(trim_start(text), "->");
  if (!ends) return std::nullopt;
  std::optional<std::string> from = move_endpoint(ends->first);
  std::optional<std::string> to = move_endpoint(ends->second);
  if (!from || !to) return std::nullopt;
  return std::pair(*std::move(from), *std::move(to));
}

std::optional<NamePair> parse_trigger(std::string_view text) {
  return split_at(text, " due to change in ");
}

std::optional<NamePair> parse_stored_dependency(std::string_view text) {
  return split_at(text, " has stored dependency of ");
}

std::optional<NamePair> parse_dependencies(std::string_view text) {
  if (!consume_end(text, "]")) return std::nullopt;
  return split_at(text, " depends on [");
}

std::optional<NamePair> parse_references(std::string_view text, std::string& storage) {
  const std::string_view vertex = take_quoted(text, storage);
  // 1.16 logs each edge once more, without brackets.
  if (!consume(text, " references: [") || !consume_end(text, "]")) return std::nullopt;
  return NamePair{vertex, text};
}

std::string_view take_listed_name(std::string_view& list) {
  // Spaces divide the names, except within a key, before and within a note, and in a trigger.
  constexpr std::string_view kTriggeredBy = " triggered by ";
  std::size_t end = 0;
  while (end < list.size()) {
    if (list[end] == '[') {
      end = model::key_end(list, end);
    } else if (list[end] == '(') {
      end = std::min(list.find(')', end), list.size());
    } else if (list[end] != ' ' || list.substr(end).starts_with(" (")) {
      ++end;
    } else if (list.substr(end).starts_with(kTriggeredBy)) {
      end += kTriggeredBy.size();
    } else {
      break;
    }
  }
  const std::string_view name = list.substr(0, end);
  list = trim_start(list.substr(end));
  return name;
}

std::optional<std::pair<std::string, std::string>> parse_create_before_destroy(
    std::string_view text) {
  if (text.ends_with(", so skipping")) return std::nullopt;
  std::string storage;
  std::string vertex(take_quoted(text, storage));
  if (text.ends_with(" already has create_before_destroy set")) {
    return std::pair(std::move(vertex), std::string());
  }
  for (const std::string_view words :
       word_list(" has CBD descendant ", " has CBD descendent ", " depends on CBD destroy node ")) {
    if (consume(text, words)) {
      return std::pair(std::move(vertex), std::string(take_quoted(text, storage)));
    }
  }
  return std::nullopt;
}

std::optional<std::string_view> parse_untargeted(std::string_view text, std::string& storage) {
  if (!text.ends_with("filtered by targeting.")) return std::nullopt;
  return take_quoted(text, storage);
}

std::optional<NamePair> parse_found_change(std::string_view text) {
  const std::string_view object = after(text, " change for ");
  if (object.empty()) return std::nullopt;
  return split_at(object, " ").value_or(NamePair{object, ""});
}

std::optional<ForcingLine> parse_forcing_attributes(std::string_view text, std::string& storage) {
  ForcingLine line{take_quoted(text, storage)};
  // Values are quoted too, and may hold any of the words that are looked for.
  std::string value_storage;
  std::string attribute;
  for (std::size_t quote = text.find('"'); quote != kNowhere; quote = text.find('"')) {
    text.remove_prefix(quote);
    const std::string_view quoted = take_quoted(text, value_storage);
    const std::string_view words = text.substr(0, text.find('"'));
    if (words.starts_with(":*terraform.ResourceAttrDiff{")) attribute = before(quoted, ".");
    // The id is new whenever the object is.
    if (contains(words, "RequiresNew:true") && attribute != "id") {
      line.attributes.push_back(printable(attribute));
    }
    if (contains(words, "}, Destroy:true") && !line.attributes.empty()) {
      make_set(line.attributes);
      return line;
    }
  }
  return std::nullopt;
}

std::optional<std::string_view> parse_culprit(std::string_view text) {
  std::optional<NamePair> parts;
  if (consume(text, "Errors while provisioning ")) {
    if (text.ends_with("so aborting")) parts = split_at(text, " with ");
  } else if (contains(text, " encountered an error during creation")) {
    parts = split_at(after(text, ": "), " encountered an error during creation");
  } else {
    parts = split_at(text, ": apply errored");
  }
  return parts ? std::optional(parts->first) : std::nullopt;
}

std::optional<ActionTrigger> parse_action_trigger(std::string_view logged) {
  const model::Address address = model::parse_address(logged);
  const std::string_view resource = after(address.base, " triggered by ");
  if (resource.empty()) return std::nullopt;
  return ActionTrigger{resource, !address.note.ends_with("before")};
}

}  // namespace tfgd::dialect
