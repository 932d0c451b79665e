#pragma once

// What every command that plans starts from: the stacks that were chosen, and a session in which
// to plan them as the settings say.

#include <mutex>
#include <string>
#include <vector>

#include "capture/releases.h"
#include "comparison/request.h"
#include "gate/job.h"

namespace tfgd::gate {

class Planning {
 public:
  /// The job must outlive it. Throws if no stack is chosen.
  explicit Planning(const Job& job);

  [[nodiscard]] const Job& job() const { return job_; }
  [[nodiscard]] repository::Survey& survey() { return survey_; }
  [[nodiscard]] capture::Session& session() { return session_; }
  [[nodiscard]] capture::Releases& releases() { return releases_; }
  [[nodiscard]] const std::vector<const repository::Stack*>& chosen() const { return chosen_; }

  /// With the rules, packs and baseline of the settings.
  [[nodiscard]] comparison::Request with_policy(comparison::Request request) const;

  /// Without any side yet.
  [[nodiscard]] capture::Stack stack_for(const repository::Stack& found) const;

  [[nodiscard]] capture::CapturedSide side_for(const repository::Stack& found,
                                               const repository::Configuration& configuration,
                                               std::string name, Path binary) const;

  /// With kept logs, saves all that Terraform said of each failure beside them.
  void keep_errors(const repository::Stack& found, const capture::Stack& stack) const;

  /// Any thread may call it.
  void tell(const Event& event);

 private:
  [[nodiscard]] repository::Query query() const;
  void choose();
  void find_shared_variables();

  const Job& job_;
  std::mutex telling_;
  capture::Session session_;
  capture::TerraformOptions options_;
  repository::Survey survey_;
  capture::Releases releases_;
  std::vector<const repository::Stack*> chosen_;
  Words shared_variables_;
};

/// `DIR@ENV`, or else `DIR@WORKSPACE` unless that is the default or was never learnt.
model::StackName name_in(const repository::Stack& found, const std::string& workspace);

/// A relative path that stands for a stack, and cannot lead out of the folder that it is put in.
Path file_stem_of(const model::StackName& name);

}  // namespace tfgd::gate
