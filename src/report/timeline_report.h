#pragma once

#include <string>

#include "diff/timeline.h"
#include "report/page.h"

namespace tfgd {

std::string timeline_text(const Timeline& timeline, TextOptions options);
std::string timeline_json(const Timeline& timeline);

}  // namespace tfgd
