#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "check/result.h"
#include "model/glob.h"

namespace tfgd::explain {

/// What --phase, --step and --focus ask to see.
struct Narrowing {
  std::optional<model::PhaseKind> phase;
  std::optional<std::string> step;
  std::vector<model::Glob> focus;

  [[nodiscard]] bool shows(model::PhaseKind kind) const { return !phase || phase == kind; }
  [[nodiscard]] bool shows(std::string_view name) const;
  [[nodiscard]] bool shows_all() const { return !phase && !step && focus.empty(); }
};

/// Drops what was not asked for from a result that has been judged. Findings that decide the
/// verdict stay. Throws if the step is in neither run.
void narrow(check::Result& result, const Narrowing& narrowing);

/// Throws if the runs have steps, and none of this name: that is a slip of the pen. Whether the
/// phase or side that is shown has it must not matter, or a flag would change the status.
void require_step(const check::Result& result, std::string_view step);

/// The error for a step that none of the phases has.
[[noreturn]] void refuse_step(std::string_view step,
                              const std::vector<const diff::CanonicalPhase*>& phases);

}  // namespace tfgd::explain
