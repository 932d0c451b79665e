#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/limits.h"
#include "check/rules/packs.h"
#include "check/verdict.h"
#include "cli/flags.h"
#include "explain/narrowing.h"
#include "model/stack_name.h"

namespace tfgd::cli {

/// One more report of the same result.
struct ExtraReport {
  report::Format format;
  std::string file;
};

/// For the commands that run Terraform.
struct CaptureSettings {
  std::optional<std::string> old_binary;
  std::optional<std::string> new_binary;  ///< Also the only one.
  std::optional<std::string> base;
  std::optional<std::string> old_directory;
  std::optional<std::string> settings_file;
  bool is_mock = false;
  std::optional<std::size_t> jobs;
  std::optional<std::chrono::seconds> timeout;
  std::optional<std::string> kept_logs;
  std::optional<std::string> folder;  ///< The --output of `capture`.
  std::vector<std::string> terraform_options;
};

/// A command line that has been checked.
struct Settings {
  Command command = Command::diff;
  std::vector<std::string> operands;
  bool wants_help = false;
  bool wants_version = false;
  std::optional<Generated> generate;

  std::vector<std::string> rule_files;
  std::vector<check::Pack> packs;
  std::optional<std::string> baseline;
  std::optional<std::string> new_baseline;
  check::Gate gate;

  std::vector<std::string> stacks;  ///< Patterns for labels.
  std::vector<model::Scenario> scenarios;
  std::optional<std::size_t> old_run;
  std::optional<std::size_t> run;  ///< Of the only log, or of the new one.
  std::uint64_t most_unpacked = kDefaultMostUnpacked;

  explain::Narrowing narrowing;
  std::size_t depth = 1;
  bool all = false;
  bool raw = false;
  bool shadow = false;
  bool timing = false;
  bool lean = false;
  bool anonymize = false;
  std::optional<std::string> salt;

  CaptureSettings capture;

  report::Format format = report::Format::text;
  std::optional<std::string> output;
  std::vector<ExtraReport> extra_reports;
  ColorChoice color = ColorChoice::automatic;

  [[nodiscard]] std::span<const std::string> logs() const {
    return std::span(operands).first(command == Command::why ? 1 : operands.size());
  }
  [[nodiscard]] std::span<const std::string> directories() const {
    return std::span(operands).first(command == Command::bisect ? 1 : operands.size());
  }
};

/// `arguments` starts with the program's name. Throws on bad usage.
Settings parse_settings(std::span<const char* const> arguments);

}  // namespace tfgd::cli
