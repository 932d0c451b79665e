#pragma once

// Where in the configuration a finding is, and its sentence with those places in it.

#include <string>
#include <string_view>

#include "check/result.h"

namespace tfgd::report {

/// "main.tf:76"
std::string place_text(const model::Place& place);

/// In the new configuration, or else the old. Null if neither log gives one, or for kNoName.
const model::Place* place_of(NameId name, const check::Result& result);

/// What a finding is chiefly about: what waits, its subject, or the first vertex of a cycle that
/// has a place. kNoName if it is about the whole run.
NameId chief_of(const check::Finding& finding, const check::Result& result);

/// "aws_vpc.main (main.tf:3)", or the name alone.
std::string with_place(NameId name, const diff::CanonicalRun& run);

/// "main.tf:76  A no longer waits for B (main.tf:63)", from the finding's own message.
std::string with_places(std::string_view message, const check::Finding& finding,
                        const check::Result& result);

}  // namespace tfgd::report
