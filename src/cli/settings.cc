#include "cli/settings.h"

// Its regular expressions take longer to compile at start-up than a small diff takes.
#define CXXOPTS_NO_REGEX
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cxxopts.hpp>
#include <filesystem>
#include <map>
#include <utility>

#include <functional>
#include <iterator>
#include <string_view>
#include <system_error>
#include "base/error.h"
#include "base/text.h"

namespace tfgd::cli {
namespace {

[[noreturn]] void refuse_usage(std::string_view why) {
  throw Error(fmt::format("{}; see tfgraphdiff --help", printable(why)));
}

/// The flags that were given, by name.
class Given {
 public:
  explicit Given(const cxxopts::ParseResult& parsed) {
    for (const cxxopts::KeyValue& argument : parsed.arguments())
      values_[argument.key()].push_back(argument.value());
  }

  [[nodiscard]] std::vector<std::string> all(std::string_view name) const {
    const auto values = values_.find(name);
    return values == values_.end() ? std::vector<std::string>() : values->second;
  }

  [[nodiscard]] std::optional<std::string> text(std::string_view name) const {
    const std::vector<std::string> values = all(name);
    if (values.empty()) return std::nullopt;
    return values.back();
  }

  [[nodiscard]] bool is_on(std::string_view name) const {
    bool value = false;
    cxxopts::values::parse_value(text(name).value_or("false"), value);
    return value;
  }

  [[nodiscard]] std::optional<std::size_t> number(std::string_view name) const {
    const std::optional<std::string> value = text(name);
    if (!value) return std::nullopt;
    std::uint32_t number = 0;
    const char* end = value->data() + value->size();
    if (const auto [rest, error] = std::from_chars(value->data(), end, number);
        error != std::errc() || rest != end) {
      refuse_usage(fmt::format("--{} takes a whole number, not \"{}\"", name, *value));
    }
    return number;
  }

  template <typename Enum>
  [[nodiscard]] std::optional<Enum> choice(std::string_view name) const {
    return from_name<Enum>(text(name).value_or(""));
  }

  void check(const Flag& flag, Command command) const {
    const std::vector<std::string> values = all(flag.name);
    if (!values.empty() && !flag.applies_to(command)) {
      refuse_usage(fmt::format("--{} does not apply to {}", flag.name, name_of(command)));
    }
    if (values.size() > 1 && !flag.repeats && !flag.value.empty()) {
      refuse_usage(fmt::format("--{} is given more than once", flag.name));
    }
    for (const std::string& value : values) {
      if (value.empty()) refuse_usage(fmt::format("--{} is empty", flag.name));
      if (flag.choices.empty() || std::ranges::find(flag.choices, value) != flag.choices.end())
        continue;
      refuse_usage(fmt::format("--{} takes one of {}, not \"{}\"", flag.name,
                               fmt::join(flag.choices, ", "), value));
    }
  }

