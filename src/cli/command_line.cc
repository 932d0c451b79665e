#include "cli/command_line.h"

#include <new>

#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/help.h"
#include "cli/output.h"
#include "cli/settings.h"
#include "system/interrupt.h"

namespace tfgd::cli {
namespace {

Outcome outcome_of(const Settings& settings) {
  if (settings.wants_help) return {help_text(settings.command)};
  if (settings.wants_version) return {version_text()};
  if (settings.generate == Generated::man) return {man_page()};
  if (settings.generate == Generated::bash) return {bash_completions()};
  if (settings.generate == Generated::zsh) return {zsh_completions()};
  return info_of(settings.command).run(settings);
}

}  // namespace

check::ExitStatus run_command_line(std::span<const char* const> arguments) {
  try {
    const Settings settings = parse_settings(arguments);
    const Outcome outcome = outcome_of(settings);
    if (settings.output) {
      write_file(*settings.output, outcome.text);
    } else {
      write_to_stdout(outcome.text);
    }
    return outcome.status;
  } catch (const system::Interrupted& interrupted) {
    return static_cast<check::ExitStatus>(128 + interrupted.signal);  // As a shell would give it.
  } catch (const std::bad_alloc&) {
    complain("out of memory");
  } catch (const std::exception& error) {
    complain(printable(error.what()));
  }
  return check::ExitStatus::could_not_judge;
}

}  // namespace tfgd::cli
