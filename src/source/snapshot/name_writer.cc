#include "source/snapshot/name_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/lists.h"
#include "base/sorted.h"
#include "base/text.h"
#include "dialect/keys.h"

namespace tfgd::source {

Json write_listing(const Listing& listing) {
  Json object = Json::object();
  for (const auto& [key, unsorted] : listing) {
    std::vector<std::string_view> names = unsorted;
    std::ranges::sort(names);
    add_member(object, std::string(key), names);
  }
  return object;
}

NameWriter::NameWriter(const NameTable& logged, std::optional<Anonymizer> anonymizer,
                       dialect::KeyQuoting quoting)
    : logged_(logged),
      anonymizer_(std::move(anonymizer)),
      quoting_(quoting),
      names_(logged.size()),
      handles_by_id_(logged.size()) {}

std::string NameWriter::to_hash(std::string_view logged) const {
  return printable(quoting_ == dialect::KeyQuoting::go ? dialect::with_hcl_keys(logged) : logged);
}

std::string NameWriter::spell(std::string_view logged) const {
  const std::string text = dialect::without_values(logged);
  return anonymizer_ && !text.empty() ? anonymizer_->name(to_hash(text)) : printable(text);
}

std::string NameWriter::spell_path(std::string_view path) const {
  return anonymizer_ ? anonymizer_->path(path) : std::string(path);
}

std::string NameWriter::reference(NameId id) const {
  return anonymizer_ ? anonymizer_->reference(to_hash(logged_[id])) : printable(logged_[id]);
}

std::string_view NameWriter::name(NameId vertex) {
  if (names_[vertex].empty()) names_[vertex] = spell(logged_[vertex]);
  return names_[vertex];
}

std::vector<std::string_view> NameWriter::names(const std::vector<NameId>& vertices) {
  return mapped(vertices, [&](NameId vertex) { return std::string_view(name(vertex)); });
}

std::string_view NameWriter::handle(NameId vertex) {
  std::string_view& known = handles_by_id_[vertex];
  if (known.empty()) known = handles_.of(std::string(name(vertex)));
  return known;
}

std::vector<std::string_view> NameWriter::handles(const std::vector<NameId>& vertices) {
  return mapped(vertices, [&](NameId vertex) { return std::string_view(handle(vertex)); });
}

std::string NameWriter::handle_list(const std::vector<NameId>& vertices) {
  return fmt::format("{}", fmt::join(handles(vertices), ","));
}

std::string NameWriter::handle_set(const std::vector<NameId>& vertices) {
  return fmt::format("{}", fmt::join(as_set(handles(vertices)), ","));
}

std::string_view NameWriter::word(NameId id) {
  if (id == kNoName) return "";
  std::string_view& known = words_by_id_[id];
  if (known.empty()) known = handles_.of(printable(logged_[id]));
  return known;
}

Json NameWriter::handle_table() const {
  Json table = Json::object();
  for (const auto& [text, handle] : handles_.by_name()) add_member(table, handle, text);
  return table;
}

}  // namespace tfgd::source
