#include "dialect/errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/enum_names.h"
#include "base/sorted.h"
#include "base/text.h"

namespace tfgd::dialect {
namespace {

using model::Setback;

constexpr std::size_t kLongestHeading = 20;  // In words.

/// Those of the headings of Terraform, OpenTofu and HCL.
constexpr std::string_view kHeadingWords =
    " a access accessing action address after allowed already ambiguous an and any apply applying "
    "are argument arguments arn as asking assertion at attempt attribute attributes available "
    "backend be been block blocks body by call called can cannot cancelled change changed "
    "character check checksums closing code collection compatible condition conditional "
    "configuration configure configuring conflicting constraint constraints core could count "
    "create credentials cycle data declaration declared default definition dependency depends_on "
    "destroy destroyed destroying did directory does download downloading duplicate during dynamic "
    "each element ephemeral error errors evaluate exist existing expand expected expression "
    "external extra extraneous fail failed file files final for for_each found from function "
    "functions get getting graph has have import in incompatible inconsistent incorrect index "
    "initialization initialize initializing input install installed instance instances "
    "insufficient interpolation invalid is item iteration key label legacy list load loading local "
    "lock locking many map meta-argument missing module modules move moved multi-line must name "
    "newline no non-iterable not null number object objects of on only opentofu operand operation "
    "operator or output outputs package packages parse parsing path plan planned planning plugin "
    "plugins postcondition precondition present prior produced program provider providers "
    "provisioner query read reading redundant reference references refers refresh refreshing "
    "registry remote replace_triggered_by request required requirements resolve resource "
    "resources respond result root running schema schemas self-referential sensitive separator "
    "set setting source sources specification splat state still string such support template "
    "terraform the this to too trigger tuple type types unable unclosed undeclared unexpected "
    "unknown unreadable unsuitable unsupported unterminated upgrade usage use valid validate "
    "validation value values variable variables version versions was while with without "
    "workspace workspaces ";

constexpr auto kFaultsOfCode = word_list(
    "Provider configuration not present", "missing provider", "Cycle", "Reference to undeclared",
    "Unsupported argument", "Unsupported block type", "Missing required argument",
    "Invalid resource type", "Invalid data source", "Duplicate ", "Self-referential",
    "Invalid reference", "Missing resource instance key", "Module not installed");

bool has_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return contains(text, part); });
}

std::string_view take_filled_line(std::string_view& text) {
  std::string_view line;
  while (line.empty() && !text.empty()) line = trimmed(take_line(text));
  return line;
}

/// The text from the first error on; empty if it has none.
std::string_view from_first_error(std::string_view errors) {
  for (std::string_view rest = errors; !rest.empty(); take_line(rest)) {
    if (consume(rest, "Error: ") || rest.starts_with("Error ")) return rest;
  }
  return {};
}

