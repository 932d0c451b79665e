// Any bytes are either refused with an Error, or give a log that can be diffed, reported and saved.

#include <cstdint>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "cli/load.h"
#include "diff/compare.h"
#include "diff/verdict.h"
#include "input/error.h"
#include "report/formats.h"
#include "report/text_report.h"
#include "snapshot/snapshot_file.h"

namespace tfgd {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

void report(const Log& old_log, const Log& new_log) {
  NameTable names;
  const RunView new_run(new_log, new_log.choose_run({}), names, {});
  const RunView old_run(old_log, 0, names, {.successor = &new_run});
  if (old_run.phases().empty()) return;
  Result result = compare_runs(old_run, new_run);
  judge(result, {});
  require(nlohmann::json::accept(json_report(result)));
  require(text_report(result, {}, {}).find('\x1b') == std::string::npos);
}

void exercise(std::string_view bytes) {
  const Log log = load_log(unpack_memory(bytes, {.most_unpacked = kMiB}));
  report(log, log);
  report(read_snapshot(write_snapshot(log, log.runs[log.choose_run({})], std::nullopt)), log);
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
