#pragma once

// What `stacks` prints.

#include <string>

#include "gate/listing.h"
#include "report/formats.h"

namespace tfgd::report {

std::string listing_report(const gate::Listing& listing, const ReportOptions& options);

}
