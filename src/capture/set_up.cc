// The first part of every way to prepare a side: its files, and where its options lead.

#include <cstdint>
#include <filesystem>
#include <string>
#include <system_error>

#include "base/error.h"
#include "base/text.h"
#include "capture/planner.h"

namespace tfgd::capture {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kLargestScript = 256'000;

/// A relative path is from the stack, as with `terraform -chdir`, or else from where the user is.
Path locate(const Path& path, const Path& side, const Path& stack,
            const repository::FileView& files) {
  for (const Path& start : {side, stack, fs::current_path()}) {
    Path real = files.resolve(start / path);
    if (files.type_of(real) == fs::file_type::regular) return files.source_of(real);
    if (fs::exists(real)) return real;
  }
  return stack / path;
}

/// A second checkout often has no state, and has never been initialized.
StateHome home_of(const Bench& bench) {
  const Variant& variant = bench.variant;
  const StateHome own(variant.configuration.directory, variant.environment);
  const StateHome working(bench.stack.directory, variant.environment);
  return own.is_in_use() || !working.is_in_use() ? own : working;
}

/// The texts beside the configuration in which a path may climb out of the stack.
Words texts_with_paths(const Bench& bench, const SetUp& set_up) {
  Words texts{set_up.home.record()};
  append(texts, set_up.options.variables);
  append(texts, set_up.options.backend);
  for (const auto& [name, value] : bench.variant.environment) {
    if (name.starts_with("TF_VAR_")) texts.push_back(value);
  }
  Words files = values_of(set_up.options.variables, "-var-file");
  append(files, values_of(set_up.options.backend, "-backend-config"));
  for (const Path& module : bench.variant.configuration.reads.modules) {
    std::error_code ignored;
    for (fs::recursive_directory_iterator entry(bench.mirror.place_of(module), ignored), end;
         entry != end; entry.increment(ignored)) {
      const std::string ending = entry->path().extension();
      const bool may_run = ending == ".sh" || ending == ".py" || ending.empty();
      if (may_run && entry->file_size(ignored) < kLargestScript) files.push_back(entry->path());
    }
  }
  for (const std::string& file : files) {
    texts.push_back(repository::text_in(file));
  }
  return texts;
}

void copy_what_is_named(const Bench& bench, const SetUp& set_up) {
  const repository::Configuration& configuration = bench.variant.configuration;
  const auto is_in_repository = [&](const Path& path) {
    return !configuration.root.empty() && system::is_within(path, configuration.root);
  };
  const auto start_of = [](const std::string& pattern) {
    return contains(pattern, "*") ? Path(before(pattern, "*")).parent_path() : Path(pattern);
  };
  for (const std::string& pattern : configuration.reads.named) {
    if (pattern.starts_with('*')) continue;
    bench.mirror.copy(start_of(pattern), !is_in_repository(start_of(pattern)));
  }
  for (const std::string& pattern : configuration.reads.mentioned) {
    if (!pattern.starts_with('*')) bench.mirror.copy(start_of(pattern), true);
  }
  for (const std::string& text : texts_with_paths(bench, set_up)) {
    for (const std::string& path : repository::climbing_paths(text)) {
      bench.mirror.copy(configuration.directory / path, true);
    }
  }
}

}  // namespace

SetUp set_up_copy(const Bench& bench) {
  const Variant& variant = bench.variant;
  const repository::Configuration& configuration = variant.configuration;
  const auto locator = [&](const repository::FileView& files) {
    return [&](const Path& path) {
      return locate(path, configuration.directory, bench.stack.directory, files);
    };
  };
  SetUp set_up{bench.binary, with_paths(variant.options, locator(*configuration.files)),
               home_of(bench)};
  // A state is as it is now, even if a commit has it.
  set_up.options.state_file = with_paths({.state_file = variant.options.state_file},
                                         locator(repository::FileView::as_they_are()))
                                  .state_file;

  bench.mirror.show(*configuration.files);
  set_up.binary.directory = bench.mirror.borrow(configuration.directory);
  if (!bench.mirror.holds(set_up.binary.directory)) throw Error("it cannot be copied");
  for (const Path& module : configuration.reads.modules) bench.mirror.borrow(module);
  copy_what_is_named(bench, set_up);
  if (!configuration.root.empty()) {
    bench.mirror.copy_repository(configuration.root, configuration.directory);
  }
  return set_up;
}

}  // namespace tfgd::capture
