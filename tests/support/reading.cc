#include "support/reading.h"

#include <algorithm>
#include <stdexcept>

#include "source/load.h"
#include "support/bytes.h"

namespace tfgd::test {

Reading::Reading(std::string_view text)
    : log_(source::load_log(test::unpacked(text))), view_(log_, log_.choose_run({}), shared_, {}) {}

const diff::CanonicalPhase& Reading::phase(model::PhaseKind kind) const {
  const diff::CanonicalPhase* phase = view_.find(kind);
  if (phase == nullptr) throw std::out_of_range("no such phase");
  return *phase;
}

NameId Reading::id_of(std::string_view canonical) const {
  return shared_.find(canonical).value();
}

const model::ResourceFacts& Reading::facts_of(std::string_view canonical) const {
  return view_.facts_of(id_of(canonical));
}

Strings Reading::texts(const std::vector<NameId>& logged) const {
  Strings names;
  for (const NameId name : logged) names.emplace_back(log_.names[name]);
  std::ranges::sort(names);
  return names;
}

Strings Reading::resources(model::Existence existence) const {
  Strings names;
  for (const NameId resource : view_.resources()) {
    if (view_.existence(resource) == existence) names.emplace_back(shared_[resource]);
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace tfgd::test
