#pragma once

// Gathers what one run's lines say beside its graphs: places, versions, moves, the reasons for
// planned actions, and which resources exist.
//
// Many such lines name a vertex before any dump does, in an order that differs from run to run. So
// names go into a table of the recorder's own at first, and the log's ids keep the dumps' order.

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "dialect/action_line.h"
#include "dialect/message.h"
#include "model/log.h"
#include "source/log/census.h"

namespace tfgd::source {

/// Where in its run a line is.
struct Whereabouts {
  LineNumber line = 0;
  std::optional<model::PhaseKind> phase;  ///< None outside a phase, or before its kind is known.
  bool in_walk = false;
};

class FactRecorder {
 public:
  FactRecorder(NameTable& names, model::Run& run) : names_(names), run_(run) {}

  /// Ignores the topics that hold no fact.
  void on_message(const dialect::Message& message, const Whereabouts& where);
  /// A further line of the last message.
  void on_body(std::string_view text);
  void on_action(const dialect::ActionLine& action, const Whereabouts& where);
  /// A plan starts, which takes the place of any before it, such as the refresh before a destroy.
  void on_plan_start();
  /// Gives a finished phase its own facts.
  void complete(model::Phase& phase, const Census& census);

  [[nodiscard]] bool has_seen_targeting() const { return has_seen_targeting_; }

  /// Hands the rest to the run, whose ending must be known by now.
  void finish();

 private:
  struct StoredDependency {
    graph::Edge edge;
    LineNumber line = 0;
  };

  void on_build_message(const dialect::Message& message, const Whereabouts& where);
  void on_place(std::string_view text);
  void on_dependencies(std::string_view text, LineNumber line,
                       std::optional<model::ResourceList> model::ResourceFacts::*list);
  void on_create_before_destroy(std::string_view text, LineNumber line);
  void on_found_change(std::string_view text);
  void on_untargeted(std::string_view text, const Whereabouts& where);
  void take_census(const model::Phase& phase, const Census& census);
  bool is_from_configuration(graph::Edge dependency);

  /// The resource that a vertex or an instance belongs to, in the recorder's own table.
  NameId resource_of(std::string_view name);
  void note(std::string_view name, model::Existence existence);
  /// One of the recorder's own names, in the log's table.
  NameId in_log(NameId own);

  NameTable& names_;
  model::Run& run_;
  NameTable own_names_;
  std::vector<NameId> in_log_;
  std::string storage_;

  // In the recorder's own names.
  std::map<NameId, model::ResourceFacts> resources_;
  std::map<NameId, model::Reasons> reasons_;
  std::map<NameId, NameId> moves_;
  std::vector<StoredDependency> stored_dependencies_;  ///< Of the present build.
  std::map<NameId, LineNumber> untargeted_;            ///< The same.
  std::set<NameId> stateless_;  ///< The same: instances that are yet to be created or read.

  dialect::Topic last_topic_ = dialect::Topic::other;
  bool has_places_ = false;  ///< Of the whole configuration.
  bool has_seen_targeting_ = false;
};

}  // namespace tfgd::source
