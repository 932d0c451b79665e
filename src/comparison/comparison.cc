#include "comparison/comparison.h"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/lists.h"
#include "base/parallel.h"
#include "base/sorted.h"
#include "comparison/pairing.h"

namespace tfgd::comparison {
namespace {

using File = std::optional<std::size_t>;
using Files = std::array<File, 2>;  ///< Old and new, as is every array here.
using Sides = std::array<std::vector<StackSide>, 2>;
using Positions = std::array<std::optional<std::size_t>, 2>;  ///< Of two stacks in their files.

/// A stack that found no partner in its own place.
struct Stray {
  std::size_t file = 0;
  std::size_t position = 0;
  Identity identity;
};

bool is_unreadable(const std::vector<StackSide>& stacks) {
  return !stacks.empty() && !stacks[0].attempts[0].log;
}

std::vector<Identity> labels_of(const std::vector<StackSide>& stacks) {
  return mapped(stacks, [](const StackSide& stack) { return Identity{stack.label()}; });
}

class Survey {
 public:
  /// Without `old_operand`, the stacks are examined alone.
  Survey(const Operand* old_operand, const Operand& new_operand, const StackChoice& choice,
         const Request& request, const StackObserver& observer)
      : operands_{old_operand, &new_operand},
        choice_(choice),
        request_(request),
        observer_(observer),
        progress_(sum([](const Operand& one) { return one.is_folder() ? one.file_count() : 0; })) {}

  Estate run() && {
    std::map<std::string, Files> by_place;
    for (const std::size_t side : {0, 1}) {
      for (std::size_t file = 0; file < file_count(side); ++file) {
        by_place[operands_.at(side)->place_of(file)].at(side) = file;
      }
    }
    const std::vector<std::pair<std::string, Files>> places(by_place.begin(), by_place.end());
    for_each_in_parallel(places.size(), [&](std::size_t at) { visit_place(places[at].second); });

    const std::map<Files, std::vector<Positions>> by_files = pair_strays();
    const std::vector<std::pair<Files, std::vector<Positions>>> rest(by_files.begin(),
                                                                     by_files.end());
    for_each_in_parallel(rest.size(),
                         [&](std::size_t at) { judge(read(rest[at].first), rest[at].second); });

    if (!judge_ && choice_.patterns.empty()) {
      throw Error("the chosen run is like no stack of the other side; choose a run there too");
    }
    if (!judge_) {
      throw Error("--stack matches none of the " + list_stacks(as_set(std::move(titles_))));
    }
    Estate estate = std::move(*judge_).finish();
    estate.passed_over = sum(&Operand::passed_over);
    if (operands_[0] != nullptr) estate.old_path = operands_[0]->path();
    estate.new_path = operands_[1]->path();
    return estate;
  }

 private:
  [[nodiscard]] std::size_t sum(const std::function<std::size_t(const Operand&)>& count) const {
    return (operands_[0] == nullptr ? 0 : count(*operands_[0])) + count(*operands_[1]);
  }
  [[nodiscard]] std::size_t file_count(std::size_t side) const {
    return operands_.at(side) == nullptr ? 0 : operands_.at(side)->file_count();
  }
  [[nodiscard]] bool names_a_run(std::size_t side) const {
    return operands_.at(side) != nullptr && operands_.at(side)->names_a_run();
  }

  Sides read(const Files& files) {
    Sides sides;
    for (const std::size_t side : {0, 1}) {
      if (const File file = files.at(side)) {
        sides.at(side) = operands_.at(side)->stacks_in(*file, progress_);
      }
    }
    return sides;
  }

  void visit_place(const Files& files) {
    const Sides sides = read(files);
    const bool is_all = file_count(0) == 1 && file_count(1) == 1;
    std::vector<Positions> pairs;
    if (operands_[0] == nullptr) {
      for (std::size_t at = 0; at < sides[1].size(); ++at) pairs.push_back({std::nullopt, at});
    } else if (is_all && sides[0].size() == 1 && sides[1].size() == 1) {
      pairs.push_back({0, 0});
    } else if (files[0] && files[1] && std::ranges::any_of(sides, is_unreadable)) {
      // Nobody knows what that file holds, so the other's stacks are not missing or added.
      for (std::size_t at = 0; at < std::max(sides[0].size(), sides[1].size()); ++at) {
        pairs.push_back({std::min(at, sides[0].size() - 1), std::min(at, sides[1].size() - 1)});
      }
    } else {
      for (const auto& [old, now] : pair_by_label(labels_of(sides[0]), labels_of(sides[1]))) {
        pairs.push_back({old, now});
      }
    }
    for (const std::size_t side : {0, 1}) note_stacks(side, files.at(side), sides.at(side), pairs);
    judge(sides, pairs);
  }

