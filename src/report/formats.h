#pragma once

// Every format of a judged estate. Names from a log stay text in all of them.

#include <cstdint>
#include <memory>
#include <string>

#include "report/graph/picture.h"
#include "report/text/text_writer.h"

namespace tfgd::comparison {
struct Estate;
struct StackResult;
}  // namespace tfgd::comparison

namespace tfgd::report {

enum class Format : std::uint8_t { text, json, markdown, junit, github, sarif, dot, mermaid, html };

constexpr auto words_for(Format /*unused*/) {
  return word_list("text", "json", "markdown", "junit", "github", "sarif", "dot", "mermaid",
                   "html");
}

struct ReportOptions {
  Format format = Format::text;
  TextOptions text;
  PictureOptions picture;  ///< Its narrowing applies to every format.
};

/// How much of a stack a writer is shown. Each follows from the one before.
enum class View : std::uint8_t {
  whole,     ///< A picture chooses its own surroundings.
  narrowed,  ///< Only what --phase, --step and --focus leave.
  listed,    ///< With the sets of orderings taken apart.
};

/// One format. It takes what it needs of each stack as that is judged, so the logs can be dropped.
class Writer {
 public:
  Writer() = default;
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;
  virtual ~Writer() = default;

  [[nodiscard]] virtual View view() const { return View::narrowed; }
  virtual void add(const comparison::StackResult& stack, bool is_only) = 0;
  virtual std::string finish(const comparison::Estate& estate) = 0;
};

std::unique_ptr<Writer> writer_for(const ReportOptions& options);

/// In `dot` or `mermaid`.
std::string draw(const Picture& picture, Format format);

}  // namespace tfgd::report
