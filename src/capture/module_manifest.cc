#include "capture/module_manifest.h"

#include <filesystem>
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
  std::map<std::string, Path> directories = modules_by_key(stack);

  std::map<std::string, std::string_view> downloads;
  const std::size_t known = records.size();
  for (std::string_view line : split(init_output, '\n')) {
    // "Downloading SOURCE [VERSION] for KEY...", and then "- KEY in DIRECTORY".
    if (consume(line, "Downloading ") && consume_end(line, "...")) {
      downloads[std::string(after(line, " for "))] = before(line, " for ");
    }
    if (!consume(line, "- ")) continue;
    const std::string key(before(line, " in "));
    const std::size_t dot = key.rfind('.');
    const auto caller = directories.find(dot == std::string::npos ? "" : key.substr(0, dot));
    if (directories.contains(key) || caller == directories.end()) continue;
    const repository::Module module =
        repository::read_module(stack / caller->second, model::Product::terraform);
    const auto sources = module.find({"module", key.substr(dot + 1), "source"});
    if (sources.empty()) continue;
    directories[key] = after(line, " in ");
    // One that is computed from a variable is known only by what `init` made of it.
    const std::string printed(downloads.contains(key) ? before(downloads[key], " ") : "");
    records.push_back(
        {{"Key", key},
         {"Source", certain_text(sources.back()->expression, module.scope()).value_or(printed)},
         {"Dir", directories[key]},
         {"Version", after(downloads[key], " ")}});
  }
  if (records.size() > known) write_records(stack, records);
}

std::map<std::string, Path> modules_by_key(const Path& stack) {
  std::map<std::string, Path> directories{{"", "."}};
  for (const json& record : installed_modules_of(stack)) {
    directories[record.value("Key", "")] = record.value("Dir", "");
  }
  return directories;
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
