#include "capture/options.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "base/enum_names.h"
#include "base/error.h"
#include "base/text.h"

namespace tfgd::capture {
namespace {

enum class Use : std::uint8_t {
  init,
  backend,
  variable,
  plan,
  pending,
  state,
  dropped,  ///< Decided here, whatever the user asks.
  refused_as_writing,
  refused_as_unfit,
};
enum class Value : std::uint8_t { none, text, path };

struct KnownOption {
  std::string_view name;
  Use use;
  Value value = Value::none;
};

constexpr auto kKnownOptions = std::to_array<KnownOption>({
    {"-plugin-dir", Use::init, Value::path},
    {"-upgrade", Use::init},
    {"-lockfile", Use::init, Value::text},
    {"-get-plugins", Use::init},
    {"-verify-plugins", Use::init},
    {"-backend-config", Use::backend, Value::path},
    {"-reconfigure", Use::backend},
    {"-ignore-remote-version", Use::backend},
    {"-var", Use::variable, Value::text},
    {"-var-file", Use::variable, Value::path},
    {"-target", Use::plan, Value::text},
    {"-target-file", Use::plan, Value::path},
    {"-exclude", Use::plan, Value::text},
    {"-exclude-file", Use::plan, Value::path},
    {"-parallelism", Use::plan, Value::text},
    {"-replace", Use::pending, Value::text},
    {"-state", Use::state, Value::path},
    {"-input", Use::dropped},
    {"-no-color", Use::dropped},
    {"-detailed-exitcode", Use::dropped},
    {"-lock", Use::dropped},
    {"-lock-timeout", Use::dropped, Value::text},
    {"-get", Use::dropped},  // The copy starts without modules.
    {"-out", Use::refused_as_writing, Value::text},
    {"-state-out", Use::refused_as_writing},
    {"-backup", Use::refused_as_writing},
    {"-generate-config-out", Use::refused_as_writing},
    {"-json-into", Use::refused_as_writing},
    {"-migrate-state", Use::refused_as_writing},
    {"-force-copy", Use::refused_as_writing},
    {"-from-module", Use::refused_as_writing},
    {"-destroy", Use::refused_as_unfit},
    {"-refresh-only", Use::refused_as_unfit},
    {"-json", Use::refused_as_unfit},
    {"-chdir", Use::refused_as_unfit},
    {"-backend", Use::refused_as_unfit},
});

constexpr auto kOffByDefault =
    word_list("-upgrade", "-reconfigure", "-ignore-remote-version", "-migrate-state", "-force-copy",
              "-destroy", "-refresh-only", "-json");

struct Origin {
  std::string_view variable;  ///< Empty for the command line.
  Use of_unknown_options;
  bool refuses = true;

