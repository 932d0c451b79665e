#include "dialect/command_line.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>
#include <tuple>

#include "base/text.h"

namespace tfgd::dialect {
namespace {

/// The first release of each product that has an ability.
struct Since {
  Ability ability;
  model::Version terraform;
  model::Version opentofu;
};

constexpr model::Version kNever{std::numeric_limits<int>::max()};

constexpr auto kAbilities = std::to_array<Since>({
    {Ability::graph_finds_plugins, {0, 12}},
    {Ability::skips_backend_set_up, {0, 14}},
    {Ability::takes_mock_providers, {1, 0}},
    {Ability::prints_whole_schemas, {1, 11}, {1, 11}},
    {Ability::locks_providers, {0, 14}},
    {Ability::graph_has_plan_option, {0, 15}},
    {Ability::plan_builds_apply, {1, 2}},
    {Ability::pulls_with_variables, {1, 15}, {1, 8}},
    {Ability::lists_with_variables, kNever, {1, 8}},
});

}  // namespace

std::string Release::title() const {
  return fmt::format("{} {}", model::title_of(product), number);
}

bool is_older(const Release& one, const Release& other) {
  const auto rank = [](const Release& release) {
    const std::string_view prerelease = after(release.number, "-");
    return std::tuple(release.version, prerelease.empty(), prerelease, release.product);
  };
  return rank(one) < rank(other);
}

std::optional<Release> parse_release(std::string_view output) {
  while (!output.empty()) {
    std::string_view line = take_line(output);
    for (const model::Product product : {model::Product::terraform, model::Product::opentofu}) {
      if (!consume(line, model::title_of(product)) || !consume(line, " v")) continue;
      if (const std::optional<model::Version> version = model::parse_version(line)) {
        return Release{product, *version, printable(line.substr(0, line.find_first_of(" \r")))};
      }
    }
  }
  return std::nullopt;
}

bool has(const Release& release, Ability ability) {
  const Since& since = *std::ranges::find(kAbilities, ability, &Since::ability);
  return release.version >=
         (release.product == model::Product::terraform ? since.terraform : since.opentofu);
}

}  // namespace tfgd::dialect
