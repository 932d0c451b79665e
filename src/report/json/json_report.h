#pragma once

// A judged estate, whole, for programs. docs/json.md lists the keys.

#include <memory>

#include "report/formats.h"

namespace tfgd::report {

std::unique_ptr<Writer> json_writer();

}