 private:
  std::map<std::string, std::vector<std::string>, std::less<>> values_;
};

cxxopts::ParseResult parse_words(std::span<const char* const> arguments) {
  cxxopts::Options parser("tfgraphdiff");
  for (const Flag& flag : all_flags()) {
    const std::string names =
        flag.letter.empty() ? std::string(flag.name) : fmt::format("{},{}", flag.letter, flag.name);
    if (flag.value.empty()) {
      parser.add_options()(names, "");
    } else {
      parser.add_options()(names, "", cxxopts::value<std::string>());
    }
  }
  try {
    return parser.parse(static_cast<int>(arguments.size()), arguments.data());
  } catch (const std::exception& error) {  // Its type differs between releases of cxxopts.
    refuse_usage(error.what());
  }
}

ExtraReport extra_report_of(std::string_view value) {
  const auto format = from_name<report::Format>(before(value, "="));
  const std::string_view file = after(value, "=");
  if (!format || file.empty() || file == "-") {
    refuse_usage(
        fmt::format("--also takes FORMAT=FILE, as in html=report.html, not \"{}\"", value));
  }
  return {*format, std::string(file)};
}

void read_flags(const Given& given, Settings& settings) {
  settings.generate = given.choice<Generated>("generate");
  settings.rule_files = given.all("rules");
  for (const std::string& pack : given.all("pack"))
    settings.packs.push_back(from_name<check::Pack>(pack).value());
  settings.baseline = given.text("baseline");
  settings.new_baseline = given.text("write-baseline");
  settings.gate.fail_on = given.choice<check::FailOn>("fail-on").value_or(check::FailOn::error);
  for (const std::string& phase : given.all("require-phase")) {
    settings.gate.required_phases.push_back(from_name<model::PhaseKind>(phase).value());
  }
  settings.stacks = given.all("stack");
  for (const std::string& scenario : given.all("scenario")) {
    settings.scenarios.push_back(from_name<model::Scenario>(scenario).value());
  }
  settings.old_run = given.number("old-run");
  settings.run = given.number(settings.command == Command::diff ? "new-run" : "run");
  if (const auto mebibytes = given.number("max-unpacked"))
    settings.most_unpacked = *mebibytes * kMiB;

  settings.narrowing.phase = given.choice<model::PhaseKind>("phase");
  settings.narrowing.step = given.text("step");
  for (std::string& pattern : given.all("focus"))
    settings.narrowing.focus.emplace_back(std::move(pattern));
  settings.depth = given.number("depth").value_or(settings.depth);
  settings.all = given.is_on("all");
  settings.raw = given.is_on("raw");
  settings.shadow = given.is_on("shadow");
  settings.timing = given.is_on("timing");
  settings.lean = given.is_on("lean");
  settings.anonymize = given.is_on("anonymize");
  settings.salt = given.text("salt");

  settings.format = given.choice<report::Format>("format").value_or(report::Format::text);
  settings.output = given.text("output");
  if (settings.output == "-") settings.output.reset();
  for (const std::string& value : given.all("also")) {
    settings.extra_reports.push_back(extra_report_of(value));
  }
  settings.color = given.choice<ColorChoice>("color").value_or(ColorChoice::automatic);
}

void read_capture_flags(const Given& given, Settings& settings) {
  CaptureSettings& own = settings.capture;
  own.old_binary = given.text("old");
  own.new_binary = given.text(settings.command == Command::capture ? "with" : "new");
  own.base = given.text("base");
  own.old_directory = given.text("old-dir");
  own.settings_file = given.text("config");
  own.is_mock = given.is_on("mock");
  own.jobs = given.number("jobs");
  if (const auto seconds = given.number("timeout")) own.timeout.emplace(*seconds);
  own.kept_logs = given.text("keep-logs");
  if (settings.command == Command::capture)
    own.folder = std::exchange(settings.output, std::nullopt);

  if (own.jobs == 0U || given.number("timeout") == 0U)
    refuse_usage("--jobs and --timeout must be at least 1");
  if (own.base && own.old_directory) refuse_usage("--base does not go with --old-dir");
  if (own.is_mock && std::ranges::count(settings.scenarios, model::Scenario::pending) > 0)
    refuse_usage(
        "--mock has no pending scenario, since a schema does not say what forces a replacement");
  if (settings.command == Command::capture && !own.folder)
    refuse_usage("capture needs --output FOLDER");
}

/// The words after `--`, which the parser has taken for operands.
void take_terraform_options(std::span<const char* const> arguments, Settings& settings) {
  const auto dashes = std::ranges::find(arguments, std::string_view("--"));
  if (dashes == arguments.end()) return;
  const auto count = std::min(arguments.end() - dashes - 1, std::ssize(settings.operands));
  settings.capture.terraform_options.assign(settings.operands.end() - count,
                                            settings.operands.end());
  settings.operands.resize(settings.operands.size() - count);
}

/// The parser would read `-var` as three letters, and know none of them.
void check_for_stray_options(std::span<const char* const> arguments) {
  if (arguments.size() < 2 ||
      !takes_directories(from_name<Command>(arguments[1]).value_or(Command::diff)))
    return;
  for (const std::string_view word : arguments) {
    if (word == "--") return;
    if (word.size() > 2 && word[0] == '-' && word[1] != '-') {
      refuse_usage(
          fmt::format("{} is not ours; Terraform's options go last, after --", before(word, "=")));
    }
  }
}

void check_files(const Settings& settings) {
  std::vector<std::string> inputs(settings.logs().begin(), settings.logs().end());
  inputs.insert(inputs.end(), settings.rule_files.begin(), settings.rule_files.end());
  if (settings.baseline) inputs.push_back(*settings.baseline);
  if (std::ranges::count(inputs, "-") > 1) refuse_usage("standard input can be read only once");

  std::vector outputs{settings.new_baseline, settings.output};
  for (const ExtraReport& extra : settings.extra_reports) outputs.emplace_back(extra.file);
  for (const std::optional<std::string>& output : outputs) {
    if (!output) continue;
    for (const std::string& input : inputs) {
      std::error_code ignored;
      if (input == *output || std::filesystem::equivalent(input, *output, ignored)) {
        throw Error(fmt::format("{}: is in use by this command, and would be overwritten",
                                printable(*output)));
      }
    }
    inputs.push_back(*output);
  }
}

void check_format(const CommandInfo& info, report::Format format) {
  if (std::ranges::find(info.formats, format) == info.formats.end()) {
    refuse_usage(fmt::format("{} has no {} format", name_of(info.command), name_of(format)));
  }
}

void check_combination(const Settings& settings) {
  const CommandInfo& info = info_of(settings.command);
  const bool prints_pack = settings.command == Command::rules && !settings.packs.empty();
  if (prints_pack && (settings.packs.size() > 1 || !settings.operands.empty()))
    refuse_usage("rules prints the rules of one log, or one pack");
  if (settings.operands.size() < (prints_pack ? 0 : info.least_operands) ||
      settings.operands.size() > info.most_operands) {
    refuse_usage("usage: " + info.usage());
  }
  check_format(info, settings.format);
  for (const ExtraReport& extra : settings.extra_reports) check_format(info, extra.format);
  if (!settings.scenarios.empty() && (settings.run || settings.old_run))
    refuse_usage("--scenario does not go with a run's number, since a run is of one scenario");
  if (settings.salt && !settings.anonymize) refuse_usage("--salt needs --anonymize");
  if (settings.new_baseline == "-")
    refuse_usage("--write-baseline needs a file, as the report goes to standard output");
  if (settings.baseline && settings.new_baseline) {
    refuse_usage("--write-baseline replaces a baseline, so it does not go with --baseline");
  }
  check_files(settings);
}

}  // namespace

Settings parse_settings(std::span<const char* const> arguments) {
  check_for_stray_options(arguments);
  const cxxopts::ParseResult parsed = parse_words(arguments);
  const Given given(parsed);
  Settings settings{.operands = parsed.unmatched()};
  if (const auto command =
          from_name<Command>(settings.operands.empty() ? "" : settings.operands[0])) {
    settings.command = *command;
    settings.operands.erase(settings.operands.begin());
  }
  settings.wants_help = given.is_on("help");
  settings.wants_version = given.is_on("version");
  if (settings.wants_help || settings.wants_version) return settings;

  for (const Flag& flag : all_flags()) given.check(flag, settings.command);
  read_flags(given, settings);
  if (takes_directories(settings.command)) {
    take_terraform_options(arguments, settings);
    read_capture_flags(given, settings);
  }
  if (!settings.generate) check_combination(settings);
  return settings;
}

}  // namespace tfgd::cli
