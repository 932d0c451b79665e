#pragma once

// All the findings of one cause, in a few lines:
//
//     main.tf:90  aws_ecs_service.app no longer waits for 4 resources in module.alb
//       cause: in the configuration, aws_ecs_service.app no longer refers to module.alb (...)
//       old: aws_ecs_service.app -> module.alb (close), added by ReferenceTransformer, old.log:695
//       new: ReferenceTransformer, new.log:694, does not add that edge
//       remedy: if the order still matters, restore the reference, or say so with depends_on
//       4 findings, such as:
//         main.tf:90  aws_ecs_service.app no longer waits for module.alb.aws_lb.this
//         (alb/main.tf:7)

#include <cstdint>
#include <string>
#include <vector>

#include "comparison/merging.h"

namespace tfgd::report {

enum class Listing : std::uint8_t { examples, every_finding };

/// All of it is safe to print, and none of it has a line break.
struct GroupText {
  std::string message;   ///< One sentence. It has no file or line.
  std::string headline;  ///< The same with its places.
  std::string cause;     ///< Empty unless it adds to that. It is also the first of the details.
  /// The cause, the step and log line, the remedy.
  std::vector<std::string> details;
  /// A count, and under it some of the findings that the headline does not spell out.
  std::vector<std::string> examples;
  std::uint64_t findings = 0;
};

/// With the findings that it has in any scenario.
GroupText describe(const comparison::MergedCause& cause, const comparison::Merged& merged,
                   Listing listing = Listing::examples);

/// With those of one result.
GroupText describe(const explain::Cause& cause, const explain::Explained& result);

/// The line of the new configuration that is nearest to the cause: if possible, not in a module
/// that `init` downloaded. Null if there is none.
const model::Place* place_of(const explain::Cause& cause, const check::Result& result);

/// That line or, for one in a downloaded module, the `module` block that calls it. Null if neither
/// is known.
const model::Place* anchor_of(const explain::Cause& cause, const check::Result& result);

}  // namespace tfgd::report
