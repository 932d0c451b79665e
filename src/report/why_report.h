#pragma once

// The answer of `why`, as text and as JSON.

#include <string>

#include "query/why.h"
#include "report/text/text_writer.h"

namespace tfgd::report {

std::string why_text(const query::Why& why, TextOptions options);
std::string why_json(const query::Why& why);

}  // namespace tfgd::report
