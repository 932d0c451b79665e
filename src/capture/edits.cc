#include "capture/edits.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

namespace tfgd::capture {

void Edits::replace(const repository::SourceFile& file, std::string_view part, std::string text) {
  if (part.empty()) return;
  const auto lost = std::ranges::count(part, '\n') - std::ranges::count(text, '\n');
  if (lost > 0) text.append(static_cast<std::size_t>(lost), '\n');
  edits_[&file].try_emplace(file.offset_of(part), Edit{part.size(), std::move(text)});
}

void Edits::wrap(repository::Statement argument, std::string_view opening,
                 std::string_view closing) {
  std::string_view inner = argument->expression;
  if (argument.file->syntax == repository::Syntax::native) {
    // A heredoc's last line holds nothing else.
    const std::string_view end = inner.starts_with("<<") ? "\n" : "";
    replace(*argument.file, inner, fmt::format("{}{}{}{}", opening, inner, end, closing));
    return;
  }
  const std::string quoted = fmt::format("\"{}\"", argument->value.value_or(""));
  if (inner.starts_with('"')) inner = quoted;
  replace(*argument.file, argument->expression,
          nlohmann::json(fmt::format("${{{}{}{}}}", opening, inner, closing))
              .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

void Edits::remove(repository::Statement statement) {
  // In JSON, a member of this name is a comment.
  const bool is_json = statement.file->syntax == repository::Syntax::json;
  replace(*statement.file, statement->statement, is_json ? R"("//": "")" : "");
}

std::string Edits::text_of(const repository::SourceFile& file) const {
  const auto edits = edits_.find(&file);
  if (edits == edits_.end()) return file.text;
  std::string text;
  std::size_t done = 0;
  for (const auto& [offset, edit] : edits->second) {
    if (offset < done) continue;
    text.append(file.text, done, offset - done).append(edit.text);
    done = offset + edit.size;
  }
  return text.append(file.text, done);
}

void Edits::write() const {
  for (const auto& [file, edits] : edits_) system::write_private_file(file->path, text_of(*file));
}

}  // namespace tfgd::capture
