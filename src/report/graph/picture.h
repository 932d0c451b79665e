#pragma once

// What a drawing shows, whichever language it is drawn in.

#include <cstdint>
#include <string>
#include <vector>

#include "check/result.h"
#include "explain/narrowing.h"

namespace tfgd::report {

enum class Status : std::uint8_t { unchanged, added, removed };
constexpr auto words_for(Status /*unused*/) {
  return word_list("unchanged", "added", "removed");
}

struct Picture {
  struct Box {
    std::string name;
    std::string module;  ///< "module.network", or empty in the root module.
    std::string label;   ///< The name within the module.
    Status status = Status::unchanged;
  };
  struct Arrow {
    graph::Edge boxes;  ///< Indices.
    Status status = Status::unchanged;
  };

  std::string title;
  std::vector<Box> boxes;  ///< Sorted by module, then name.
  std::vector<Arrow> arrows;

  [[nodiscard]] bool starts_module(std::size_t box) const;
  [[nodiscard]] bool ends_module(std::size_t box) const;
};

struct PictureOptions {
  explain::Narrowing narrowing;
  std::size_t depth = 1;    ///< How far a neighbourhood reaches.
  bool all = false;         ///< Every vertex and edge, instead of actions and their ordering.
  bool has_verdict = true;  ///< False where logs are only shown.
};

/// Both sides of one phase in one graph: the one asked for, or that of the gravest finding.
Picture picture_of(const check::Result& result, const PictureOptions& options);

/// One graph of a phase: the finished one, or that after a step.
Picture picture_of(const diff::CanonicalPhase& phase, const model::Graph& logged,
                   const PictureOptions& options);

std::string to_dot(const Picture& picture);
std::string to_mermaid(const Picture& picture);

}  // namespace tfgd::report
