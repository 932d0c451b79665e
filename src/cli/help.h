#pragma once

// What the program says of itself, all made from the tables in cli/flags.cc.

#include <string>

#include "cli/flags.h"

namespace tfgd::cli {

std::string version_text();

/// For the diff, which is also the program's own help, all commands are listed.
std::string help_text(Command command);

std::string man_page();
std::string bash_completions();
std::string zsh_completions();

}  // namespace tfgd::cli
