#include "dialect/spellings.h"

#include <fmt/core.h>

#include <algorithm>
#include <range/v3/view/reverse.hpp>

#include "base/text.h"
#include "dialect/keys.h"
#include "model/address.h"

namespace tfgd::dialect {
namespace {

constexpr std::size_t kLongestMoveChain = 100;

/// `provider["host/namespace/type"].alias`, taken apart.
struct ProviderSource {
  std::string_view source;  ///< Without a default host.
  std::string_view type;
  std::string_view alias;  ///< With its dot.
};

std::optional<ProviderSource> parse_source(std::string_view object) {
  if (!consume(object, "provider[\"")) return std::nullopt;
  std::string_view source = before(object, "\"]");
  if (!consume(source, "registry.terraform.io/")) consume(source, "registry.opentofu.org/");
  return ProviderSource{source, source.substr(source.rfind('/') + 1), after(object, "\"]")};
}

std::string_view canonical_note(const model::Address& address, bool applying) {
  const std::string_view note = address.note;
  const std::string_view first_word = note.substr(0, note.find_first_of(" ,"));
  if (first_word == "expand" || note == "prepare state") {
    if (address.kind == model::ObjectKind::module) return "expand";
    const bool has_instances =
        address.is_resource_or_data() || address.kind == model::ObjectKind::ephemeral;
    return applying && has_instances ? "prepare" : "";
  }
  if (note == "input" || note == "reference" || address.object == "meta.count-boundary") return "";
  // What follows these is a key that is drawn anew for each build.
  if (is_among(first_word, word_list("destroy", "deposed", "tainted", "forget"))) return first_word;
  return note;
}

bool destroys(std::string_view note, bool applying) {
  // In a plan, the vertex of an orphan only records what an apply will do.
  return note == "destroy" ||
         (applying && is_among(note, word_list("orphan", "deposed", "tainted")));
}

}  // namespace

void Canonicalizer::notice_vertex(std::string_view logged) {
  if (!logged.starts_with("provider[") && !contains(logged, ".provider[")) return;
  const std::optional<ProviderSource> provider = parse_source(model::parse_address(logged).object);
  // The namespace "-" marks a provider from older state, which is no second provider.
  if (provider && !provider->source.starts_with("-/")) {
    sources_by_type_[std::string(provider->type)].emplace(provider->source);
  }
}

void Canonicalizer::follow_move(std::string_view from, std::string_view to, bool vacates) {
  moves_.emplace(from, to);
  if (vacates && model::without_keys(from) != model::without_keys(to))
    renames_.emplace(model::without_keys(from), model::without_keys(to));
}

std::string Canonicalizer::provider_name(std::string_view base) const {
  const model::Address address = model::parse_address(base);
  if (const std::optional<ProviderSource> provider = parse_source(address.object)) {
    const auto sources = sources_by_type_.find(provider->type);
    if (sources != sources_by_type_.end() && sources->second.size() > 1) {
      return fmt::format("{}provider[\"{}\"]{}", address.module, provider->source, provider->alias);
    }
    return fmt::format("{}provider.{}{}", address.module, provider->type, provider->alias);
  }
  // The legacy graph closes `module.m.provider.aws` with `provider.module.m.aws`.
  if (!consume(base, "provider.") || !base.starts_with("module.")) return std::string(address.base);
  const model::Address inner = model::parse_address(base);
  return fmt::format("{}provider.{}", inner.module, inner.object);
}

std::optional<std::string> Canonicalizer::moved_once(std::string_view address,
                                                     bool is_whole) const {
  // The address itself, and then each module that it is in.
  const std::vector<std::string_view> segments = model::segments_of(address);
  for (const std::string_view segment : segments | ranges::views::reverse) {
    const auto start = static_cast<std::size_t>(segment.data() - address.data());
    const std::string_view keyed = address.substr(0, start + segment.size());
    const std::string_view named = address.substr(0, start + before(segment, "[").size());
    const auto replace = [&](std::string_view old, const std::string& by) {
      return by + std::string(address.substr(old.size()));
    };
    if (const auto move = moves_.find(keyed); move != moves_.end() && !is_whole) {
      return replace(keyed, move->second);
    }
    if (const auto move = moves_.find(named);
        move != moves_.end() && !is_whole && !move->second.ends_with(']')) {
      return replace(named, move->second);
    }
    if (const auto rename = renames_.find(model::without_keys(named)); rename != renames_.end()) {
      return replace(named, rename->second);
    }
  }
  return std::nullopt;
}

std::string Canonicalizer::moved(std::string address, bool is_whole) const {
  // Moves may form a chain. Terraform refuses a loop, but a file may hold anything.
  for (std::size_t hops = std::min(moves_.size(), kLongestMoveChain); hops > 0; --hops) {
    std::optional<std::string> next = moved_once(address, is_whole);
    if (!next) break;
    address = *std::move(next);
  }
  return address;
}

Meaning Canonicalizer::meaning(std::string_view logged, Context context) const {
  const bool applying = context == Context::applying;
  std::string name = without_values(logged);
  if (quoting_ == KeyQuoting::go && contains(name, "[\"")) name = with_hcl_keys(name);
  const model::Address address = model::parse_address(name);
  const std::string_view note =
      context == Context::planned_destroy ? "destroy" : canonical_note(address, applying);
  const bool is_whole = context == Context::all_instances || address.role == model::Role::expand ||
                        address.role == model::Role::close;
  const std::string base = address.kind == model::ObjectKind::provider
                               ? provider_name(address.base)
                               : moved(model::with_modern_key(address), is_whole);
  Meaning meaning{.kind = address.kind};
  if (const std::string_view key = address.deposed_key(); !key.empty()) {
    meaning.deposed_key = logged.substr(std::min(logged.rfind(key), logged.size()), key.size());
  }
  meaning.name = note.empty() || base.empty() ? base : fmt::format("{} ({})", base, note);
  if (base.empty()) meaning.name = name;
  if (!address.is_resource_or_data()) return meaning;

  meaning.resource = model::without_keys(base);
  if (note.empty()) {
    meaning.action = meaning.resource;
    meaning.instance = base;
  } else if (address.kind == model::ObjectKind::resource && destroys(note, applying)) {
    meaning.action = model::destruction_of(meaning.resource);
    meaning.instance = model::destruction_of(base);
  }
  return meaning;
}

bool Canonicalizer::is_changed_by(Context context, std::string_view logged) const {
  if (context == Context::applying) return logged.ends_with(')');
  return context == Context::planned_destroy || !moves_.empty();
}

bool is_vertex_name(std::string_view text) {
  if (text == "(execute checks)") return true;
  const model::Address address = model::parse_address(before(text, " triggered by "));
  const std::string base = model::resource_of(address);
  return base == "root" || address.object.starts_with("provider[\"") ||
         (contains(base, ".") && !base.ends_with('.') &&
          base.find_first_of(" :=*\"") == std::string::npos);
}

bool is_plumbing(const model::Address& vertex) {
  return vertex.kind == model::ObjectKind::provider || vertex.object == "root" ||
         vertex.object.starts_with("meta.") || vertex.object.starts_with("provisioner.");
}

std::string without_values(std::string_view logged) {
  // The vertex for `-invoke` has no name, so Go prints its fields: `&{ADDRESS 0xc000a1b2c0 ...}`.
  if (logged.starts_with("&{") && contains(logged, " 0x")) {
    return std::string(logged.substr(2, logged.rfind(" 0x") - 2)) + " (invoke)";
  }
  if (logged.starts_with("import ") && contains(logged, " result: ")) {
    return std::string(before(logged, " result: ")) + " result";
  }
  if (!logged.ends_with(')') || !contains(logged, " (import id")) return std::string(logged);
  return std::string(before(logged, " (import id")) + " (import)";
}

}  // namespace tfgd::dialect
