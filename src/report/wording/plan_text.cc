// Findings about what two runs set out to do.

#include <fmt/core.h>

#include <string>
#include <vector>

#include "base/lists.h"
#include "graph/sorting.h"
#include "report/wording/payload_text.h"
#include "report/wording/phrases.h"

namespace tfgd::report {
namespace {

constexpr std::size_t kNamesListed = 5;

std::string scope_text(const std::vector<model::Limit>& scope) {
  if (scope.empty()) return "covers everything";
  const auto text = [](const model::Limit& limit) {
    return fmt::format("{} {}", limit.excludes ? "excludes" : "targets",
                       limit.address.empty() ? "what its log does not name" : limit.address);
  };
  return list_of(mapped(scope, text), kNamesListed);
}

}  // namespace

FindingText text_of(const check::ScopeDiffers& scopes, Topic /*unused*/) {
  return {fmt::format("the old run {}; the new one {}", scope_text(scopes.old_scope),
                      scope_text(scopes.new_scope))};
}

FindingText text_of(const check::ActionChanged& change, Topic topic) {
  FindingText text{.related = graph::texts(change.instances, topic.names())};
  text.message =
      fmt::format("the plan for {} changes from {} to {}", list_of(text.related, kNamesListed),
                  change.before ? change.before->word() : "nothing", change.now.word());
  return text;
}

FindingText text_of(const check::ReadMoved& read, Topic topic) {
  return {fmt::format("{} was read {}", topic.subject(),
                      read.now == model::ReadTime::before_apply
                          ? "during the apply; now it is read before anything is changed"
                          : "before the apply; now its value is unknown until then")};
}

FindingText text_of(const check::LoneResource& resource, Topic topic) {
  const check::Side side = topic.finding.check == check::Check::resource_added
                               ? check::Side::new_run
                               : check::Side::old_run;
  FindingText text{fmt::format("{} is only in the {} run", topic.subject(), name_of(side))};
  if (resource.is_declared_in_both) {
    text.message +=
        fmt::format("; the {} one declares it with no instance", name_of(opposite(side)));
  }
  return text;
}

}  // namespace tfgd::report
