#include "input/log_reader.h"

#include <array>
#include <optional>
#include <utility>

#include "input/json_message.h"
#include "input/text.h"
#include "input/timestamp.h"
#include "input/wrapper.h"

namespace tfgd {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::size_t kLongestPrefix = 512;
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

/// Where the first level tag is, if it is near enough to the start to be the line's own.
std::size_t find_level(std::string_view text) {
  const std::string_view start = text.substr(0, kLongestPrefix);
  for (std::size_t at = start.find('['); at != kNowhere; at = start.find('[', at + 1)) {
    std::string_view rest = text.substr(at);
    if (consume_level(rest) != Level::untagged) return at;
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

/// "2017/02valInterpolate": a filter dropped all from within one timestamp to within a later line.
bool starts_with_part_of_date(std::string_view text) {
  return text.size() > 6 && text[4] == '/' && text.starts_with("20") && is_digit(text[2]) &&
         is_digit(text[3]) && (text[5] == '0' || text[5] == '1');
}

class LogReader {
 public:
  explicit LogReader(LineSink& sink) : sink_(sink) {}

  void read(std::string_view raw) {
    ++number_;
    const std::optional<std::string_view> inner = wrapper_.unwrap(raw);
    if (inner && read_message(*inner)) {
      newcomer_.reset();
      seen_message_ = true;
    } else if (!read_newly_wrapped(raw)) {
      read_body(raw, inner.value_or(raw));
    }
  }

 private:
  bool read_message(std::string_view text) {
    if (text.starts_with('{')) return read_json(text);
    const std::string_view timestamp = text.substr(0, timestamp_size(text));
    text.remove_prefix(timestamp.size());
    if (!timestamp.empty()) text = trim_start(text);
    const Level level = consume_level(text);
    if (level == Level::untagged) return false;
    sink_.on_line({LogLine::Kind::message, level, number_, timestamp, trim_end(trim_start(text))});
    return true;
  }

  bool read_json(std::string_view text) {
    if (!contains(text, "\"@message\"")) return false;
    std::optional<LogLine> line = json_.read(text);
    if (!line) {
      emit(LogLine::Kind::torn, text);
      return true;
    }
    std::string_view rest = line->text;
    line->number = number_;
    line->text = trim_end(take_line(rest));
    sink_.on_line(*line);
    while (!rest.empty()) emit(LogLine::Kind::body, take_line(rest));
    return true;
  }

  /// Reads a message behind a prefix that is not the usual one. That may be console output
  /// that lacked its line feed, so it takes two in a row to replace the wrapper.
  bool read_newly_wrapped(std::string_view raw) {
    std::size_t start = find_level(raw);
    if (start != kNowhere) start = find_timestamp_at_end(raw.substr(0, start));
    const std::size_t json = raw.substr(0, std::min(start, kLongestPrefix)).find("{\"@");
    if (json != kNowhere) start = json;
    if (start == kNowhere) return false;

    Wrapper found(raw.substr(0, start));
    if (!read_message(found.unwrap(raw).value_or(raw.substr(start)))) return false;
    if (!std::exchange(seen_message_, true) || newcomer_ == found) {
      wrapper_ = std::move(found);
      newcomer_.reset();
    } else {
      newcomer_ = std::move(found);
    }
    return true;
  }

  void read_body(std::string_view raw, std::string_view text) {
    if (newcomer_) text = newcomer_->unwrap(raw).value_or(text);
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
    if (follows_part_of_time) read_message(text.substr(level));
  }

  void emit(LogLine::Kind kind, std::string_view text) {
    sink_.on_line({kind, Level::untagged, number_, {}, trim_end(text)});
  }

  LineSink& sink_;
  JsonMessageReader json_;
  Wrapper wrapper_;
  std::optional<Wrapper> newcomer_;  ///< The last message's wrapper, if that was another.
  bool seen_message_ = false;
  LineNumber number_ = 0;
};

}  // namespace

void read_log_lines(LineSource& source, LineSink& sink) {
  LogReader reader(sink);
  for (std::string_view chunk = source.next_chunk(); !chunk.empty(); chunk = source.next_chunk()) {
    while (!chunk.empty()) reader.read(take_line(chunk));
  }
}

}  // namespace tfgd
