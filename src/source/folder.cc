#include "source/folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"
#include "dialect/landmark.h"
#include "input/terragrunt.h"
#include "input/timestamp.h"
#include "source/log/log_parser.h"
#include "source/snapshot/snapshot_file.h"

namespace tfgd::source {
namespace {

namespace fs = std::filesystem;

constexpr auto kPackings = word_list(".gz", ".bz2", ".xz", ".zst", ".zip");
constexpr auto kLogEndings = word_list(".log", ".snapshot");
constexpr auto kTextEndings = word_list(".txt", ".json", ".jsonl");
// Where git and Terraform keep other people's code, whose test data may well be logs.
constexpr auto kForeignDirectories =
    word_list("/.git/", "/.terraform/modules/", "/.terraform/providers/");

/// Follows links, but enters no directory twice.
std::vector<fs::path> files_under(const fs::path& root) {
  std::vector<fs::path> files;
  std::set<fs::path> entered;
  std::set<std::pair<bool, fs::path>> waiting{{false, root}};  // Links last, for the plainest path.
  while (!waiting.empty()) {
    const auto [is_linked, directory] = waiting.extract(waiting.begin()).value();
    const fs::path real = fs::canonical(directory);
    // A link to a directory above the root would take in the root's neighbours.
    const bool is_above = !entered.empty() && *fs::relative(root, real).begin() != "..";
    if (is_above || !entered.insert(real).second) continue;
    for (const fs::directory_entry& entry : fs::directory_iterator(directory)) {
      std::error_code broken_link;
      if (entry.is_directory(broken_link)) {
        waiting.emplace(is_linked || entry.is_symlink(), entry.path());
      } else if (entry.is_regular_file(broken_link) || broken_link) {
        files.push_back(entry.path());
      }
      if (files.size() + entered.size() + waiting.size() > kMostFiles) {
        throw Error(fmt::format("holds more than the limit of {} files", kMostFiles));
      }
    }
  }
  std::ranges::sort(files);
  return files;
}

fs::path unpacked_name(const fs::path& file) {
  return is_among(file.extension().string(), kPackings) ? file.stem() : file.filename();
}

bool is_named_as_log(const fs::path& file) {
  return is_among(unpacked_name(file).extension().string(), kLogEndings);
}

/// Below INFO a log has no banner, and nothing but the form of its lines to know it by.
bool starts_as_quiet_log(std::string_view text) {
  const std::size_t size = input::timestamp_size(text);
  text = trim_start(text.substr(size));
  return size > 0 && (text.starts_with("[WARN]") || text.starts_with("[ERROR]"));
}

/// The directory that the file's first stack has, if the file has a stack or may have lost one.
std::optional<std::string> sniff(const fs::path& file, const fs::path& relative,
                                 std::uint64_t most_unpacked) {
  const bool is_foreign = std::ranges::any_of(kForeignDirectories, [&](std::string_view part) {
    return contains("/" + relative.string(), part);
  });
  if (is_foreign) return std::nullopt;
  bool is_text = false;
  try {
    input::LineSource source(input::unpack_file(file.string(), {most_unpacked}));
    if (is_snapshot(source.peek()) || (source.peek().empty() && is_named_as_log(file))) return "";
    if (starts_as_quiet_log(source.peek())) return "";
    is_text = !source.saw_nul();
    if (!is_text && !is_named_as_log(file)) return std::nullopt;
    const model::Log log = parse_log(source, Extent::first_work);
    for (const model::Run& run : log.runs) {
      if (!dialect::is_passive(run.command)) return run.stack_name.directory;
    }
    if (is_text || !log.runs.empty()) return std::nullopt;
  } catch (const CannotOpen&) {
    is_text = true;         // Or it may be.
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): loading it will give the cause.
  }
  return is_text || is_named_as_log(file) ? std::optional("") : std::nullopt;
}

std::string stem_of(const fs::path& file) {
  const fs::path name = unpacked_name(file);
  const std::string ending = name.extension().string();
  return (is_among(ending, kLogEndings) || is_among(ending, kTextEndings) ? name.stem() : name)
      .string();
}

/// Gives each log the shortest of its directory, that with its name, and its whole path.
void name_by_place(std::vector<LogFile>& logs, const fs::path& root) {
  std::vector<std::vector<std::string>> choices;
  std::map<std::string, std::size_t> uses;
  for (const LogFile& log : logs) {
    const fs::path relative = fs::path(log.path).lexically_relative(root);
    const std::string directory = input::directory_label(relative.parent_path().string());
    const std::string named = directory + (directory.empty() ? "" : "/") + stem_of(relative);
    choices.push_back({directory, printable(named), printable(relative.string())});
    ++uses[directory];
    ++uses[printable(named)];
  }
  for (std::size_t index = 0; index < logs.size(); ++index) {
    logs[index].place = *std::ranges::find_if(choices[index], [&](const std::string& choice) {
      return &choice == &choices[index].back() || (!choice.empty() && uses[choice] == 1);
    });
  }
  std::ranges::sort(logs, {}, &LogFile::place);
}

Folder search(const fs::path& root, std::uint64_t most_unpacked) {
  const std::vector<fs::path> files = files_under(root);
  std::vector<std::optional<std::string>> directories(files.size());
  for_each_in_parallel(files.size(), [&](std::size_t index) {
    directories[index] = sniff(files[index], files[index].lexically_relative(root), most_unpacked);
  });
  std::map<std::optional<std::string>, std::size_t> uses;
  for (const auto& directory : directories) ++uses[directory];

  Folder folder{.passed_over = uses[std::nullopt]};
  for (std::size_t index = 0; index < files.size(); ++index) {
    const std::optional<std::string>& directory = directories[index];
    if (!directory) continue;
    folder.logs.push_back({files[index].string(), "", !directory->empty() && uses[directory] > 1});
  }
  if (folder.logs.empty()) {
    throw Error(fmt::format("holds no log of a plan or an apply, and no snapshot; {}",
                            model::kHowToCapture));
  }
  if (folder.logs.size() > kMostLogs) {
    throw Error(fmt::format("holds more than the limit of {} logs", kMostLogs));
  }
  name_by_place(folder.logs, root);
  return folder;
}

}  // namespace

bool is_folder(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

Folder find_logs(const std::string& path, std::uint64_t most_unpacked) {
  try {
    return search(path, most_unpacked);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", printable(path), error.what()));
  } catch (const fs::filesystem_error& error) {
    throw Error(fmt::format("{}: {}", printable(error.path1().string()), error.code().message()));
  }
}

}  // namespace tfgd::source
