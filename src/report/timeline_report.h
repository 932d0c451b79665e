#pragma once

// The answer of `timeline`, as text and as JSON.

#include <string>

#include "explain/timeline.h"
#include "report/text/text_writer.h"

namespace tfgd::report {

std::string timeline_text(const explain::Timeline& timeline, TextOptions options);
std::string timeline_json(const explain::Timeline& timeline);

}  // namespace tfgd::report
