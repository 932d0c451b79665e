#include "repository/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <optional>
#include <set>
#include <string_view>

#include "base/enum_names.h"
#include "base/sorted.h"
#include "base/text.h"
#include "repository/config/module.h"
#include "repository/config/tokens.h"

namespace tfgd::repository {
namespace {

constexpr auto kOtherReaders =
    word_list("templatefile", "read_terragrunt_config", "read_tfvars_file", "sops_decrypt_file",
              "mark_as_read", "find_in_parent_folders");

/// Their paths lead to other configurations, and not to files that are read.
constexpr auto kLeadingArguments = word_list("source", "config_path", "paths");

/// `file`, `fileexists`, `filesha256` and so on.
bool reads_a_file(std::string_view function) {
  return function.starts_with("file") || is_among(function, kOtherReaders);
}

bool may_be_local(std::string_view source) {
  return source.starts_with("./") || source.starts_with("../") || source.starts_with('/') ||
         source == "." || source == ".." || (source.starts_with('*') && !contains(source, "?ref="));
}

class Summarizer {
 public:
  Summarizer(const FileView& files, const Path& root, const Path& directory)
      : files_(files), root_(root), directory_(directory) {}

  Summary summarize() && {
    for (const std::string& name : files_.names_in(directory_)) {
      summary_.has_state |= name == "terraform.tfstate" || name == "terraform.tfstate.d";
      if (is_unit_file(name)) read_unit(directory_ / name);
      if (contains(name, ".tfvars")) mention_strings(files_.read(directory_ / name).value_or(""));
    }
    read_configuration();
    for (Words* list : {&summary_.read, &summary_.mentioned, &summary_.modules}) make_set(*list);
    return std::move(summary_);
  }

 private:
  void read_configuration() {
    const Module module = read_module(directory_, std::nullopt, files_);
    summary_.has_configuration = !module.files.empty();
    Scope scope = module.scope();
    scope.host = [&](std::string_view name, const Words& /*argument*/) -> Words {
      if (name == "path.module") return {directory_};
      return name == "path.root" || name == "path.cwd" ? Words{"."} : Words();
    };
    const bool climbs = std::ranges::any_of(
        module.files, [](const SourceFile& file) { return contains(file.text, "dirname"); });
    for (const SourceFile& file : module.files) {
      for (const OutlineItem& item : file.items) {
        summary_.has_backend |= item.is({"terraform", "backend", "*"}) ||
                                item.is({"terraform", "cloud"}) ||
                                item.is({"terraform", "state_store", "*"});
        summary_.has_provider |= item.is({"provider", "*"});
        if (item.is({"variable", "*"})) summary_.variables.push_back(item.names[1]);
        if (item.is({"module", "*", "source"})) add_sources(item, scope, summary_.modules);
      }
      take_paths(file, scope, climbs);
    }
  }

  void add_sources(const OutlineItem& item, const Scope& scope, Words& list) const {
    for (const std::string& source : possible_texts(item.expression, scope)) {
      if (may_be_local(source)) list.push_back(from_here(source));
    }
  }

  [[nodiscard]] std::string from_here(const std::string& path) const {
    return path.starts_with('*') ? path : (here_ / path).native();
  }

  /// Only where a function `climbs` can a string lead out of the directory without a `..`.
  void take_paths(const SourceFile& file, const Scope& scope, bool climbs) {
    if (files_.type_of(file.path) == std::filesystem::file_type::symlink) {
      summary_.has_links = true;
      summary_.read.push_back(file.path);
    }
    for (const OutlineItem& item : file.items) {
      if (item.is_block) continue;
      const bool leads_on = is_among(item.names.back(), kLeadingArguments) &&
                            item.names[0] != "resource" && item.names[0] != "data";
      if (!leads_on && contains(item.expression, "..")) mention_strings(item.expression);
      if (!leads_on && (climbs || contains(item.expression, ".."))) mention_computed(item, scope);
      if (!contains(item.expression, "(")) continue;
      const std::string decoded = file.syntax == Syntax::json && item.value
                                      ? fmt::format("<<_\n{}\n_", *item.value)
                                      : std::string(item.expression);
      for_each_call(decoded, [&](std::string_view name, const Arguments& arguments) {
        if (reads_a_file(name)) take_read(name, arguments, scope);
      });
    }
  }

