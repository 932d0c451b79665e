#include "gate/listing.h"

#include "gate/planning.h"

namespace tfgd::gate {

Listing list_stacks(const Job& job) {
  using enum ListedStack::Change;
  Planning planning(job);
  Listing listing{.unread = planning.survey().unread()};
  for (const repository::Stack* found : planning.chosen()) {
    ListedStack& stack =
        listing.stacks.emplace_back(ListedStack{found->label(), found->path, found->ground});
    if (!found->old_name.empty()) stack.change = renamed;
    if (!found->old_side) stack.change = added;
    if (!found->new_side) stack.change = deleted;
    if (job.query.base) stack.is_affected = found->is_affected;
    stack.files = found->changes;
  }
  return listing;
}

}  // namespace tfgd::gate
