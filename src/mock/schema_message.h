#pragma once

#include <string>

#include "mock/schema.h"

namespace tfgd::mock {

/// The answer to GetProviderSchema, in version 6 of the protocol. Nothing of the provider's own
/// block is required, so that a module which leaves that to its caller can be planned.
std::string schema_message(const Schema& schema);

/// The answer to GetFunctions.
std::string functions_message(const Schema& schema);

}  // namespace tfgd::mock
