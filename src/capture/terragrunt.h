#pragma once

// The real Terragrunt prepares a unit in the copy, and takes a script of ours for Terraform. That
// tells us where and how it would have planned, and has us read each dependency's outputs, as we
// read any state. So Terragrunt itself initializes no backend.

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "capture/planner.h"

namespace tfgd::capture {

std::unique_ptr<Planner> unit_planner(const Bench& bench, const SetUp& unit);

/// A filter for the mirror. It takes from Terragrunt's files the hooks that would not run before a
/// plan, and the settings that would lead it out of the copy. None for any other file.
std::optional<std::string> tamed_terragrunt_file(const Path& file);

/// By unit, those that it waits for directly. Paths are from `root`.
using UnitGraph = std::map<std::string, Words>;

/// `terragrunt` lacks only its program and arguments, and has `root` of the mirror as its
/// directory.
UnitGraph graph_of_units(system::Command terragrunt);

}  // namespace tfgd::capture
