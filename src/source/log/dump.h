#pragma once

// A graph as Terraform prints it. Nodes ascend by name, and so do each node's dependencies:
//
//     aws_subnet.a - *terraform.NodePlannableResource
//       aws_vpc.main - *terraform.NodePlannableResource
//     aws_vpc.main - *terraform.NodePlannableResource
//
// From 0.12.18 all of it is indented, and from 0.12 a row of dashes ends it. Before 0.7 it has no
// types.

#include <cstdint>
#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "model/graph.h"

namespace tfgd::source {

struct DumpLine {
  model::Node node;
  std::uint32_t indent = 0;

  friend bool operator==(const DumpLine&, const DumpLine&) = default;
};

/// How far a dump's graph can be trusted.
enum class Reading : std::uint8_t {
  certain,
  doubtful,  ///< Without indentation, it could be read in another way too.
  damaged,   ///< Lines are torn or missing.
};

struct Dump {
  model::Graph graph;
  /// Names that several vertices share, with their number. Such a name has the edges of one.
  std::map<NameId, std::size_t> copies;
  Reading reading = Reading::certain;
};

using DumpPtr = std::shared_ptr<const Dump>;

/// Turns the lines of one run's dumps into graphs.
class DumpReader {
 public:
  explicit DumpReader(NameTable& names) : names_(&names) {}

  void begin(bool may_lack_types);
  /// Skips console output. Returns false for the row of dashes.
  bool add(std::string_view line);
  /// Takes from the start of `text` the whole lines that go on as the last dump did, and gives
  /// their number. It is add() for each of them, at a fraction of the cost.
  std::size_t add_repeated(std::string_view& text);
  /// The same lines as last time give the same object.
  DumpPtr finish(bool ended_properly);

  [[nodiscard]] bool seen_types() const { return seen_types_; }
  [[nodiscard]] bool seen_opentofu() const { return seen_opentofu_; }

 private:
  /// What is remembered of a name, to save looking it up.
  struct Memory {
    NameId last_type = kNoName;
    std::uint32_t last_place = 0;  ///< Its line as a vertex in `last_lines_`, if it is there.
  };

  Memory& memory_of(NameId name);
  void add_line(DumpLine line);
  void find_place_in_last_dump(DumpLine line);
  /// Whether an earlier dump proves that this names a vertex, however odd it looks.
  [[nodiscard]] bool had_type(std::string_view name) const;
  NameId intern_type(NameId name, std::string_view type);
  [[nodiscard]] Dump assemble();
  [[nodiscard]] Dump read_marked();

  NameTable* names_;
  std::vector<DumpLine> lines_;
  std::vector<DumpLine> last_lines_;
  std::size_t expected_ = 0;  ///< The first of those that this dump has not repeated yet.
  DumpPtr last_ = std::make_shared<Dump>();
  std::vector<Memory> memory_;  ///< By name.
  std::size_t names_at_start_ = 0;
  bool may_lack_types_ = false;
  bool torn_ = false;
  bool seen_types_ = false;
  bool seen_opentofu_ = false;
  bool seen_indentation_ = false;
};

}  // namespace tfgd::source
