#pragma once

// A judged result in each format. Names from a log stay text in all of them.

#include <cstdint>
#include <string>

#include "check/result.h"
#include "report/graph/picture.h"
#include "report/text/text_writer.h"

namespace tfgd::report {

enum class Format : std::uint8_t { text, json, markdown, junit, github, sarif, dot, mermaid, html };
constexpr auto words_for(Format /*unused*/) {
  return word_list("text", "json", "markdown", "junit", "github", "sarif", "dot", "mermaid",
                   "html");
}

struct Digest;

struct ReportOptions {
  Format format = Format::text;
  TextOptions text;
  PictureOptions picture;  ///< Its narrowing applies to every format.
};

/// Takes sets of orderings apart if the options ask for every pair. Throws if those are too many.
void list_pairs_if_asked(check::Result& result, Format format, TextOptions options);

/// Throws if --step names none of the runs' steps.
std::string write_report(check::Result result, const ReportOptions& options);

/// For the formats that only lay out words: all but `json`, `html` and the pictures.
std::string write_digest(const Digest& digest, const ReportOptions& options);

/// In `dot` or `mermaid`.
std::string draw(const Picture& picture, Format format);

}  // namespace tfgd::report
