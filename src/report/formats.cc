#include "report/formats.h"

#include <fmt/format.h>

#include <optional>
#include <utility>

#include "report/ci/ci_reports.h"
#include "report/html/html_report.h"
#include "report/json/json_report.h"
#include "report/text/text_report.h"

namespace tfgd::report {
namespace {

/// For a format that only lays out words.
class DigestWriter final : public Writer {
 public:
  using LayOut = std::string (*)(const Digest&);

  DigestWriter(LayOut lay_out, TextOptions options)
      : lay_out_(lay_out), digester_(options.all ? extent_of(options) : Extent(), options.all) {}

  void add(const comparison::StackResult& stack, bool is_only) override {
    digester_.add(stack, is_only);
  }
  std::string finish(const comparison::Estate& estate) override {
    return lay_out_(digester_.finish(estate));
  }

 private:
  LayOut lay_out_;
  Digester digester_;
};

class PictureWriter final : public Writer {
 public:
  explicit PictureWriter(ReportOptions options) : options_(std::move(options)) {}

  [[nodiscard]] View view() const override { return View::whole; }

  void add(const comparison::StackResult& stack, bool is_only) override {
    if (!is_only) return;
    const check::Result* result = telling_result(stack);
    picture_ =
        result == nullptr ? Picture{"nothing was compared"} : picture_of(*result, options_.picture);
  }

  std::string finish(const comparison::Estate& estate) override {
    if (!picture_) refuse_several(estate, fmt::format("--format {}", name_of(options_.format)));
    return draw(*picture_, options_.format);
  }

 private:
  ReportOptions options_;
  std::optional<Picture> picture_;
};

}  // namespace

std::unique_ptr<Writer> writer_for(const ReportOptions& options) {
  switch (options.format) {
    case Format::text:
      return text_writer(options);
    case Format::json:
      return json_writer();
    case Format::markdown:
      return std::make_unique<DigestWriter>(markdown_report, options.text);
    case Format::junit:
      return std::make_unique<DigestWriter>(junit_report, options.text);
    case Format::github:
      return std::make_unique<DigestWriter>(github_report, options.text);
    case Format::sarif:
      return std::make_unique<DigestWriter>(sarif_report, options.text);
    case Format::html:
      return html_writer(options.picture);
    case Format::dot:
    case Format::mermaid:
      break;
  }
  return std::make_unique<PictureWriter>(options);
}

std::string draw(const Picture& picture, Format format) {
  return format == Format::dot ? to_dot(picture) : to_mermaid(picture);
}

}  // namespace tfgd::report