  void mention_strings(std::string_view text) {
    for (const Token& token : tokens_of(text, true)) {
      for (const std::string& path : climbing_paths(token.text)) {
        summary_.mentioned.insert(summary_.mentioned.end(), {path, from_here(path)});
      }
    }
  }

  /// A local that names a directory counts where it is used, since most are only a path's start.
  void mention_computed(const OutlineItem& item, const Scope& scope) {
    for (const Token& token : tokens_of(item.expression, true)) {
      if (token.kind != Token::Kind::string || !contains(token.text, "${")) continue;
      for (const std::string& text : possible_texts(token.whole, scope)) {
        const std::size_t start = std::min(text.find(root_.native() + "/"), text.find("../"));
        if (start == kNowhere || contains(text.substr(0, start), "*")) continue;
        const std::string path(before(std::string_view(text).substr(start), " "));
        const bool is_directory = files_.type_of(files_.resolve(directory_ / path)) ==
                                  std::filesystem::file_type::directory;
        if (item.names[0] != "locals" || !is_directory) summary_.mentioned.push_back(path);
      }
    }
  }

  void take_read(std::string_view function, const Arguments& arguments, const Scope& scope) {
    const bool searches = function == "find_in_parent_folders";
    if (arguments.empty() && !searches) return;
    for (const std::string& path :
         arguments.empty() ? Words{"terragrunt.hcl"} : possible_texts(arguments[0], scope)) {
      if (searches) {
        // One that is added nearer takes the place of that which is found today.
        for (Path above = here_; above != root_ && above.has_relative_path();) {
          summary_.read.push_back((above = above.parent_path()) / path);
        }
      } else if (function == "fileset") {
        const Words patterns = possible_texts(arguments.back(), scope);
        for (const std::string& pattern : patterns) {
          const std::size_t open = pattern.find_first_of("*?[{");
          const std::string ending = pattern.substr(pattern.find_last_of("*?]}/") + 1);
          summary_.read.push_back(fmt::format("{}/{}{}", path, pattern.substr(0, open),
                                              open == std::string::npos ? "" : "*" + ending));
        }
      } else {
        summary_.read.push_back(path);
        if (function == "templatefile" && reads_further(path)) summary_.read.emplace_back("*");
      }
    }
  }

  [[nodiscard]] bool reads_further(const std::string& template_file) const {
    const std::string text = files_.read(files_.resolve(directory_ / template_file)).value_or("");
    bool reads = false;
    for_each_call(fmt::format("<<_\n{}\n_", text), [&](std::string_view name, const Arguments&) {
      reads = reads || reads_a_file(name);
    });
    return reads;
  }

  [[nodiscard]] Words terragrunt_function(std::string_view name, const Words& argument) const {
    if (name == "get_terragrunt_dir" || name == "get_original_terragrunt_dir") return {directory_};
    if (name == "get_repo_root") return {root_};
    if (name == "get_path_to_repo_root") return {root_.lexically_relative(directory_)};
    Words found;
    for (const Path file : summary_.includes) {
      if (name == "get_parent_terragrunt_dir") found.push_back(file.parent_path());
      if (name == "path_relative_from_include")
        found.push_back(file.parent_path().lexically_relative(directory_));
    }
    if (name != "find_in_parent_folders") return found;
    const std::string wanted = argument.empty() ? "terragrunt.hcl" : argument[0];
    for (Path above = here_; above.has_relative_path();) {
      above = above.parent_path();
      if (files_.type_of(above / wanted) != std::filesystem::file_type::not_found)
        return {above / wanted};
    }
    return found;
  }

