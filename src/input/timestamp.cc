#include "input/timestamp.h"

#include <chrono>

#include "base/text.h"

namespace tfgd::input {
namespace {

constexpr std::size_t kSecondsEnd = 19;

/// The number that the two digits from `at` on make.
int pair_at(std::string_view text, std::size_t at) {
  return (text[at] - '0') * 10 + (text[at + 1] - '0');
}

std::size_t skip_digits(std::string_view text, std::size_t at) {
  while (at < text.size() && is_digit(text[at])) ++at;
  return at;
}

std::size_t fraction_end(std::string_view text) {
  const bool has_fraction = text.size() > kSecondsEnd && text[kSecondsEnd] == '.';
  return has_fraction ? skip_digits(text, kSecondsEnd + 1) : kSecondsEnd;
}

}  // namespace

std::size_t timestamp_size(std::string_view text) {
  if (text.size() < kSecondsEnd || text[13] != ':' || text[16] != ':' || !is_digit(text[0]) ||
      !is_digit(text[18]) || text[4] != text[7]) {
    return 0;
  }
  if (text[4] == '/' && text[10] == ' ') return kSecondsEnd;
  if (text[4] != '-' || text[10] != 'T') return 0;

  std::size_t end = fraction_end(text);
  if (end == text.size()) return end;
  if (text[end] == 'Z') return end + 1;
  if (text[end] != '+' && text[end] != '-') return end;
  end = skip_digits(text, end + 1);
  return end < text.size() && text[end] == ':' ? skip_digits(text, end + 1) : end;
}

Instant parse_timestamp(std::string_view text) {
  using namespace std::chrono;  // NOLINT(google-build-using-namespace)
  text = text.substr(0, timestamp_size(text));
  if (text.empty()) return {};

  const year_month_day date(year(pair_at(text, 0) * 100 + pair_at(text, 2)),
                            month(pair_at(text, 5)), day(pair_at(text, 8)));
  if (!date.ok()) return {};
  milliseconds time = sys_days(date).time_since_epoch() + hours(pair_at(text, 11)) +
                      minutes(pair_at(text, 14)) + seconds(pair_at(text, 17));

  const std::size_t zone = fraction_end(text);
  const bool has_milliseconds = zone >= kSecondsEnd + 4;
  if (has_milliseconds) {
    time += milliseconds(pair_at(text, kSecondsEnd + 1) * 10 + (text[kSecondsEnd + 3] - '0'));
  }
  if (text.size() >= zone + 5) {
    const minutes offset = hours(pair_at(text, zone + 1)) + minutes(pair_at(text, text.size() - 2));
    time += text[zone] == '+' ? -offset : offset;
  }
  return {time.count(), has_milliseconds ? 1 : 1000};
}

}  // namespace tfgd::input
