#include "capture/state.h"

#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "base/error.h"

namespace tfgd::capture {
namespace {

using nlohmann::json;

/// Its message must not quote the state, as the parser's would.
[[noreturn]] void refuse() {
  throw Error("the state is not a Terraform state file, or is damaged");
}

std::size_t taint_format_3(json& state) {
  std::size_t count = 0;
  for (json& module : state["modules"]) {
    for (const auto& resource : module["resources"].items()) {
      if (resource.key().starts_with("data.") || !resource.value()["primary"].is_object()) continue;
      resource.value()["primary"]["tainted"] = true;
      ++count;
    }
  }
  return count;
}

std::size_t taint_format_4(json& state) {
  std::size_t count = 0;
  for (json& resource : state["resources"]) {
    if (resource["mode"] != "managed") continue;
    for (json& instance : resource["instances"]) {
      if (!instance.contains("deposed")) instance["status"] = "tainted";
      ++count;
    }
  }
  return count;
}

/// Returns the number of managed instances.
std::size_t taint(json& state) {
  return state.at("version").get<int>() < 4 ? taint_format_3(state) : taint_format_4(state);
}

}  // namespace

State::State(std::string text) : text_(std::move(text)) {
  if (text_.empty()) return;
  try {
    json state = json::parse(text_);
    if (state.contains("encrypted_data")) {
      kind_ = StateKind::encrypted;
    } else if (taint(state) > 0) {
      kind_ = StateKind::deployed;
    }
  } catch (const json::exception&) {
    refuse();
  }
}

State State::from_output(std::string_view output) {
  const std::size_t start = output.starts_with('{') ? 0 : output.find("\n{");
  if (start == std::string_view::npos) return {};
  std::istringstream stream{std::string(output.substr(start))};
  try {
    json only_to_find_the_end;
    stream >> only_to_find_the_end;
  } catch (const json::exception&) {
    refuse();
  }
  return State(std::string(output.substr(start, static_cast<std::size_t>(stream.tellg()))));
}

std::string State::outputs() const {
  if (kind_ == StateKind::encrypted) throw Error("the state of a dependency is encrypted");
  json outputs =
      text_.empty() ? json::object() : json::parse(text_).value("outputs", json::object());
  for (json& output : outputs) output.emplace("sensitive", false);
  return outputs.dump();
}

std::string State::tainted() const {
  json state = json::parse(text_);
  taint(state);
  return state.dump();
}

}  // namespace tfgd::capture