std::string known_words_of(std::string_view heading) {
  std::string kept;
  const std::vector<std::string_view> words = split(before(heading, ": "), ' ');
  for (const std::string_view word :
       std::span(words).first(std::min(words.size(), kLongestHeading))) {
    std::string plain;
    for (const char letter : word) {
      if (!contains("\"',.:", {&letter, 1}))
        plain += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    if (plain.empty() || !contains(kHeadingWords, " " + plain + " "))
      return kept.empty() ? kept : kept + " ...";
    kept.append(kept.empty() ? "" : " ").append(word);
  }
  return kept;
}

/// Reads "on main.tf line 3, in resource ...:", which a line "with ADDRESS," may come before.
std::optional<model::Place> place_in(std::string_view details) {
  std::string_view line = take_filled_line(details);
  if (line.starts_with("with ")) line = take_filled_line(details);
  const std::string_view number = after(line, " line ");
  if (!consume(line, "on ") || number.empty()) return std::nullopt;
  model::Place place{printable(before(line, " line "))};
  std::from_chars(number.data(), number.data() + number.size(), place.line);
  return place;
}

/// The names that stand between each `opening` and `closing`, as a sorted set.
std::vector<std::string> names_between(
    std::string_view errors,
    std::initializer_list<std::pair<std::string_view, std::string_view>> forms) {
  const std::string unwrapped = replace_all(errors, "\n", " ") + " ";
  std::vector<std::string> names;
  for (const auto& [opening, closing] : forms) {
    for (std::string_view rest = unwrapped; contains(rest, opening);) {
      rest = after(rest, opening);
      const std::string_view name = rest.substr(0, rest.find_first_of("\": ,"));
      if (!name.empty() && rest.substr(name.size()).starts_with(closing))
        names.push_back(printable(name));
    }
  }
  return as_set(std::move(names));
}

std::string_view advice_on(std::string_view errors) {
  if (contains(errors, "Invalid legacy provider address")) {
    return "the state is from Terraform 0.12 or earlier, and must pass through 0.13 before a later "
           "release accepts it: compare with 0.13 and apply with it first";
  }
  if (contains(errors, "registry.terraform.io/-/") && contains(errors, " was not found")) {
    return "0.13 looks for the providers of a 0.12 state under registry.terraform.io/-: copy "
           "registry.terraform.io/hashicorp to that name in the plugin directory";
  }
  return {};
}

}  // namespace

Setback setback_in(std::string_view errors) {
  if (auto names = names_between(errors, {{"root module input variable \"", "\" is not set"},
                                          {"Required variable not set: ", " "}});
      !names.empty()) {
    return {.kind = Setback::Kind::lacks_variables, .names = std::move(names)};
  }
  if (auto names = names_between(errors, {{"The attribute \"", "\" is required by the backend"},
                                          {"\"", "\": required field is not set"},
                                          {"The \"", "\" attribute value must not be empty"}});
      !names.empty() && has_any(errors, {"backend", "Backend"})) {
    return {.kind = Setback::Kind::lacks_backend, .names = std::move(names)};
  }

  std::string_view rest = from_first_error(errors);
  Setback setback{.summary = known_words_of(take_filled_line(rest)), .place = place_in(rest)};
  if (errors.starts_with("panic: ") ||
      has_any(errors, {"\npanic: ", "TERRAFORM CRASH", "OPENTOFU CRASH", "Plugin did not respond",
                       "transport is closing", "connection is shut down"})) {
    setback.kind = Setback::Kind::crashed;
  }
  if (is_about_provider_versions(errors)) {  // Its heading names no provider.
    const std::vector<std::string> providers =
        names_between(errors, {{"versions for provider ", ": "}, {"resolve provider ", ": "}});
    if (!providers.empty()) setback.summary += fmt::format(": {}", fmt::join(providers, ", "));
  }
  if (const std::string_view advice = advice_on(errors); !advice.empty()) {
    setback.summary.append("; ").append(advice);
  }
  return setback;
}

bool is_about_provider_versions(std::string_view errors) {
  return has_any(errors, {"Error: Failed to query available provider packages",
                          "Error: Failed to resolve provider packages",
                          "Error: Incompatible provider version"});
}

bool is_about_lock_file(std::string_view errors) {
  return is_about_provider_versions(errors) ||
         has_any(errors, {"lock file", "Error: Failed to install provider", ".terraform.lock.hcl"});
}

bool asks_for_workspace(std::string_view errors) {
  return contains(errors, "Currently selected workspace");
}

bool is_about_missing_workspace(std::string_view errors) {
  return asks_for_workspace(errors) ||
         has_any(errors, {"workspace environment file", "Failed to select workspace",
                          "No existing workspaces", "Invalid workspace selection"});
}

bool is_in_the_code(std::string_view heading) {
  return std::ranges::any_of(kFaultsOfCode,
                             [&](std::string_view fault) { return heading.starts_with(fault); });
}

bool is_about_a_function(std::string_view heading) {
  return heading == "Invalid function argument" || heading == "Error in function call";
}

}  // namespace tfgd::dialect
