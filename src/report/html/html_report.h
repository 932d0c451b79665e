#pragma once

// An estate as one page that needs nothing else. The page holds whole graphs as data, and lays out
// the part that its reader looks at. The phase and step say where it opens, and the focus what is
// drawn first.

#include <memory>

#include "report/formats.h"

namespace tfgd::report {

std::unique_ptr<Writer> html_writer(const PictureOptions& options);

}
