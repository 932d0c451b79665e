#include "capture/releases.h"

#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <string_view>

#include "base/error.h"
#include "base/text.h"

namespace tfgd::capture {
namespace {

using model::Product;

/// Where a version manager has a folder for each version.
struct Shelf {
  std::string_view variable;   ///< That names its root.
  std::string_view otherwise;  ///< The root, from the home directory.
  std::string_view
      terraform;  ///< The folder for each product, from the root; empty if it has none.
  std::string_view opentofu;
};

constexpr auto kShelves = std::to_array<Shelf>({
    {"TFENV_CONFIG_DIR", ".config/tfenv", "versions", ""},
    {"TFENV_ROOT", ".tfenv", "versions", ""},
    {"TOFUENV_CONFIG_DIR", ".config/tofuenv", "", "versions"},
    {"TOFUENV_ROOT", ".tofuenv", "", "versions"},
    {"TENV_ROOT", ".tenv", "Terraform", "OpenTofu"},
    {"ASDF_DATA_DIR", ".asdf", "installs/terraform", "installs/opentofu"},
    {"MISE_INSTALLS_DIR", ".local/share/mise/installs", "terraform", "opentofu"},
    {"MISE_DATA_DIR", ".local/share/mise", "installs/terraform", "installs/opentofu"},
    {"XDG_DATA_HOME", ".local/share", "mise/installs/terraform", "mise/installs/opentofu"},
});

bool is_version_of(const repository::Pin& pin, std::string_view number) {
  return consume(number, pin.version) && (number.empty() || number.starts_with('.'));
}

/// By version.
std::map<model::Version, Path> shelved(const repository::Pin& pin, const Environment& user) {
  std::map<model::Version, Path> binaries;
  for (const Shelf& shelf : kShelves) {
    const std::string_view folder =
        pin.product == Product::terraform ? shelf.terraform : shelf.opentofu;
    Path root = system::value_of(user, shelf.variable);
    if (root.empty()) root = Path(system::value_of(user, "HOME")) / shelf.otherwise;
    for (const std::string& number : repository::FileView::as_they_are().names_in(root / folder)) {
      const auto version = model::parse_version(number);
      if (folder.empty() || !version || !is_version_of(pin, number)) continue;
      for (const char* below : {"", "bin"}) {
        const Path binary = root / folder / number / below / dialect::program_of(pin.product);
        if (system::find_program(binary.native(), user)) binaries.try_emplace(*version, binary);
      }
    }
  }
  return binaries;
}

}  // namespace

std::string how_to_install(const repository::Pin& pin) {
  const std::string_view tool = name_of(pin.product);
  std::string command = fmt::format(
      "{} install {}", pin.product == Product::terraform ? "tfenv" : "tofuenv", pin.version);
  if (pin.manager == repository::Manager::asdf)
    command = fmt::format("asdf install {} {}", tool, pin.version);
  if (pin.manager == repository::Manager::mise)
    command = fmt::format("mise install {}@{}", tool, pin.version);
  return fmt::format("{} {} is not installed; put it on the PATH, or run `{}`",
                     model::title_of(pin.product), pin.version, command);
}

const dialect::Release& Releases::release_of(const Path& binary) {
  if (const auto known = known_.find(binary); known != known_.end()) return known->second;
  system::Command command = probe_;
  command.program = binary;
  try {
    return known_[binary] = Terraform(std::move(command)).release();
  } catch (const Failure& failure) {
    const std::string& summary = failure.setback.summary;
    throw Error(summary.empty() ? binary.native() + " timed out" : summary);
  }
}

/// `terraform`, and such as `terraform-1.5.7` or `terraform_1.5`, in every directory.
std::vector<Path> Releases::candidates_on_path(Product product) const {
  std::vector<Path> binaries;
  const std::string directories = system::value_of(probe_.environment, "PATH");
  for (const std::string_view directory : split(directories, ':')) {
    const Path real = repository::FileView::as_they_are().resolve(
        std::filesystem::absolute(Path(directory) / "."));
    for (const std::string& name : repository::FileView::as_they_are().names_in(real)) {
      std::string_view rest = name;
      if (!consume(rest, dialect::program_of(product)) ||
          rest.find_first_not_of("0123456789.-_@v") != kNowhere) {
        continue;
      }
      if (auto binary = system::find_program((real / name).native(), {}))
        binaries.push_back(*binary);
    }
  }
  return binaries;
}

std::optional<Path> Releases::find(const repository::Pin& pin) {
  // A version manager's own shim knows what "latest" or a constraint means, by where it is run.
  if (!pin.is_number())
    return system::find_program(dialect::program_of(pin.product), probe_.environment);
  const auto [found, is_new] = found_.try_emplace({pin.product, pin.version});
  if (!is_new) return found->second;
  if (const auto binaries = shelved(pin, probe_.environment); !binaries.empty()) {
    return found->second = binaries.rbegin()->second;
  }
  for (const Path& binary : candidates_on_path(pin.product)) {
    try {
      const dialect::Release& release = release_of(binary);
      if (release.product == pin.product && is_version_of(pin, release.number))
        return found->second = binary;
    } catch (const Error&) {
      continue;  // A shim with no version to run.
    }
  }
  return std::nullopt;
}

Path Releases::find(const std::optional<std::string>& name) {
  for (const std::string& candidate : name ? Words{*name} : Words{"terraform", "tofu"}) {
    if (const auto found = system::find_program(candidate, probe_.environment)) return *found;
  }
  if (!name) throw Error("neither terraform nor tofu is on the PATH");
  std::string_view version = *name;
  repository::Pin pin;
  if (consume(version, "tofu@") || consume(version, "opentofu@")) pin.product = Product::opentofu;
  consume(version, "terraform@");
  consume(version, "v");
  pin.version = printable(version);
  if (version.empty() || contains(version, "/") || !pin.is_number())
    throw Error(*name + ": no such program");
  if (const std::optional<Path> found = find(pin)) return *found;
  throw Error(how_to_install(pin));
}

}  // namespace tfgd::capture
