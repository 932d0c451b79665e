#pragma once

// One function for each type of payload. A new check does not compile until it has its own.

#include <string_view>

#include "report/wording/finding_text.h"

namespace tfgd::report {

/// The finding that is being put into words.
struct Topic {
  const check::Finding& finding;
  const check::Result& result;

  [[nodiscard]] const NameTable& names() const { return result.names(); }
  [[nodiscard]] std::string_view from() const { return names()[finding.from]; }
  [[nodiscard]] std::string_view to() const { return names()[finding.to]; }
  [[nodiscard]] std::string_view subject() const { return names()[finding.subject]; }
};

// health_text.cc
FindingText text_of(const check::IncompleteLog& log, Topic topic);
FindingText text_of(const check::VertexFailure& failure, Topic topic);
FindingText text_of(const check::BadEnd& end, Topic topic);
FindingText text_of(const check::FailedAttempt& attempt, Topic topic);
FindingText text_of(const check::CommandFailed& failed, Topic topic);
FindingText text_of(const check::NotCompared& phase, Topic topic);
FindingText text_of(const check::ShadowMismatch& mismatch, Topic topic);
FindingText text_of(const check::Slower& slower, Topic topic);
FindingText text_of(const check::PassingCycle& cycle, Topic topic);

// ordering_text.cc
FindingText text_of(const check::Cycle& cycle, Topic topic);
FindingText text_of(const check::OrderingChange& change, Topic topic);
FindingText text_of(const check::InstanceOrderingLost& loss, Topic topic);
FindingText text_of(const check::DeclaredOrderingLost& loss, Topic topic);

// plan_text.cc
FindingText text_of(const check::ScopeDiffers& scopes, Topic topic);
FindingText text_of(const check::ActionChanged& change, Topic topic);
FindingText text_of(const check::ReadMoved& read, Topic topic);
FindingText text_of(const check::LoneResource& resource, Topic topic);
// stack_text.cc
FindingText text_of(const check::LoneStack& stack, Topic topic);
FindingText text_of(const check::BackendChanged& change, Topic topic);
FindingText text_of(const check::StackOrderingLost& loss, Topic topic);
FindingText text_of(const check::UnreadFile& unread, Topic topic);

// plan_fault_text.cc
FindingText text_of(const check::ReplacementLost& lost, Topic topic);
FindingText text_of(const check::DestroyUnordered& unordered, Topic topic);
FindingText text_of(const check::PlannedNotApplied& left_out, Topic topic);

// rule_text.cc
FindingText text_of(const check::RuleBreach& rule, Topic topic);

}  // namespace tfgd::report
