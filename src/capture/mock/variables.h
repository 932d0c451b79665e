#pragma once

// Values for the variables of a root module that nobody has given one.

#include <map>
#include <string>
#include <string_view>

#include "capture/workdir.h"
#include "mock/inventor.h"

namespace tfgd::capture {

struct InventedVariable {
  mock::Type type;
  mock::Value value;
};
using InventedVariables = std::map<std::string, InventedVariable>;

/// Of a variable's `type`. An optional attribute is left out, and what cannot be read is "dynamic".
mock::Type type_of_constraint(std::string_view expression);

/// Writes them to a variable file in the copy, with those that are `given` as JSON. A variable that
/// an earlier side invented, and that has the same type here, keeps its value.
InventedVariables supply_variables(Workdir& workdir, const mock::Usage& usage,
                                   const Environment& given, const InventedVariables& earlier);

}  // namespace tfgd::capture
