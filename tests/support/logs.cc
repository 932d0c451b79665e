#include "support/logs.h"

#include <fmt/core.h>
#include <fmt/format.h>

#include <limits>
#include <map>
#include <set>
#include <stdexcept>

#include "base/text.h"
#include "source/load.h"

namespace tfgd::test {

const std::string& fixture(const std::string& name) {
  static std::map<std::string, std::string> texts;
  std::string& text = texts[name];
  if (text.empty()) {
    text = source::load_text(fmt::format("{}/logs/{}.log.xz", TFGRAPHDIFF_FIXTURES, name),
                             std::numeric_limits<std::size_t>::max());
  }
  return text;
}

std::string made_up_plan(const Waits& references) {
  std::map<std::string, Strings> referred;
  for (const auto& [from, to] : references) referred[from].push_back(to);
  std::string lines;
  for (const auto& [from, all] : referred) {
    lines += fmt::format(
        "2026-01-02T03:04:05.678Z [DEBUG] ReferenceTransformer: \"{}\" references: [{}]\n", from,
        fmt::join(all, " "));
  }
  std::string log = replaced(made_up_log(references), R"("apply", "saved")", R"("plan")");
  log = replaced(log, "version: 1.9.8", "version: 1.1.9");  // Its plans build no apply graph.
  log = replaced(log, "apply graph for NormalMode plan", "plan graph for NormalMode");
  log = replaced(replaced(log, "walkApply", "walkPlan"), "ConfigTransformer\n",
                 "ReferenceTransformer\n" + lines);
  return replaced(log, "ConfigTransformer", "ReferenceTransformer");
}

std::string made_up_log(const Waits& waits) {
  std::map<std::string, std::set<std::string>> graph;
  for (const auto& [from, to] : waits) {
    graph[from].insert(to);
    graph.try_emplace(to);
  }
  std::string log;
  const auto say = [&](const std::string& text) {
    log += "2026-01-02T03:04:05.678Z [TRACE] " + text + "\n";
  };
  const auto step = [&](std::string_view name) {
    say(fmt::format("Executing graph transform *terraform.{}", name));
    say(fmt::format("Completed graph transform *terraform.{} with new graph:", name));
    for (const auto& [node, awaited] : graph) {
      log += "  " + node + " - *terraform.Node\n";
      for (const std::string& other : awaited) log += "    " + other + " - *terraform.Node\n";
    }
    log += "  ------\n";
  };
  const auto visit = [&](const std::string& node) {
    const std::string quoted = replaced(replaced(node, "\\", "\\\\"), "\"", "\\\"");
    say(fmt::format("vertex \"{}\": starting visit (*terraform.Node)", quoted));
    say(fmt::format("vertex \"{}\": visit complete", quoted));
  };

  say("Terraform version: 1.9.8");
  say(R"(CLI args: []string{"terraform", "apply", "saved"})");
  say("Building and walking apply graph for NormalMode plan");
  step("ConfigTransformer");
  std::set<std::string> nodes;
  for (const auto& [node, awaited] : graph) nodes.insert(node);
  graph["root"] = nodes;
  step("CloseRootModuleTransformer");
  say("Starting graph walk: walkApply");
  for (const std::string& node : nodes) visit(node);
  visit("root");
  return log;
}

Strings lines_of(std::string_view text) {
  Strings lines;
  while (!text.empty()) lines.emplace_back(take_line(text));
  return lines;
}

std::string joined(const Strings& lines) {
  std::string text;
  for (const std::string& line : lines) text.append(line).append("\n");
  return text;
}

std::string map_lines(std::string_view text, const std::function<std::string(std::string)>& edit) {
  Strings lines = lines_of(text);
  for (std::string& line : lines) line = edit(std::move(line));
  return joined(lines);
}

std::string prefixed(std::string_view text, const std::string& prefix) {
  return map_lines(text, [&](const std::string& line) { return prefix + line; });
}

std::string without_lines(std::string_view text, std::string_view containing) {
  Strings lines = lines_of(text);
  if (std::erase_if(lines, [&](const std::string& line) { return contains(line, containing); }) ==
      0) {
    throw std::logic_error(fmt::format("no line holds {}", containing));
  }
  return joined(lines);
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos;
       at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::pair<std::string, std::string> split_at(const std::string& text, std::string_view marker) {
  const std::size_t at = text.find(marker);
  if (at == std::string::npos) throw std::logic_error(fmt::format("no line holds {}", marker));
  const std::size_t start = text.rfind('\n', at) + 1;
  return {text.substr(0, start), text.substr(start)};
}

std::string pasted(std::string_view text) {
  Strings lines = lines_of(text);
  for (std::string& line : lines) line = std::string(trim_start(line));
  std::erase(lines, "");
  return "Debug output of the failing apply\nRaw\n" + joined(lines) + "Sign up to comment\n";
}

}  // namespace tfgd::test
