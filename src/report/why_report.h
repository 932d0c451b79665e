#pragma once

// The answer of `why`, as text and as JSON.

#include <string>

#include "explain/why.h"
#include "report/text/text_writer.h"

namespace tfgd::report {

std::string why_text(const explain::Why& why, TextOptions options);
std::string why_json(const explain::Why& why);

}  // namespace tfgd::report