  void note_stacks(std::size_t side, File file, const std::vector<StackSide>& stacks,
                   const std::vector<Positions>& pairs) {
    std::vector<bool> is_paired(stacks.size());
    for (const Positions& pair : pairs) {
      if (pair.at(side)) is_paired[*pair.at(side)] = true;
    }
    const std::scoped_lock lock(mutex_);
    counts_.at(side) += stacks.size();
    for (std::size_t at = 0; at < stacks.size(); ++at) {
      titles_.push_back(stacks[at].title());
      if (is_paired[at]) continue;
      strays_.at(side).push_back({*file, at, {stacks[at].label(), stacks[at].resources()}});
    }
  }

  std::map<Files, std::vector<Positions>> pair_strays() {
    std::array<std::vector<Identity>, 2> identities;
    for (const std::size_t side : {0, 1}) {
      std::ranges::sort(strays_.at(side), {},
                        [](const Stray& stray) { return std::pair(stray.file, stray.position); });
      for (Stray& stray : strays_.at(side)) {
        identities.at(side).push_back(std::move(stray.identity));
      }
    }
    Partners partners = pair_stacks(identities[0], identities[1]);
    if (counts_[0] == 1 && counts_[1] == 1 && !strays_[0].empty()) partners = {{0, 0}};

    std::map<Files, std::vector<Positions>> by_files;
    std::array is_paired{std::vector<bool>(strays_[0].size()),
                         std::vector<bool>(strays_[1].size())};
    for (const auto& [old_index, new_index] : partners) {
      const Stray& old = strays_[0][old_index];
      const Stray& now = strays_[1][new_index];
      by_files[{old.file, now.file}].push_back({old.position, now.position});
      is_paired[0][old_index] = is_paired[1][new_index] = true;
    }
    for (const std::size_t side : {0, 1}) {
      // Where one run was asked for, the other side's other stacks are beside the point.
      for (std::size_t at = 0; at < strays_.at(side).size() && !names_a_run(1 - side); ++at) {
        if (is_paired.at(side)[at]) continue;
        Files files;
        Positions positions;
        files.at(side) = strays_.at(side)[at].file;
        positions.at(side) = strays_.at(side)[at].position;
        by_files[files].push_back(positions);
      }
    }
    return by_files;
  }

  void judge(const Sides& sides, const std::vector<Positions>& pairs) {
    const auto judge_one = [&](std::size_t at) {
      StackPair pair{.is_alone = operands_[0] == nullptr};
      if (const auto position = pairs[at][0])
        pair.old_side = choice_.part_of(sides[0].at(*position));
      if (const auto position = pairs[at][1])
        pair.new_side = choice_.part_of(sides[1].at(*position));
      if ((pair.old_side && choice_.takes(*pair.old_side)) ||
          (pair.new_side && choice_.takes(*pair.new_side))) {
        estate_judge().add(pair);
      }
    };
    if (file_count(0) <= 1 && file_count(1) == 1) {
      for_each_in_parallel(pairs.size(), judge_one);
    } else {
      for (std::size_t at = 0; at < pairs.size(); ++at) judge_one(at);
    }
  }

  /// Made at the first pair, when it is known whether there are others.
  EstateJudge& estate_judge() {
    const std::scoped_lock lock(mutex_);
    if (judge_) return *judge_;
    const bool has_others = std::max({file_count(0), file_count(1), counts_[0], counts_[1]}) > 1;
    Scope scope = choice_.patterns.empty() ? Scope::several_stacks : Scope::some_stacks;
    if (!has_others || names_a_run(0) || names_a_run(1)) scope = Scope::one_stack;
    return judge_.emplace(request_, scope, observer_);
  }

  std::array<const Operand*, 2> operands_;
  const StackChoice& choice_;
  const Request& request_;
  const StackObserver& observer_;
  source::Progress progress_;

  std::mutex mutex_;  ///< Guards all below.
  std::array<std::size_t, 2> counts_{};
  std::array<std::vector<Stray>, 2> strays_;
  std::vector<std::string> titles_;
  std::optional<EstateJudge> judge_;
};

}  // namespace

Estate compare_estates(const Operand& old_operand, const Operand& new_operand,
                       const StackChoice& choice, const Request& request,
                       const StackObserver& observer) {
  return Survey(&old_operand, new_operand, choice, request, observer).run();
}

Estate examine_estate(const Operand& operand, const StackChoice& choice, const Request& request,
                      const StackObserver& observer) {
  return Survey(nullptr, operand, choice, request, observer).run();
}

}  // namespace tfgd::comparison
