#include "check/accept/acceptance.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>
#include "base/error.h"
#include "base/sorted.h"
#include "check/accept/baseline_matcher.h"
#include "check/accept/implied_losses.h"
#include "check/accept/policy.h"
#include "check/ordering_findings.h"
#include "check/ordering_sets.h"

namespace tfgd::check {
namespace {

/// How a finding was let through.
enum class Pardon : std::uint8_t {
  check_off,
  entry,  ///< By `allow` or a baseline, for itself alone.
};

struct Pardoned {
  Finding finding;
  Pardon how = Pardon::entry;
};

class Acceptance {
 public:
  Acceptance(Result& result, const RuleSet& rules, const Baseline* baseline,
             std::optional<Severity> records)
      : result_(result),
        policy_(rules, result),
        records_(records),
        names_pairs_(baseline != nullptr || records || !rules.allowances.empty()) {
    if (baseline != nullptr) matcher_.emplace(*baseline, result);
  }

  Baseline run() && {
    weigh(std::exchange(result_.findings, {}));
    weigh(released());
    // An uncovered loss may be accepted too, and have others behind it.
    for (std::size_t seen = 0; seen < pardoned_.size();) {
      seen = pardoned_.size();
      weigh(uncovered());
    }
    merge_findings(result_.findings, result_.names());
    policy_.note_stale(result_.stale);
    if (matcher_) matcher_->note_stale(result_.stale);
    return std::move(recorded_);
  }

 private:
  void weigh(std::vector<Finding> findings) {
    for (Finding& finding : findings) {
      if (finding.count() > 1 && names_pairs_ && !policy_.is_off(finding.check)) {
        weigh_pairs_of(std::move(finding));
      } else {
        const std::optional<Pardon> how = pardon(finding);
        file(std::move(finding), how);
      }
    }
  }

  /// Each pair of a set is weighed by itself, and those that fare alike stay together.
  void weigh_pairs_of(Finding set) {
    policy_.set_severity(set);
    Finding pair = part_of(set, {set.to}, result_.names());
    std::map<std::optional<Pardon>, std::vector<NameId>> parts;
    for (const NameId target : targets_of(set)) {
      pair.to = std::get<OrderingChange>(pair.payload).compared.to = target;
      parts[pardon(pair)].push_back(target);
    }
    for (auto& [how, targets] : parts) {
      file(parts.size() == 1 ? set : part_of(set, std::move(targets), result_.names()), how);
    }
  }

  void file(Finding finding, std::optional<Pardon> how) {
    if (how) {
      pardoned_.push_back({std::move(finding), *how});
    } else {
      result_.findings.push_back(std::move(finding));
    }
  }

  std::optional<Pardon> pardon(Finding& finding) {
    if (!info_of(finding.check).is_acceptable) return std::nullopt;
    if (policy_.is_off(finding.check)) return Pardon::check_off;
    policy_.set_severity(finding);
    if (policy_.allows(finding)) {
      ++result_.allowed;
      return Pardon::entry;
    }
    if (matcher_ && matcher_->accepts(finding)) {
      ++result_.baselined;
      return Pardon::entry;
    }
    if (!records_ || finding.severity < *records_) return std::nullopt;
    if (recorded_.entries.size() == graph::kMostNearestPairs) {
      throw Error(fmt::format(
          "there are more findings than a baseline's limit of {}; `allow` accepts many by glob",
          graph::kMostNearestPairs));
    }
    recorded_.entries.insert(entry_for(finding, result_));
    ++result_.baselined;
    return Pardon::entry;
  }

  /// The findings held back by a check of which no finding is left to speak for them.
  std::vector<Finding> released() {
    std::set<Check> lifted;
    for (const auto& [finding, how] : pardoned_) {
      // To accept one reversal is to accept the loss and the addition that make it up.
      const bool is_whole = finding.check == Check::ordering_reversed && how == Pardon::entry;
      if (!is_whole) lifted.insert(finding.check);
    }
    for (const Finding& finding : result_.findings) {
      const bool is_milder = finding.severity < info_of(finding.check).severity;
      if (!is_milder) lifted.erase(finding.check);
      // As a mere warning, it would let the replacements behind it pass.
      if (is_milder && finding.check == Check::scope_differs) lifted.insert(finding.check);
    }
    std::vector<Finding> findings;
    for (HeldBack& held : std::exchange(result_.held_back, {})) {
      if (lifted.contains(held.by)) findings.push_back(std::move(held.finding));
    }
    merge_findings(findings, result_.names());
    return findings;
  }

  /// The lost pairs that entries name in a phase, as its actions are compared.
  [[nodiscard]] std::vector<graph::Edge> accepted_losses(const diff::PhaseDiff& phase) const {
    std::vector<graph::Edge> pairs;
    for (const auto& [finding, how] : pardoned_) {
      const auto* change = finding.as<OrderingChange>();
      if (how != Pardon::entry || change == nullptr || finding.check == Check::ordering_added)
        continue;
      if (!set_has(finding.phases, phase.kind())) continue;
      pairs.push_back(change->compared);
      if (!change->targets) continue;
      for (const NameId target : *change->targets) pairs.push_back({finding.from, target});
    }
    // One finding stands for several phases, which need not all have its deposed objects.
    std::erase_if(pairs, [&](graph::Edge pair) {
      return !set_has(phase.ordering.actions, pair.from) ||
             !set_has(phase.ordering.actions, pair.to);
    });
    return as_set(std::move(pairs));
  }

  std::vector<Finding> uncovered() {
    std::vector<Finding> findings;
    for (const diff::PhaseDiff& phase : result_.phases) {
      if (!model::is_gated(phase.kind()) || phase.ordering.lost.implied == 0) continue;
      std::vector<UncoveredLoss> losses = uncovered_losses(phase, accepted_losses(phase));
      std::erase_if(losses, [&](const UncoveredLoss& loss) {
        return !uncovered_.insert({phase.kind(), loss.pair}).second;
      });
      find_uncovered_losses(phase, losses, findings);
    }
    merge_findings(findings, result_.names());
    return findings;
  }

  Result& result_;
  Policy policy_;
  std::optional<BaselineMatcher> matcher_;
  std::optional<Severity> records_;
  bool names_pairs_;  ///< Whether two pairs of one check may fare differently.
  Baseline recorded_;
  std::vector<Pardoned> pardoned_;
  std::set<std::pair<model::PhaseKind, graph::Edge>> uncovered_;  ///< Each is weighed once.
};

}  // namespace

void accept(Result& result, const RuleSet& rules, const Baseline* baseline) {
  Acceptance(result, rules, baseline, std::nullopt).run();
}

Baseline accept_all(Result& result, const RuleSet& rules, Severity least) {
  return Acceptance(result, rules, nullptr, least).run();
}

}  // namespace tfgd::check
