#include "report/report.h"

#include <algorithm>

#include "base/lists.h"
#include "report/digest.h"

namespace tfgd::report {

Report::Report(std::span<const ReportOptions> each) : options_(each.front()) {
  for (const ReportOptions& options : each) writers_.push_back(writer_for(options));
}

comparison::StackObserver Report::observer() {
  return [this](comparison::StackResult& stack) {
    take(stack, false);
    stack.clear();
  };
}

void Report::take(comparison::StackResult& stack, bool is_only) {
  if (!taken_.insert(stack.id).second) return;
  explain::Narrowing narrowing = options_.picture.narrowing;
  if (!is_only) narrowing.step.reset();
  const auto view_of = [](const std::unique_ptr<Writer>& writer) { return writer->view(); };
  const View last = view_of(*std::ranges::max_element(writers_, {}, view_of));
  for (const View view : {View::whole, View::narrowed, View::listed}) {
    if (view > last) return;
    if (view == View::narrowed) comparison::narrow(stack, narrowing);
    if (view == View::listed) {
      comparison::list_every_pair(stack, options_.text.all ? kEveryItem : check::kMostExplained);
    }
    for (const std::unique_ptr<Writer>& writer : writers_) {
      if (writer->view() == view) writer->add(stack, is_only);
    }
  }
}

std::vector<std::string> Report::write(comparison::Estate& estate) {
  const bool is_one = estate.stacks.size() == 1;
  if (!is_one && options_.picture.narrowing.step) refuse_several(estate, "--step");
  for (comparison::StackResult& stack : estate.stacks) take(stack, is_one);
  return mapped(writers_, [&](const auto& writer) { return writer->finish(estate); });
}

}  // namespace tfgd::report
