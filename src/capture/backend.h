#pragma once

// Where a stack says that its state is.

#include <string>

#include "repository/config/module.h"

namespace tfgd::capture {

struct Backend {
  std::string type = "local";  ///< "cloud" for that block.
  bool is_declared = false;
  /// By name, as "bucket" or "workspaces.name". They can be secrets, and go in no report.
  Environment settings;
};

/// Of a root module, with what `-backend-config` adds among `options`.
Backend backend_of(const repository::Module& module, const Words& options);

/// The names of the settings that locate the state and differ, for two backends of one type.
Words moved_settings(const Backend& before, const Backend& after);

}  // namespace tfgd::capture
