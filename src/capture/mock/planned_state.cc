#include "capture/mock/planned_state.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "mock/value.h"
#include "model/address.h"

namespace tfgd::capture {
namespace {

using nlohmann::json;

// NOLINTNEXTLINE(misc-no-recursion): the depth was limited when it was read.
void mark_unknown(json& value, const json& unknown) {
  if (unknown == true) value = {{mock::kUnknownMark, true}};
  if (!unknown.is_structured() || !value.is_structured()) return;
  for (const auto& [key, member] : unknown.items()) {
    if (value.is_object()) {
      if (member == true || value.contains(key)) mark_unknown(value[key], member);
    } else {
      mark_unknown(value[std::stoul(key)], member);
    }
  }
}

/// By resource, the address of the provider block that serves it.
std::map<std::string, std::string> providers_by_resource(const model::Phase& plan,
                                                         const NameTable& names) {
  std::map<std::string, std::string> providers;
  for (const model::Step& step : plan.build.steps) {
    if (!step.delta) continue;
    for (const graph::Edge edge : step.delta->added.edges) {
      const model::Address from = model::parse_address(names[edge.from]);
      const model::Address to = model::parse_address(names[edge.to]);
      if (from.kind == model::ObjectKind::resource && to.kind == model::ObjectKind::provider &&
          to.note.empty()) {
        providers.try_emplace(model::resource_of(from), names[edge.to]);
      }
    }
  }
  return providers;
}

json instance_of(const json& change, const model::ResourceFacts& facts, const NameTable& names) {
  json attributes = change["change"]["after"];
  mark_unknown(attributes, change["change"].value("after_unknown", json()));
  attributes["__address__"] = change["address"];  // So that twins are given different ids.
  json instance{{"schema_version", 0}, {"attributes", std::move(attributes)}};
  if (change.contains("index")) instance["index_key"] = change["index"];
  if (facts.create_before_destroy) instance["create_before_destroy"] = true;
  if (!facts.dependencies) return instance;
  for (const NameId other : facts.dependencies->resources) {
    instance["dependencies"].push_back(names[other]);
  }
  return instance;
}

}  // namespace

std::string planned_state(std::string_view shown, const model::Log& log,
                          const std::set<std::string>& our_aliases) {
  const auto has_plan = [](const model::Run& run) {
    return run.find(model::PhaseKind::plan) != nullptr;
  };
  const auto run = std::ranges::find_if(log.runs, has_plan);
  if (run == log.runs.end()) throw Error("`plan` logged no graph");
  std::map<std::string, std::string> providers =
      providers_by_resource(*run->find(model::PhaseKind::plan), log.names);
  std::erase_if(providers, [&](const auto& one) {
    return our_aliases.contains(std::string(after(one.second, "\"].")));
  });

  std::map<std::string, json> resources;
  const json plan = mock::from_json(shown);
  for (const json& change : plan.value("resource_changes", json::array())) {
    if (change["mode"] != "managed" || !change["change"]["after"].is_object()) continue;
    const std::string module = change.value("module_address", "");
    const std::string name = model::without_keys(change["address"].get<std::string>());
    json& resource = resources[fmt::format("{} {}", module, name)];
    if (resource.is_null()) {
      const auto provider = providers.find(name);
      resource = {{"mode", "managed"},
                  {"type", change["type"]},
                  {"name", change["name"]},
                  {"provider", provider != providers.end()
                                   ? provider->second
                                   : fmt::format("provider[{}]", change["provider_name"].dump())}};
      if (!module.empty()) resource["module"] = module;
    }
    const auto facts = run->resources.find(log.names.find(name).value_or(kNoName));
    resource["instances"].push_back(instance_of(
        change, facts == run->resources.end() ? model::ResourceFacts() : facts->second, log.names));
  }
  json state{{"version", 4}, {"serial", 1}, {"lineage", "mock"}, {"resources", json::array()}};
  for (auto& [key, resource] : resources) state["resources"].push_back(std::move(resource));
  return state.dump();
}

}  // namespace tfgd::capture
