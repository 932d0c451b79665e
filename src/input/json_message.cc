#include "input/json_message.h"

#include <algorithm>
#include <array>
#include <boost/json/basic_parser_impl.hpp>
#include <cstdint>
#include <string>

namespace tfgd::input {
namespace {

Level level_named(std::string_view name) {
  if (name == "trace") return Level::trace;
  if (name == "debug") return Level::debug;
  if (name == "info") return Level::info;
  if (name == "warn") return Level::warn;
  return name == "error" ? Level::error : Level::untagged;
}

/// Keeps the strings that an object holds under the keys that we read, and builds no document.
/// Its other members are the events that Boost.JSON's parser sends.
class WantedStrings {
 public:
  using Text = boost::json::string_view;
  using Status = boost::json::error_code;

  [[nodiscard]] std::optional<std::string_view> find(std::string_view key) const {
    const Slot& slot = slots_.at(index_of(key));
    return slot.is_set ? std::optional<std::string_view>(slot.value) : std::nullopt;
  }

  // NOLINTBEGIN(readability-named-parameter)
  static constexpr std::size_t max_object_size = SIZE_MAX;
  static constexpr std::size_t max_array_size = SIZE_MAX;
  static constexpr std::size_t max_key_size = SIZE_MAX;
  static constexpr std::size_t max_string_size = SIZE_MAX;

  bool on_document_begin(Status&) {
    for (Slot& slot : slots_) slot.is_set = false;
    depth_ = 0;
    open_ = nullptr;
    return true;
  }
  bool on_object_begin(Status&) { return nest(1); }
  bool on_array_begin(Status&) { return nest(1); }
  bool on_object_end(std::size_t, Status&) { return nest(-1); }
  bool on_array_end(std::size_t, Status&) { return nest(-1); }

  bool on_key(Text last_part, std::size_t size, Status&) {
    const std::size_t index = index_of(last_part);
    const bool is_wanted = depth_ == 1 && last_part.size() == size && index < kKeys.size();
    open_ = is_wanted ? &slots_[index] : nullptr;
    if (is_wanted) open_->value.clear();
    return true;
  }
  bool on_string_part(Text part, std::size_t, Status&) {
    if (open_) open_->value.append(part.data(), part.size());
    return true;
  }
  bool on_string(Text last_part, std::size_t size, Status& status) {
    if (open_) open_->is_set = true;
    return on_string_part(last_part, size, status);
  }

  static bool on_document_end(Status&) { return true; }
  static bool on_key_part(Text, std::size_t, Status&) { return true; }
  static bool on_number_part(Text, Status&) { return true; }
  static bool on_int64(std::int64_t, Text, Status&) { return true; }
  static bool on_uint64(std::uint64_t, Text, Status&) { return true; }
  static bool on_double(double, Text, Status&) { return true; }
  static bool on_bool(bool, Status&) { return true; }
  static bool on_null(Status&) { return true; }
  static bool on_comment_part(Text, Status&) { return true; }
  static bool on_comment(Text, Status&) { return true; }
  // NOLINTEND(readability-named-parameter)

 private:
  static constexpr auto kKeys =
      std::to_array<std::string_view>({"@level", "@message", "@timestamp", "@module", "time",
                                       "level", "working-dir", "tf-path", "msg"});

  struct Slot {
    std::string value;  ///< Keeps its capacity from line to line.
    bool is_set = false;
  };

  static std::size_t index_of(std::string_view key) {
    return static_cast<std::size_t>(std::ranges::find(kKeys, key) - kKeys.begin());
  }

  bool nest(int levels) {
    depth_ += levels;
    open_ = nullptr;
    return true;
  }

  std::array<Slot, kKeys.size()> slots_;
  Slot* open_ = nullptr;  ///< Where the next string goes, if it is wanted.
  int depth_ = 0;
};

}  // namespace

class JsonMessageReader::Parser {
 public:
  /// Whether `json` is one whole value.
  bool parse(std::string_view json) {
    boost::json::error_code error;
    parser_.reset();
    return parser_.write_some(/*more=*/false, json.data(), json.size(), error) == json.size() &&
           !error;
  }

  [[nodiscard]] bool has(std::string_view key) const {
    return parser_.handler().find(key).has_value();
  }
  [[nodiscard]] std::string_view text(std::string_view key) const {
    return parser_.handler().find(key).value_or("");
  }

 private:
  static boost::json::parse_options options() {
    boost::json::parse_options options;
    options.max_depth = 1024;  // Providers log whole API responses.
    return options;
  }

  boost::json::basic_parser<WantedStrings> parser_{options()};
};

JsonMessageReader::JsonMessageReader() : parser_(std::make_unique<Parser>()) {}
JsonMessageReader::~JsonMessageReader() = default;

std::optional<LogLine> JsonMessageReader::read(std::string_view json) {
  if (!parser_->parse(json) || !parser_->has("@message")) return std::nullopt;
  return LogLine{
      .kind = parser_->text("@module").empty() ? LogLine::Kind::message : LogLine::Kind::relayed,
      .level = level_named(parser_->text("@level")),
      .timestamp = parser_->text("@timestamp"),
      .text = parser_->text("@message")};
}

std::optional<TerragruntRecord> JsonMessageReader::read_terragrunt(std::string_view json) {
  if (!parser_->parse(json) || !parser_->has("msg")) return std::nullopt;
  return TerragruntRecord{.time = parser_->text("time"),
                          .level = parser_->text("level"),
                          .working_dir = parser_->text("working-dir"),
                          .tf_path = parser_->text("tf-path"),
                          .text = parser_->text("msg")};
}

}  // namespace tfgd::input
