#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/facts.h"

namespace tfgd::model {

/// Why a plan gave no run, or one that failed. Nothing in it comes from a value.
struct Setback {
  enum class Kind : std::uint8_t {
    failed,   ///< Terraform ended with an error.
    crashed,  ///< It panicked, or a provider did. That excuses no old side.

    // Nothing is known.
    timed_out,
    killed,
    unreadable,       ///< The file cannot be read, or Terraform could not be given a fair try.
    lacks_variables,  ///< Those in `names`.
    lacks_backend,    ///< Those of its settings.
    unmendable,       ///< A mock plan fails on an invented value.
    no_graph,         ///< The log was read, and has none.

    // The scenario was skipped.
    empty_state,  ///< There is nothing to replace or destroy.
    encrypted_state,
    not_tried,     ///< An earlier plan timed out, or the first side left nothing to start from.
    not_captured,  ///< This side's file does not have it.
  };

  Kind kind = Kind::failed;
  std::string command;  ///< "init", "plan" and so on; empty if none is to blame.
  std::string summary;  ///< One line, safe to print.
  std::optional<Place> place;
  std::vector<std::string> names;

  [[nodiscard]] bool is_fault() const { return kind <= Kind::crashed; }
  [[nodiscard]] bool is_skip() const { return kind >= Kind::empty_state; }
};

}  // namespace tfgd::model
