#pragma once

// What can be known of a configuration file without evaluating it: its blocks and arguments, each
// under the names that lead to it.
//
//     resource "aws_db_instance" "main" {     resource aws_db_instance main
//       lifecycle {                           resource aws_db_instance main lifecycle
//         prevent_destroy = true              resource aws_db_instance main lifecycle ...
//
// The JSON syntax gives the same outline. A file that is not valid gives what can be made out:
// refusing it is for Terraform.

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tfgd::repository {

using Pattern = std::initializer_list<std::string_view>;

/// The views are into the text.
struct OutlineItem {
  std::vector<std::string> names;  ///< At least one.
  std::string_view statement;      ///< All of it, from its own name on.
  std::string_view expression;     ///< Its value, or its body with the braces.
  bool is_block = false;           ///< What it holds follows it in the outline.
  /// Of an argument that is one word or one string, without its quotes.
  std::optional<std::string> value;

  /// Whether `pattern` is all of its names. "*" stands for any one.
  [[nodiscard]] bool is(Pattern pattern) const;
};

enum class Syntax : bool { native, json };

/// An object's own text gives its members. Linear in the text: what nests deeper than any
/// configuration does is left unread.
std::vector<OutlineItem> outline_of(std::string_view text, Syntax syntax);

/// HCL's escapes are JSON's, near enough for a name, a path or a version.
std::string unescaped(std::string_view text);

}  // namespace tfgd::repository
