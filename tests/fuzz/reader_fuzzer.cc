// Any bytes are either refused with an Error, or give a log that can be diffed, reported and saved.
// None may pass without a comparison.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "comparison/comparison.h"
#include "comparison/snapshot.h"
#include "report/report.h"
#include "source/load.h"
#include "source/snapshot/snapshot_file.h"
#include "support/bytes.h"

namespace tfgd {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

void report(const comparison::Operand& old_file, const comparison::Operand& new_file) {
  comparison::Estate estate = comparison::compare_estates(old_file, new_file, {}, {});
  require(!estate.stacks.empty());
  require(estate.total().compared_resources > 0 || estate.verdict != check::Verdict::pass);
  const std::array<report::ReportOptions, 2> formats{
      {{report::Format::json}, {report::Format::text}}};
  const std::vector<std::string> texts = report::Report(formats).write(estate);
  require(nlohmann::json::accept(texts[0]));
  require(texts[1].find('\x1b') == std::string::npos);
}

/// The number of the first run that has a graph.
std::size_t first_run_of(const model::Log& log) {
  const auto has_graph = [](const model::Run& run) { return !run.phases.empty(); };
  return std::ranges::find_if(log.runs, has_graph) - log.runs.begin() + 1;
}

void exercise(std::string_view bytes) {
  const auto load = [&] {
    return source::load_log(test::unpacked(bytes, {.most_unpacked = kMiB}));
  };
  const comparison::Operand file(load());
  report(file, file);
  for (const bool lean : {false, true}) {
    const auto runs = comparison::runs_to_store(comparison::chosen_stacks(file, {}));
    const std::string snapshot = comparison::take_snapshot(runs, {.lean = lean});
    report(comparison::Operand(source::read_snapshot(snapshot)), file);
  }
  // Two runs of one log differ, which a log and itself never do.
  if (const std::size_t first = first_run_of(*file.log()); first < file.log()->runs.size()) {
    report(comparison::Operand(load(), first), file);
  }
}

}  // namespace
}  // namespace tfgd

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    tfgd::exercise({reinterpret_cast<const char*>(data), size});
  } catch (const tfgd::Error&) {
    return 0;
  }
  return 0;
}
