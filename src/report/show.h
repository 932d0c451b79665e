#pragma once

// What one log holds.

#include <deque>
#include <string>
#include <vector>

#include "diff/canonical_run.h"
#include "explain/explained.h"
#include "explain/narrowing.h"
#include "report/text/text_writer.h"

namespace tfgd::report {

struct ShowRequest {
  const std::deque<diff::CanonicalRun>& runs;
  const diff::CanonicalRun& chosen;
  std::vector<explain::Explained> health;  ///< Beside the runs.
  explain::Narrowing narrowing;
  bool shadow = false;
  bool timing = false;

  /// The chosen run's phases that --phase leaves. Throws if it leaves none.
  [[nodiscard]] std::vector<const diff::CanonicalPhase*> phases() const;
};

/// The one graph that a request names: by default, the last finished one.
struct ChosenGraph {
  const diff::CanonicalPhase* phase = nullptr;
  const model::Step* step = nullptr;
  model::Graph logged;  ///< In the names of the log.
};

/// Throws if the log does not have it.
ChosenGraph choose_graph(const ShowRequest& request);

/// A graph in shown names, with only what touches --focus.
model::Graph shown_in_focus(const diff::CanonicalPhase& phase, const model::Graph& logged,
                            const explain::Narrowing& narrowing);

std::string show_text(const ShowRequest& request, TextOptions options);
std::string show_json(const ShowRequest& request);

void print_shadows(TextWriter& out, const ShowRequest& request);
void print_timing(TextWriter& out, const ShowRequest& request);

}  // namespace tfgd::report
