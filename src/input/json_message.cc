#include "input/json_message.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "base/json_events.h"

namespace tfgd::input {
namespace {

Level level_named(std::string_view name) {
  if (name == "trace") return Level::trace;
  if (name == "debug") return Level::debug;
  if (name == "info") return Level::info;
  if (name == "warn") return Level::warn;
  return name == "error" ? Level::error : Level::untagged;
}

}  // namespace

/// Keeps the strings that an object holds under the keys that we read.
class JsonMessageReader::Parser : public JsonEvents {
 public:
  Parser() : JsonEvents(kDeepest) {}

  /// Whether `json` is one whole value.
  bool parse(std::string_view json) {
    for (Slot& slot : slots_) slot.is_set = false;
    depth_ = 0;
    open_ = nullptr;
    // The parser refuses a number that its type cannot hold.
    using WideJson = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t,
                                          std::uint64_t, long double>;
    return WideJson::sax_parse(json, this);
  }

  [[nodiscard]] bool has(std::string_view name) const { return slots_.at(index_of(name)).is_set; }
  [[nodiscard]] std::string_view text(std::string_view name) const {
    return has(name) ? std::string_view(slots_.at(index_of(name)).value) : "";
  }

  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method)
  bool key(std::string& name) {
    const std::size_t index = index_of(name);
    open_ = depth_ == 1 && index < kKeys.size() ? &slots_.at(index) : nullptr;
    return true;
  }

  bool string(std::string& value) {
    if (open_ != nullptr && depth_ == 1) *open_ = {std::move(value), true};
    return true;
  }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

 private:
  static constexpr std::size_t kDeepest = 1024;  // Providers log whole API responses.
  static constexpr auto kKeys =
      std::to_array<std::string_view>({"@level", "@message", "@timestamp", "@module", "time",
                                       "level", "working-dir", "tf-path", "msg"});

  struct Slot {
    std::string value;
    bool is_set = false;
  };

  static std::size_t index_of(std::string_view name) {
    return static_cast<std::size_t>(std::ranges::find(kKeys, name) - kKeys.begin());
  }

  std::array<Slot, kKeys.size()> slots_;
  Slot* open_ = nullptr;  ///< Where the next string goes, if it is wanted.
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