  /// A file that is included is evaluated as part of the unit, and one that is read by itself.
  [[nodiscard]] Path directory_for(const Path& file) const {
    return std::ranges::count(summary_.includes, file.native()) > 0 ? directory_
                                                                    : file.parent_path();
  }

  /// Spelt out, since other files use its locals.
  [[nodiscard]] std::string with_own_directory(std::string text) const {
    if (here_ == directory_) return text;
    for (const char* call : {"get_terragrunt_dir()", "get_parent_terragrunt_dir()"}) {
      text = replace_all(text, call, fmt::format("\"{}\"", here_.native()));
    }
    return text;
  }

  /// With all the files that it includes or reads as configuration, whose locals it may use.
  void read_unit(const Path& unit_file) {
    summary_.has_unit_file = true;
    Module unit;
    Scope scope;
    scope.host = [this](std::string_view name, const Words& argument) {
      return terragrunt_function(name, argument);
    };
    std::set<Path> seen;
    for (std::deque<Path> waiting{unit_file}; !waiting.empty(); waiting.pop_front()) {
      const Path path = files_.resolve(waiting.front());
      std::optional<std::string> text = files_.read(path);
      if (!text || !seen.insert(path).second) continue;
      here_ = unit.files.empty() ? directory_ : directory_for(path);
      const SourceFile& file = unit.files.emplace_back(path, with_own_directory(*std::move(text)));
      summary_.read.push_back(path);
      scope.locals = unit.scope().locals;
      for (const std::string& next : files_used_by(file, scope)) waiting.emplace_back(next);
    }
    for (const SourceFile& file : unit.files) {
      here_ = &file == &unit.files.front() ? directory_ : directory_for(file.path);
      const std::size_t known = summary_.read.size();
      take_paths(file, scope, true);
      // Unlike Terraform's, its `file` starts from the file that calls it.
      for (const Path path :
           Words(summary_.read.begin() + static_cast<std::ptrdiff_t>(known), summary_.read.end())) {
        if (path.is_relative() && !path.native().starts_with('*'))
          summary_.read.push_back(file.path.parent_path() / path);
      }
    }
    here_ = directory_;
    for (const Statement source : unit.find({"terraform", "source"})) {
      add_sources(*source.item, scope, summary_.unit_sources);
    }
    for (const Statement path : unit.find({"dependency", "*", "config_path"})) {
      for (const std::string& text : possible_texts(path->expression, scope)) {
        summary_.dependencies.push_back(from_here(text));
      }
    }
  }

  Words files_used_by(const SourceFile& file, const Scope& scope) {
    Words used;
    const auto use = [&](std::string_view expression) {
      for (const std::string& path : possible_texts(expression, scope)) {
        summary_.read.push_back(used.emplace_back(from_here(path)));
      }
    };
    for (const OutlineItem& item : file.items) {
      if (item.is({"include", "path"}) || item.is({"include", "*", "path"})) use(item.expression);
    }
    for (const std::string& path : used) summary_.includes.push_back(files_.resolve(path));
    for_each_call(file.text, [&](std::string_view name, const Arguments& arguments) {
      if (name == "read_terragrunt_config" && !arguments.empty()) use(arguments[0]);
    });
    return used;
  }

  const FileView& files_;
  const Path& root_;
  const Path& directory_;
  Path here_ = directory_;  ///< Where the file that is being read takes itself to be.
  Summary summary_;
};

}  // namespace

const Summary& Summaries::own(const Path& directory) {
  const auto [known, is_new] = known_.try_emplace(directory.native());
  if (is_new) known->second = Summarizer(files_, root_, directory).summarize();
  return known->second;
}

const Summary& Summaries::of(const Path& directory) {
  if (other_ != nullptr && !files_.has_replacements_below(directory) &&
      files_.source_of(directory) == directory) {
    const Summary& same = other_->own(directory);
    if (!same.has_links && !same.has_unit_file) return same;
  }
  return own(directory);
}

}  // namespace tfgd::repository
