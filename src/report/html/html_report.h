#pragma once

#include <string>

#include "diff/result.h"
#include "report/picture.h"

namespace tfgd {

/// A diff as one page that needs nothing else. The result must not have been narrowed: the phase
/// and step say where the page opens, and the focus what is drawn first. Throws if the step is in
/// neither run.
std::string html_report(const Result& result, const PictureOptions& options);

}  // namespace tfgd
