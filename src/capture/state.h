#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tfgd::capture {

enum class StateKind : std::uint8_t {
  empty,      ///< It has no instance of a managed resource.
  deployed,   ///< It has one.
  encrypted,  ///< By OpenTofu, so that nothing can be told of it or changed in it.
};

/// A copy of a state file, of format 3 (to Terraform 0.11) or 4.
class State {
 public:
  State() = default;
  /// No text is a state that does not exist yet. Throws if `text` is not a state.
  explicit State(std::string text);
  /// Finds the state among the warnings that `state pull` prints with it.
  static State from_output(std::string_view output);

  [[nodiscard]] StateKind kind() const { return kind_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  /// The state with every managed instance marked for replacement. Unlike `-replace`, that works in
  /// every release, for any number of instances, and follows them through `moved` blocks.
  [[nodiscard]] std::string tainted() const;

  /// As `output -json` prints them.
  [[nodiscard]] std::string outputs() const;

 private:
  std::string text_;
  StateKind kind_ = StateKind::empty;
};

}  // namespace tfgd::capture
