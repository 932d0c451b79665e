#include "input/log_reader.h"

#include <array>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "base/limits.h"
#include "base/text.h"
#include "input/json_message.h"
#include "input/terragrunt.h"
#include "input/timestamp.h"
#include "input/wrapper.h"

namespace tfgd::input {
namespace {

constexpr std::string_view kJsonOpening = "{\"@";
constexpr std::size_t kShortestTimestamp = 19;
constexpr std::size_t kLongestTimestamp = 36;

Level consume_level(std::string_view& text) {
  if (text.size() < 6 || text[0] != '[') return Level::untagged;
  if (consume(text, "[TRACE]")) return Level::trace;
  if (consume(text, "[DEBUG]")) return Level::debug;
  if (consume(text, "[INFO]")) return Level::info;
  if (consume(text, "[WARN]")) return Level::warn;
  return consume(text, "[ERROR]") ? Level::error : Level::untagged;
}

/// The length of the instance key that `text` starts with, which may hold anything; or 0.
std::size_t key_size(std::string_view text) {
  if (!text.starts_with("[\"")) return 0;
  std::size_t at = 2;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  return at < text.size() && text.substr(at).starts_with("\"]") ? at + 1 : 0;
}

/// Where the first level tag is, if it is near enough to the start to be the line's own.
std::size_t find_level(std::string_view text, std::size_t from = 0) {
  const std::string_view start = text.substr(0, kLongestPrefix);
  for (std::size_t at = start.find('[', from); at != kNowhere; at = start.find('[', at + 1)) {
    std::string_view rest = text.substr(at);
    if (consume_level(rest) != Level::untagged) return at;
    at += key_size(rest);
  }
  return kNowhere;
}

/// Where the timestamp starts that `text` ends with, but for a space.
std::size_t find_timestamp_at_end(std::string_view text) {
  text = trim_end(text);
  for (std::size_t size = kShortestTimestamp; size <= std::min(kLongestTimestamp, text.size());
       ++size) {
    if (timestamp_size(text.substr(text.size() - size)) == size) return text.size() - size;
  }
  return kNowhere;
}

/// Whether a message follows, so that the level before it was a build tool's own.
bool starts_with_message(std::string_view text) {
  text = trim_start(text);
  if (text.starts_with('[')) text = trim_start(after(text, "]"));  // Its task, as in "[exec]".
  if (text.starts_with(kJsonOpening)) return true;
  const std::size_t size = timestamp_size(text);
  text = trim_start(text.substr(size));
  return size > 0 && consume_level(text) != Level::untagged;
}

/// Spares nearly every line the call of starts_with_message(). The text is already trimmed.
bool may_start_with_message(std::string_view text) {
  return !text.empty() && (is_digit(text[0]) || text[0] == '[' || text[0] == '{');
}

/// Where the first message starts that has a timestamp and a level, or is JSON.
std::size_t find_message(std::string_view text) {
  std::size_t start = kNowhere;
  for (std::size_t level = find_level(text); level != kNowhere && start == kNowhere;
       level = find_level(text, level + 1)) {
    std::string_view rest = text.substr(level);
    consume_level(rest);
    if (!starts_with_message(rest)) start = find_timestamp_at_end(text.substr(0, level));
  }
  const std::size_t json = text.substr(0, std::min(start, kLongestPrefix)).find(kJsonOpening);
  return std::min(start, json);
}

/// "2017/02valInterpolate": a filter dropped all from within one timestamp to within a later line.
bool starts_with_part_of_date(std::string_view text) {
  return text.size() > 6 && text[4] == '/' && text.starts_with("20") && is_digit(text[2]) &&
         is_digit(text[3]) && (text[5] == '0' || text[5] == '1');
}

/// This is all the searching that a line of a dump needs.
bool is_plain_body(std::string_view text) {
  return text.empty() ||
         (!is_digit(text[0]) && find_level(text) == kNowhere && text.find('{') == kNowhere);
}

class LogReader {
 public:
  /// Offers `terragrunt`, if there is one, the lines that may be its own.
  LogReader(LineSink& sink, TerragruntReader* terragrunt) : sink_(sink), terragrunt_(terragrunt) {}

  void read(std::string_view raw, LineNumber number) {
    number_ = number;
    const std::optional<std::string_view> inner = wrapper_.unwrap(raw);
    if (const auto message = inner ? parse_message(*inner) : std::nullopt) {
      other_.reset();
      emit_message(*message);
      return;
    }
    const bool is_indented = inner && inner->starts_with("  ");
    if (terragrunt_ != nullptr && !is_indented && terragrunt_->read(raw, number)) return;
    if (!inner) {
      read_stray(raw);
    } else if (!other_ && is_plain_body(*inner)) {
      emit(LogLine::Kind::body, *inner);
    } else if (!read_newly_wrapped(raw, *inner)) {
      read_body(other_ ? other_->unwrap(raw).value_or(*inner) : *inner);
    }
  }

  /// Half of a log repeats the last dump, and need not be searched for wrappers and messages.
  LineNumber skip_foreseen(std::string_view& text) {
    const bool may_be_bare_body =
        !text.empty() && !is_digit(text[0]) && wrapper_.is_none() && !other_;
    return may_be_bare_body ? sink_.take_foreseen(text, number_) : 0;
  }

 private:
  struct Wrapped {
    Wrapper wrapper;
    LogLine message;
  };

