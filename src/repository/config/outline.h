#pragma once

// The little that has to be known of a configuration file, without evaluating it: its blocks and
// arguments, each under the names that lead to it.
//
//     resource "aws_db_instance" "main" {     resource aws_db_instance main
//       lifecycle {                           resource aws_db_instance main lifecycle
//         prevent_destroy = true              resource aws_db_instance main lifecycle
//         prevent_destroy
//
// The JSON syntax gives the same outline. A file that is not valid gives what can be made out:
// refusing it is for Terraform.

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tfgd::repository {

struct OutlineItem {
  std::vector<std::string> names;
  /// Of an argument that is one word or one string, without its quotes.
  std::optional<std::string> value;
  std::string_view spelling;  ///< Of that value, within the text.

  /// Whether `pattern` is all of its names. "*" stands for any one.
  [[nodiscard]] bool is(std::initializer_list<std::string_view> pattern) const;
};

enum class Syntax : bool { native, json };

/// Items with more than five names are left out.
std::vector<OutlineItem> outline_of(std::string_view text, Syntax syntax);

}  // namespace tfgd::repository