  [[nodiscard]] std::string where() const {
    return variable.empty() ? "" : fmt::format(" in ${}", variable);
  }
};

KnownOption look_up(std::string_view name, Use otherwise) {
  const auto* known = std::ranges::find(kKnownOptions, name, &KnownOption::name);
  return known == kKnownOptions.end() ? KnownOption{name, otherwise} : *known;
}

/// As Terraform splits these variables: with a shell's quotes and backslashes, and no expansion.
Words split_words(std::string_view text, const Origin& origin) {
  Words words;
  std::optional<std::string> word;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (quote == 0 && contains(" \t\r\n", {&letter, 1})) {
      if (word) words.push_back(*std::exchange(word, std::nullopt));
      continue;
    }
    if (!word) word.emplace();
    if (letter == '\\' && quote != '\'' && at + 1 < text.size()) {
      word->push_back(text[++at]);
    } else if (letter == quote) {
      quote = 0;
    } else if (quote == 0 && (letter == '"' || letter == '\'')) {
      quote = letter;
    } else {
      word->push_back(letter);
    }
  }
  if (quote != 0) throw Error(fmt::format("a quote{} is never closed", origin.where()));
  if (word) words.push_back(*word);
  return words;
}

void file_option(const KnownOption& known, std::string word, const Origin& origin,
                 TerraformOptions& options) {
  const auto refuse = [&](std::string_view why) {
    if (origin.refuses)
      throw Error(fmt::format("{} is refused{}: {}", known.name, origin.where(), why));
  };
  switch (known.use) {
    case Use::init:
      return options.init.push_back(std::move(word));
    case Use::backend:
      return options.backend.push_back(std::move(word));
    case Use::variable:
      return options.variables.push_back(std::move(word));
    case Use::plan:
      return options.plan.push_back(std::move(word));
    case Use::pending:
      return options.pending.push_back(std::move(word));
    case Use::state:
      if (!origin.variable.empty() || !origin.refuses)
        return refuse("give it on the command line, to plan against a copy");
      options.state_file = after(word, "=");
      return;
    case Use::dropped:
      return;
    case Use::refused_as_writing:
      return refuse("it would write a file or the state");
    case Use::refused_as_unfit:
      return refuse("the graphs cannot be captured with it");
  }
}

/// Spells a switch that is on without its value, and undoes one that is off. False if nothing is
/// left to be filed.
bool settle_switch(const KnownOption& known, std::string& word, TerraformOptions& options) {
  const std::string_view value = after(word, "=");
  const bool is_on = is_among(value, word_list("", "1", "t", "T", "true", "True", "TRUE"));
  const bool is_off = is_among(value, word_list("0", "f", "F", "false", "False", "FALSE"));
  if (known.name == "-backend") return !is_on;
  if (!is_among(known.name, kOffByDefault)) return true;
  for (Words* words : {&options.init, &options.backend}) std::erase(*words, known.name);
  if (is_on) word = std::string(known.name);
  return !is_off;
}

void sort_words(std::span<const std::string> words, const Origin& origin,
                TerraformOptions& options) {
  for (std::size_t index = 0; index < words.size(); ++index) {
    // Go's flags take one dash or two, and a value after "=" or as the next word.
    std::string word = words[index].substr(words[index].starts_with("--") ? 1 : 0);
    if (!word.starts_with('-') || word.size() == 1 || word[1] == '-') {
      throw Error(fmt::format("unexpected \"{}\" among Terraform's options{}; write -OPTION=VALUE",
                              before(words[index], "="), origin.where()));
    }
    const std::string name(before(word, "="));
    const KnownOption known = look_up(name, origin.of_unknown_options);
    if (known.value != Value::none && word == name && index + 1 < words.size()) {
      word.append("=").append(words[++index]);
    }
    if (known.value != Value::none && known.use < Use::refused_as_writing &&
        after(word, "=").empty()) {
      throw Error(fmt::format("{} needs a value{}", name, origin.where()));
    }
    if (known.value == Value::none && !settle_switch(known, word, options)) continue;
    file_option(known, std::move(word), origin, options);
  }
}

TerraformOptions sort_all(std::span<const std::string> typed, const Environment& environment,
                          bool refuses) {
  TerraformOptions options;
  for (const Origin origin : {Origin{"TF_CLI_ARGS_init", Use::init, refuses},
                              Origin{"TF_CLI_ARGS_plan", Use::plan, refuses},
                              Origin{"TF_CLI_ARGS", Use::plan, refuses}}) {
    sort_words(split_words(system::value_of(environment, origin.variable), origin), origin,
               options);
  }
  sort_words(typed, {"", Use::plan, refuses}, options);
  return options;
}

}  // namespace

TerraformOptions sort_options(std::span<const std::string> typed, const Environment& environment) {
  return sort_all(typed, environment, true);
}

TerraformOptions sort_given_options(std::span<const std::string> given,
                                    const Environment& environment) {
  return sort_all(given, environment, false);
}

TerraformOptions combined(TerraformOptions first, const TerraformOptions& second) {
  for (const auto part :
       {&TerraformOptions::init, &TerraformOptions::backend, &TerraformOptions::variables,
        &TerraformOptions::plan, &TerraformOptions::pending}) {
    append(first.*part, second.*part);
  }
  if (second.state_file) first.state_file = second.state_file;
  return first;
}

TerraformOptions with_paths(TerraformOptions options,
                            const std::function<Path(const Path&)>& locate) {
  for (Words* words : {&options.init, &options.backend, &options.variables, &options.plan}) {
    for (std::string& word : *words) {
      const KnownOption known = look_up(before(word, "="), Use::plan);
      const std::string_view value = after(word, "=");
      const bool is_setting = known.use == Use::backend && contains(value, "=");
      if (known.value != Value::path || is_setting) continue;
      word = fmt::format("{}={}", known.name, locate(value).native());
    }
  }
  if (options.state_file) options.state_file = locate(*options.state_file);
  return options;
}

Words values_of(std::span<const std::string> options, std::string_view name) {
  Words values;
  for (const std::string& option : options) {
    if (before(option, "=") == name) values.emplace_back(after(option, "="));
  }
  return values;
}

}  // namespace tfgd::capture
