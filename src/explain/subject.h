#pragma once

// What a question is about: a resource, some of its instances, or another kind of vertex. No answer
// about an instance may be taken from one of its siblings.

#include "diff/canonical_run.h"
#include "model/glob.h"

namespace tfgd::explain {

struct Subject {
  const diff::CanonicalRun& run;
  NameId name = kNoName;  ///< Of the resource, or the vertex.
  /// Null unless it is about only some instances.
  const model::Glob* instances = nullptr;

  [[nodiscard]] bool has_instance(NameId instance) const {
    return run.resource_of(instance) == name &&
           (instances == nullptr || instances->covers(run.shared()[instance]));
  }

  /// A vertex that stands for all instances is each one's.
  [[nodiscard]] bool has(const diff::VertexNames& vertex) const {
    if (vertex.resource != name) return vertex.canonical == name;
    return instances == nullptr || !run.address(vertex.canonical).has_keys() ||
           has_instance(vertex.canonical);
  }
};

}  // namespace tfgd::explain
