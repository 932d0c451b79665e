#pragma once

// What a vertex's Go type tells that its name does not.

#include <string_view>

#include "base/text.h"

namespace tfgd::dialect::types {

inline bool is_of_opentofu(std::string_view type) {
  return type.starts_with("*tofu.");
}

/// Whether any text, such as half a line, holds the start of a vertex's type.
inline bool is_mentioned_in(std::string_view text) {
  return contains(text, "*terraform.") || contains(text, "*tofu.");
}

/// Up to 1.9, a vertex of a destroy plan is named like its instance.
inline bool plans_destruction(std::string_view type) {
  return contains(type, "NodePlanDestroyable");
}

/// From 1.10, all such vertices of one resource share a name.
inline bool plans_instance_destruction(std::string_view type) {
  return type.ends_with("PlanDestroyableResourceInstance");
}

/// Whether it is one object of a resource, or several whose keys are not known yet. Up to 1.3, a
/// whole resource is visited under the same name as its only instance.
inline bool is_instance(std::string_view type) {
  return contains(type, "ResourceInstance") || contains(type, "PartialExpandedResource");
}

/// From 0.13 to 1.5, `X (expand)` prepares the state through such a vertex, named like X's
/// instance.
inline bool prepares_state(std::string_view type) {
  return type.ends_with(".NodeApplyableResource");
}

}  // namespace tfgd::dialect::types
