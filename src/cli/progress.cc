#include "cli/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <memory>
#include <variant>

#include "base/text.h"
#include "cli/output.h"
#include "report/wording/result_text.h"

namespace tfgd::cli {
namespace {

class ProgressPrinter {
 public:
  ProgressPrinter() = default;
  ProgressPrinter(const ProgressPrinter&) = delete;
  ProgressPrinter& operator=(const ProgressPrinter&) = delete;
  ~ProgressPrinter() { std::fputs(is_showing_ ? "\r\x1b[K" : "", stderr); }

  void operator()(const capture::Progress& progress) {
    if (!is_terminal_) return;
    // Without wrapping, or a long line could not be erased.
    std::fputs(fmt::format("\r\x1b[K\x1b[?7l[{}/{}] {}\x1b[?7h", progress.done, progress.all,
                           printable(progress.activity))
                   .c_str(),
               stderr);
    is_showing_ = true;
  }
  void operator()(const gate::event::Ended& ended) const {
    if (is_terminal_) return;
    complain(fmt::format("[{}/{}] {}: {}", ended.done, ended.all, ended.label,
                         ended.verdict ? report::verdict_word(*ended.verdict) : "done"));
  }
  void operator()(const gate::event::Skipped& skipped) const {
    complain(printable(skipped.operand) + " is skipped: it has no Terraform configuration");
  }
  void operator()(const gate::event::IdleEntry& entry) const {
    complain(printable(entry.place) + ": this entry matches no directory with configuration");
  }

 private:
  bool is_terminal_ = ::isatty(STDERR_FILENO) != 0;
  bool is_showing_ = false;
};

}  // namespace

std::function<void(const gate::Event&)> progress_printer() {
  return [printer = std::make_shared<ProgressPrinter>()](const gate::Event& event) {
    std::visit(*printer, event);
  };
}

}  // namespace tfgd::cli
