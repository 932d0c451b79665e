#include "capture/module_manifest.h"

#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "base/text.h"
#include "repository/config/module.h"

namespace tfgd::capture {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr std::string_view kManifest = ".terraform/modules/modules.json";

json installed_modules_of(const Path& stack) {
  if (!fs::exists(stack / kManifest)) return json::array();
  return json::parse(system::read_file(stack / kManifest))["Modules"];
}

void write_records(const Path& stack, const json& records) {
  system::write_private_file(stack / kManifest, json{{"Modules", records}}.dump());
}

}  // namespace

void record_installed_modules(const Path& stack, std::string_view init_output) {
  json records = installed_modules_of(stack);
  std::map<std::string, Path> directories{{"", "."}};  // By key, as "network.subnet".
  for (const json& record : records) directories[record.value("Key", "")] = record.value("Dir", "");

  std::map<std::string, std::string> versions;
  const std::size_t known = records.size();
  for (std::string_view line : split(init_output, '\n')) {
    // "Downloading SOURCE [VERSION] for KEY...", and then "- KEY in DIRECTORY".
    if (consume(line, "Downloading ") && consume_end(line, "...")) {
      versions[std::string(after(line, " for "))] = after(before(line, " for "), " ");
    }
    if (!consume(line, "- ")) continue;
    const std::string key(before(line, " in "));
    const std::size_t dot = key.rfind('.');
    const auto caller = directories.find(dot == std::string::npos ? "" : key.substr(0, dot));
    if (directories.contains(key) || caller == directories.end()) continue;
    const repository::Module module =
        repository::read_module(stack / caller->second, model::Product::terraform);
    const auto source = module.sources.find(key.substr(dot + 1));
    if (source == module.sources.end()) continue;

    directories[key] = after(line, " in ");
    records.push_back({{"Key", key},
                       {"Source", source->second},
                       {"Dir", directories[key]},
                       {"Version", versions[key]}});
  }
  if (records.size() > known) write_records(stack, records);
}

void visit_installed_modules(const Path& stack, const std::function<Path(const Path&)>& visit) {
  json records = installed_modules_of(stack);
  for (json& record : records) {
    // Only 0.11 has "Root".
    const Path directory = stack / record.value("Dir", "") / record.value("Root", "");
    if (!fs::is_directory(directory)) continue;
    if (const Path moved = visit(fs::canonical(directory)); moved != fs::canonical(directory)) {
      record["Dir"] = moved;
      record.erase("Root");
      write_records(stack, records);
    }
  }
}

}  // namespace tfgd::capture
