#include "report/formats.h"

#include <limits>
#include <stdexcept>

#include "check/ordering_findings.h"
#include "report/ci/ci_reports.h"
#include "report/html/html_report.h"
#include "report/json/json_report.h"
#include "report/text/text_report.h"

namespace tfgd::report {

void list_pairs_if_asked(check::Result& result, Format format, TextOptions options) {
  const bool lists_pairs = format == Format::json || (format == Format::text && options.all);
  if (!lists_pairs) return;
  check::list_every_pair(
      result, options.all ? std::numeric_limits<std::size_t>::max() : check::kMostExplained);
}

std::string write_report(check::Result result, const ReportOptions& options) {
  const explain::Narrowing& narrowing = options.picture.narrowing;
  // A picture chooses its own surroundings, from all of the result.
  const auto narrowed = [&]() -> const check::Result& {
    explain::narrow(result, narrowing);
    list_pairs_if_asked(result, options.format, options.text);
    return result;
  };
  switch (options.format) {
    case Format::text:
      return text_report(narrowed(), narrowing, options.text);
    case Format::json:
      return json_report(narrowed());
    case Format::dot:
    case Format::mermaid:
      return draw(picture_of(result, options.picture), options.format);
    case Format::html:
      return html_report(result, options.picture);
    default:
      return write_digest(digest_of(narrowed()), options);
  }
}

std::string write_digest(const Digest& digest, const ReportOptions& options) {
  switch (options.format) {
    case Format::text:
      return text_report(digest, options.text);
    case Format::markdown:
      return markdown_report(digest);
    case Format::junit:
      return junit_report(digest);
    case Format::github:
      return github_report(digest);
    case Format::sarif:
      return sarif_report(digest);
    case Format::json:
    case Format::dot:
    case Format::mermaid:
    case Format::html:
      break;
  }
  throw std::logic_error("this format needs more than a digest");
}

std::string draw(const Picture& picture, Format format) {
  return format == Format::dot ? to_dot(picture) : to_mermaid(picture);
}

}  // namespace tfgd::report
