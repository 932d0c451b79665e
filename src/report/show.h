#pragma once

// What one log holds.

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "diff/narrowing.h"
#include "model/view.h"
#include "report/page.h"

namespace tfgd {

struct ShowRequest {
  const std::deque<RunView>& runs;
  const RunView& chosen;
  Narrowing narrowing;
  bool shadow = false;
  bool timing = false;

  /// The chosen run's phases that --phase leaves. Throws if it leaves none.
  [[nodiscard]] std::vector<const PhaseView*> phases() const;
};

/// The one graph that a request names: by default, the last finished one.
struct ChosenGraph {
  const PhaseView* phase = nullptr;
  const Step* step = nullptr;
  Snapshot snapshot;
};

/// Throws if the log does not have it.
ChosenGraph choose_graph(const ShowRequest& request);

/// A snapshot in shown names, with only what touches --focus.
Snapshot shown_in_focus(const PhaseView& phase, const Snapshot& snapshot,
                        const Narrowing& narrowing);

std::string show_text(const ShowRequest& request, TextOptions options);
std::string show_json(const ShowRequest& request);

void print_shadows(Page& page, const ShowRequest& request);
void print_timing(Page& page, const ShowRequest& request);

}  // namespace tfgd
