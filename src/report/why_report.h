#pragma once

#include <string>

#include "diff/why.h"
#include "report/page.h"

namespace tfgd {

std::string why_text(const Why& why, TextOptions options);
std::string why_json(const Why& why);

}  // namespace tfgd
