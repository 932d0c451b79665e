#include "gate/bisection.h"

#include <algorithm>
#include <vector>

namespace tfgd::gate {

Bisection bisect(std::size_t count, const std::function<Trial(std::size_t)>& try_release) {
  std::vector<std::optional<Trial>> trials(count);
  trials.front() = Trial::good;
  while (true) {
    const auto bad =
        static_cast<std::size_t>(std::ranges::find(trials, Trial::bad) - trials.begin());
    std::size_t good = bad - 1;
    while (trials[good] != Trial::good) --good;

    std::vector<std::size_t> untried;
    const auto gather_from = [&](std::size_t first) {
      for (std::size_t index = first; index < bad; ++index) {
        if (!trials[index]) untried.push_back(index);
      }
    };
    gather_from(good);
    if (untried.empty() && bad == count) gather_from(0);
    if (untried.empty()) return {good, bad < count ? std::optional(bad) : std::nullopt};

    const std::size_t middle = untried[(untried.size() - 1) / 2];
    trials[middle] = try_release(middle);
  }
}

}  // namespace tfgd::gate
