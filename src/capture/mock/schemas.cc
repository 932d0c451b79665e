#include "capture/mock/schemas.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <mutex>
#include <optional>
#include <tuple>
#include <vector>

#include "base/enum_names.h"
#include "base/error.h"
#include "base/sorted.h"
#include "base/text.h"
#include "repository/config/constraint.h"

namespace tfgd::capture {
namespace {

using repository::Statement;

Path cache_folder(const Environment& user) {
  const Path named = system::value_of(user, "XDG_CACHE_HOME");
  const Path home = system::value_of(user, "HOME");
  if (!named.is_absolute() && home.empty()) throw Error("there is no HOME to keep schemas in");
  return (named.is_absolute() ? named : home / ".cache") / "tfgraphdiff/schemas";
}

std::string address_of(std::string source) {
  for (char& letter : source)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  if (source == "terraform") return std::string(kBuiltInProvider);
  return contains(source, "/") ? without_registry(source) : "hashicorp/" + source;
}

/// The local names of the providers that the module's blocks use.
Words providers_used_by(const repository::Module& module) {
  Words names;
  for (const Statement block : module.find({"provider", "*"})) names.push_back(block->names[1]);
  const auto take = [&](const std::vector<Statement>& blocks) {
    for (const Statement block : blocks) {
      // What follows a block in its file's outline is what it holds.
      const repository::OutlineItem* end = &block.file->items.back() + 1;
      const std::size_t size = block->names.size();
      std::string_view name = before(block->names[size - 2], "_");
      for (const auto* item = block.item + 1; item != end && item->names.size() > size; ++item) {
        if (item->names.size() == size + 1 && item->names.back() == "provider")
          name = before(before(item->value ? *item->value : item->expression, "."), "[");
      }
      names.emplace_back(name);
    }
  };
  for (const char* kind : {"resource", "data", "ephemeral", "action"})
    take(module.find({kind, "*", "*"}));
  take(module.find({"check", "*", "data", "*", "*"}));
  return as_set(std::move(names));
}

}  // namespace

void add_requirements(const repository::Module& module, Requirements& requirements) {
  std::map<std::string, std::string> addresses;  // By local name.
  for (const Statement required : module.find({"terraform", "required_providers", "*"})) {
    std::string source = required->names[2];
    std::optional<std::string> version = required->value;
    for (const repository::OutlineItem& item :
         outline_of(required->expression, required.file->syntax)) {
      if (item.is({"source"}) && item.value) source = *item.value;
      if (item.is({"version"})) version = item.value;
    }
    Requirement& requirement = requirements[addresses[required->names[2]] = address_of(source)];
    if (version) requirement.constraints.push_back(*version);
  }
  const auto requirement_of = [&](const std::string& name) -> Requirement& {
    return requirements[addresses.try_emplace(name, address_of(name)).first->second];
  };
  for (const std::string& name : providers_used_by(module)) requirement_of(name);
  for (const Statement version : module.find({"provider", "*", "version"})) {
    if (version->value) requirement_of(version->names[1]).constraints.push_back(*version->value);
  }
  for (const Statement meta : module.find({"terraform", "provider_meta", "*", "*"})) {
    requirement_of(meta->names[2]).meta.push_back(meta->names[3]);
  }
}

SchemaSource::SchemaSource(Workdir& workdir, Path scratch)
    : terraform_(workdir.terraform()),
      init_options_(workdir.options().init),
      scratch_(std::move(scratch)),
      cache_(cache_folder(terraform_.command().environment)) {
  terraform_.command().directory = scratch_;
  std::erase(init_options_, "-lockfile=readonly");
}

bool SchemaSource::is_good_enough(const mock::SchemaCache::Entry& entry) const {
  return entry.is_whole || !terraform_.has(dialect::Ability::prints_whole_schemas);
}

std::string SchemaSource::fetch(const std::string& address, const std::string& constraint) {
  const system::PrivateDirectory directory(scratch_);
  using nlohmann::json;
  json root;
  if (address == kBuiltInProvider) {
    root["data"]["terraform_remote_state"]["any"]["backend"] = "local";
  } else {
    json& required = root["terraform"]["required_providers"]["wanted"] = {{"source", address}};
    if (!constraint.empty()) required["version"] = constraint;
  }
  system::write_private_file(scratch_ / "main.tf.json", root.dump());
  std::ignore = terraform_.run("init", init_options_);
  const std::string lock = repository::text_in(scratch_ / kLockFile);
  std::string version =
      address == kBuiltInProvider ? constraint : providers_in_lock_file(lock)[address];

  const std::vector<mock::SchemaCache::Entry> entries = cache_.entries_of(address);
  const auto known = std::ranges::find(entries, version, &mock::SchemaCache::Entry::version);
  if (known != entries.end() && is_good_enough(*known) && cache_.load(address, version, {})) {
    cache_.refresh(address, version);
  } else {
    cache_.store(address, version, terraform_.run("providers schema", {"-json"}),
                 terraform_.has(dialect::Ability::prints_whole_schemas));
  }
  return version;
}

std::pair<std::string, mock::Schema> SchemaSource::schema_of(const std::string& address,
                                                             const Words& constraints,
                                                             const std::string& preferred,
                                                             const mock::Usage& usage) {
  // A large provider takes a gigabyte to ask, and the next job is likely to want the same.
  static std::mutex one_at_a_time;
  const std::scoped_lock lock(one_at_a_time);

  const std::string allowed = fmt::to_string(fmt::join(as_set(constraints), ", "));
  const auto admits = [&](const std::string& number) {
    const std::optional<model::Version> version = model::parse_version(number);
    return version && (allowed.empty() || repository::admits(allowed, *version));
  };
  std::string exact = admits(preferred) ? preferred : "";
  if (address == kBuiltInProvider) exact = replace_all(terraform_.release().title(), " ", "-");

  std::vector<mock::SchemaCache::Entry> cached = cache_.entries_of(address);
  std::erase_if(
      cached, [&](const auto& entry) { return entry.version != exact && !admits(entry.version); });
  std::ranges::sort(cached, std::greater(), [&](const auto& entry) {
    return std::pair(entry.version == exact, model::parse_version(entry.version));
  });
  const auto load = [&](const std::string& version) {
    return cache_.load(address, version, usage);
  };
  if (!cached.empty() && is_good_enough(cached[0]) &&
      (exact.empty() ? cached[0].is_fresh : cached[0].version == exact)) {
    if (auto schema = load(cached[0].version)) return {cached[0].version, *std::move(schema)};
  }

  // What cannot be had now may do as it was cached, and a version that is only preferred need not
  // be.
  Failure failure;
  for (const std::string& constraint : exact.empty() ? Words{allowed} : Words{exact, allowed}) {
    try {
      const std::string version = fetch(address, constraint);
      if (auto schema = load(version)) return {version, *std::move(schema)};
    } catch (const Failure& thrown) {
      failure = thrown;
    }
    for (const mock::SchemaCache::Entry& entry : cached) {
      if (auto schema = load(entry.version)) return {entry.version, *std::move(schema)};
    }
  }
  throw Failure{unfair_try(fmt::format("the provider {} {} cannot be had for its schema ({})",
                                       address, allowed, failure.setback.summary))
                    .setback,
                failure.errors};
}

}  // namespace tfgd::capture
