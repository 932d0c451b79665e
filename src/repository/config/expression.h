#pragma once

// The texts that an expression may stand for, as far as that can be told without any input. A `*`
// is any text:
//
//     "${path.module}/../config/${var.env}.yaml"        /repo/app/../config/*.yaml
//     local.is_old ? "a.tf" : "b.tf"                    a.tf, b.tf

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/aliases.h"

namespace tfgd::repository {

using Arguments = std::vector<std::string_view>;

struct Scope {
  std::multimap<std::string, std::string_view, std::less<>> locals;  ///< Their expressions.
  /// For a reference or a function that the language leaves to its host, as `path.module`. It gets
  /// the texts of a function's first argument, and gives none for what it does not know.
  std::function<Words(std::string_view name, const Words& argument)> host;
};

/// Never empty.
Words possible_texts(std::string_view expression, const Scope& scope);

/// None unless there is just one, with nothing left open.
std::optional<std::string> certain_text(std::string_view expression, const Scope& scope);

/// Each call of a function, also within strings.
void for_each_call(std::string_view text,
                   const std::function<void(std::string_view name, const Arguments&)>& visit);

/// Each chain of names, as `data.a.b["c"].d`, also within strings. Numbers and splats are skipped.
void for_each_traversal(std::string_view text,
                        const std::function<void(const std::vector<std::string_view>&)>& visit);

}  // namespace tfgd::repository