  /// A JSON message's text still has all of its lines.
  std::optional<LogLine> parse_message(std::string_view text) {
    if (text.starts_with('{')) {
      if (!contains(text, "\"@message\"")) return std::nullopt;
      is_json_ = true;
      return json_.read(text).value_or(LogLine{.kind = LogLine::Kind::torn});
    }
    const std::string_view timestamp = text.substr(0, timestamp_size(text));
    text.remove_prefix(timestamp.size());
    if (!timestamp.empty()) text = trim_start(text);
    const Level level = consume_level(text);
    text = trim_start(text);
    if (level == Level::untagged) return std::nullopt;
    if (may_start_with_message(text) && starts_with_message(text)) return std::nullopt;
    is_json_ = false;
    return LogLine{LogLine::Kind::message, level, 0, timestamp, text};
  }

  /// Looks for the message in `part` of the line.
  std::optional<Wrapped> parse_wrapped(std::string_view raw, std::string_view part) {
    std::size_t start = find_message(part);
    if (start == kNowhere) return std::nullopt;
    start += static_cast<std::size_t>(part.data() - raw.data());
    Wrapper wrapper(raw.substr(0, start));
    const auto message = parse_message(wrapper.unwrap(raw).value_or(raw.substr(start)));
    if (!message) return std::nullopt;
    return Wrapped{std::move(wrapper), *message};
  }

  void emit_message(LogLine line) {
    seen_message_ = true;
    std::string_view rest = is_json_ ? line.text : "";
    line.number = number_;
    line.text = trim_end(is_json_ ? take_line(rest) : line.text);
    sink_.on_line(line);
    while (!rest.empty()) emit(LogLine::Kind::body, take_line(rest));
  }

  /// Reads a message that has more before it than the wrapper. That may be console output that
  /// lacked its line feed, so it takes two in a row to replace the wrapper.
  bool read_newly_wrapped(std::string_view raw, std::string_view inner) {
    std::optional<Wrapped> found = parse_wrapped(raw, inner);
    if (!found) return false;
    if (!seen_message_ || other_ == found->wrapper) {
      wrapper_ = std::move(found->wrapper);
      other_.reset();
    } else {
      other_ = std::move(found->wrapper);
    }
    emit_message(found->message);
    return true;
  }

  /// Reads a line without the wrapper: either that has changed, or another program wrote it.
  void read_stray(std::string_view raw) {
    std::optional<Wrapped> found = parse_wrapped(raw, raw);
    if (!found) {
      emit(LogLine::Kind::body, other_ ? other_->unwrap(raw).value_or(raw) : raw);
    } else if (sink_.knows(found->message.text)) {
      other_ = std::exchange(wrapper_, std::move(found->wrapper));
      emit_message(found->message);
    }
  }

  void read_body(std::string_view text) {
    if (const std::size_t size = timestamp_size(text); size > 0 && text[4] == '/') {
      // Go's logger does not insist on a level.
      const std::string_view rest = text.substr(size);
      sink_.on_line({LogLine::Kind::message, Level::untagged, number_, {}, trim_start(rest)});
      return;
    }
    if (starts_with_part_of_date(text)) {
      emit(LogLine::Kind::torn, text);
      return;
    }
    const std::size_t level = find_level(text);
    const bool follows_part_of_time = level != kNowhere && level >= 2 &&
                                      level < kLongestTimestamp &&
                                      (is_digit(text[level - 2]) || text[level - 2] == 'Z');
    emit(follows_part_of_time ? LogLine::Kind::torn : LogLine::Kind::body, text);
    if (!follows_part_of_time) return;
    if (const auto message = parse_message(text.substr(level))) emit_message(*message);
  }

  void emit(LogLine::Kind kind, std::string_view text) {
    sink_.on_line({kind, Level::untagged, number_, {}, trim_end(text)});
  }

  LineSink& sink_;
  TerragruntReader* terragrunt_;
  JsonMessageReader json_;
  Wrapper wrapper_;
  std::optional<Wrapper> other_;  ///< Of the last two messages' wrappers, the one not in use.
  bool seen_message_ = false;
  bool is_json_ = false;  ///< The message last parsed.
  LineNumber number_ = 0;
};

}  // namespace

void read_log_lines(LineSource& source, Writers& writers) {
  std::map<std::string, LogReader> units;
  TerragruntReader terragrunt(
      [&](const std::string& unit, std::string_view line, LineNumber number) {
        auto found = units.find(unit);
        if (found == units.end()) {
          found = units.try_emplace(unit, writers.sink_for(directory_label(unit)), nullptr).first;
        }
        found->second.read(line, number);
      });
  LogReader reader(writers.sink_for({}), &terragrunt);

  LineNumber number = 0;
  for (std::string_view chunk = source.next_chunk(); !chunk.empty(); chunk = source.next_chunk()) {
    const bool has_returns = contains(chunk, "\r");
    while (!chunk.empty()) {
      std::string_view line = take_line(chunk);
      ++number;
      // What follows a carriage return is read afresh, but has the number that `grep -n` gives it.
      for (; has_returns && contains(line, "\r"); line = after(line, "\r")) {
        reader.read(before(line, "\r"), number);
      }
      reader.read(line, number);
      number += reader.skip_foreseen(chunk);
    }
    if (writers.has_enough()) return;
  }
  terragrunt.finish();
}

}  // namespace tfgd::input
