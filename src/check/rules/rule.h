#pragma once

// What a rule file says. docs/rules.md is the reference.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "check/checks.h"
#include "model/glob.h"
#include "model/phase.h"
#include "model/version.h"

namespace tfgd::check {

struct EdgeClaim {
  /// How many matches of `to` each match of `from` must wait for.
  enum class Demand : std::uint8_t { all, any, none };

  model::Glob from;
  model::Glob to;
  Demand demand = Demand::all;
  bool direct = false;
  /// With it, only those pairs are checked of which `from` refers to the last of these by way of
  /// the others, and `to` refers to it too. If it is empty, being in one stack is enough.
  std::optional<std::vector<model::Glob>> sharing;
};

struct OrderClaim {
  std::vector<model::Glob> names;  ///< At least two. Each waits for the one before it.
};

struct NodeClaim {
  model::Glob name;
  bool forbidden = false;
};

struct EvalClaim {
  model::Glob node;
  std::vector<std::string> contains;
  std::vector<std::string> lacks;
};

struct AcyclicClaim {};

using Claim = std::variant<AcyclicClaim, EdgeClaim, OrderClaim, NodeClaim, EvalClaim>;

/// The resources that a rule speaks of.
enum class Population : std::uint8_t {
  existing,  ///< Those with an instance, in the plan or the state.
  declared,  ///< Also those that are switched off, as by `count = 0`.
};

/// Versions from `first` up to, but not including, `end`.
struct VersionRange {
  model::Version first;
  std::optional<model::Version> end;

  [[nodiscard]] bool has(model::Version version) const {
    return version >= first && (!end || version < *end);
  }
};

struct Rule {
  std::string name;
  std::string file;
  LineNumber line = 0;
  Claim claim;
  Severity severity = Severity::error;
  std::vector<model::PhaseKind> phases;  ///< Empty for plan, apply and destroy.
  Population population = Population::existing;
  std::optional<std::string> step;
  std::optional<VersionRange> versions;
  std::optional<model::Product> product;
  bool is_optional = false;
  std::optional<std::string> stack;  ///< A pattern for labels.
  std::string reason;
  bool is_built_in = false;  ///< Of a pack: nobody has said that this stack has its names.
};

/// Findings that a team has decided to live with.
struct Allowance {
  Check check = Check::rule;
  std::optional<model::Glob> name;  ///< Any name in the finding.
  std::optional<model::Glob> from;
  std::optional<model::Glob> to;
  std::string place;  ///< "rules.yaml:12"
  std::optional<std::string> stack;
};

struct RuleSet {
  std::vector<Rule> rules;
  std::map<Check, std::optional<Severity>> severities;  ///< None turns a check off.
  std::vector<Allowance> allowances;
};

}  // namespace tfgd::check
