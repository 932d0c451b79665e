#include "explain/explained.h"

namespace tfgd::explain {

void explain_findings(Explained& result, std::size_t /*most_traced*/) {
  result.causes = find_causes(result);
}

}  // namespace tfgd::explain
