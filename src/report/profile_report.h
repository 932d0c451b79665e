#pragma once

// The output of `why LOG NAME`.

#include <string>
#include <vector>

#include "base/json_text.h"
#include "explain/profile.h"
#include "report/text/text_writer.h"

namespace tfgd::report {

std::string profiles_text(const std::vector<explain::Profile>& profiles,
                          const diff::CanonicalRun& run, TextOptions options);
std::string profiles_json(const std::vector<explain::Profile>& profiles,
                          const diff::CanonicalRun& run);

Json json_of(const explain::Reasons& reasons, const diff::CanonicalRun& run);

}  // namespace tfgd::report
