#pragma once

// What a reader should know of how a stack was planned, beyond what its logs show. None of it
// bears on the verdict.

#include <string>
#include <variant>
#include <vector>

#include "model/facts.h"
#include "model/setback.h"

namespace tfgd::comparison {
namespace stack_note {

struct LiftedPin {
  std::string constraint;
  std::string file;
  std::string release;
  friend bool operator==(const LiftedPin&, const LiftedPin&) = default;
};
struct LiftedGuards {
  std::size_t resources = 0;
  friend bool operator==(const LiftedGuards&, const LiftedGuards&) = default;
};
struct ProviderDiffers {
  std::string provider;
  std::string old_version;
  std::string new_version;
  friend bool operator==(const ProviderDiffers&, const ProviderDiffers&) = default;
};
struct ComparedWithItself {
  std::string release;
  friend bool operator==(const ComparedWithItself&, const ComparedWithItself&) = default;
};
/// Terraform said more of a failure than a report may repeat.
struct ErrorsHidden {
  friend bool operator==(const ErrorsHidden&, const ErrorsHidden&) = default;
};
/// The pinned release is not installed, and another stood in for it.
struct PinUnmet {
  std::string pinned;
  std::string release;
  friend bool operator==(const PinUnmet&, const PinUnmet&) = default;
};
struct Invented {
  std::vector<std::string> variables;
  friend bool operator==(const Invented&, const Invented&) = default;
};
struct Fallbacks {
  std::vector<model::Place> places;
  friend bool operator==(const Fallbacks&, const Fallbacks&) = default;
};
/// The settings could supply what the stack lacks.
struct Remedy {
  std::string directory;
  model::Setback::Kind lack = model::Setback::Kind::lacks_variables;
  std::vector<std::string> names;
  friend bool operator==(const Remedy&, const Remedy&) = default;
};

}  // namespace stack_note

using StackNote =
    std::variant<stack_note::LiftedPin, stack_note::LiftedGuards, stack_note::ProviderDiffers,
                 stack_note::ComparedWithItself, stack_note::ErrorsHidden, stack_note::PinUnmet,
                 stack_note::Invented, stack_note::Fallbacks, stack_note::Remedy>;

}  // namespace tfgd::comparison
