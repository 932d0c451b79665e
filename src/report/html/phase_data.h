#pragma once

#include "report/html/history.h"
#include "report/picture.h"
#include "snapshot/json_text.h"

namespace tfgd {

/// A `Phase` of page/data.js, but for its drawings. `vertices` is its vertex_history().
Json phase_data(const PhasePair& phase, const History& vertices, const PictureOptions& options);

}  // namespace tfgd
