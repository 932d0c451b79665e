#include "source/snapshot/name_reader.h"

#include "base/lists.h"
#include "base/text.h"

namespace tfgd::source {

NameReader::NameReader(const Stored::object_t& handle_table, NameTable& names) : names_(names) {
  for (const auto& [handle, text] : handle_table) by_handle_[handle] = name(string_in(text));
}

std::vector<NameId> NameReader::names(const Stored::array_t& list) {
  return mapped(list, [&](const Stored& text) { return name(string_in(text)); });
}

NameId NameReader::handle(std::string_view text) const {
  const auto id = by_handle_.find(text);
  if (id == by_handle_.end()) refuse_snapshot("a handle is not among the names");
  return id->second;
}

std::vector<NameId> NameReader::handles(std::string_view text) const {
  if (text.empty()) return {};
  std::vector<NameId> ids;
  for (const std::string_view part : split(text, ',')) ids.push_back(handle(part));
  return ids;
}

}  // namespace tfgd::source
