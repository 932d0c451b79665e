#include "capture/mock/variables.h"

#include <set>
#include <utility>
#include <vector>

#include "base/enum_names.h"
#include "base/text.h"
#include "repository/config/tokens.h"

namespace tfgd::capture {
namespace {

using mock::Type;
using repository::Token;
using repository::Tokens;

constexpr std::size_t kDeepestType = 16;
constexpr std::size_t kStringsOfAVariable = 2;

// NOLINTNEXTLINE(misc-no-recursion): the depth is limited.
Type type_in(std::string_view expression, std::size_t depth) {
  const std::vector<Token> all = repository::tokens_of(trimmed(expression), true);
  if (all.empty() || depth == kDeepestType) return "dynamic";
  const std::string_view kind = all[0].text;
  if (all[0].kind == Token::Kind::string) return type_in(kind, depth + 1);  // As JSON has it.
  if (is_among(kind, word_list("string", "number", "bool"))) return kind;
  const std::string_view inner =
      all.size() > 3 ? trimmed(text_of(Tokens(all).subspan(2, all.size() - 3))) : "any";
  if (is_among(kind, word_list("list", "set", "map"))) {
    return Type::array({kind, type_in(inner, depth + 1)});
  }
  if (kind != "object" && kind != "tuple") return "dynamic";

  Type members = kind == "object" ? Type::object() : Type::array();
  for (const repository::OutlineItem& item : outline_of(inner, repository::Syntax::native)) {
    if (item.is_block || item.expression.starts_with("optional")) continue;
    if (kind == "tuple") {
      members.push_back(type_in(item.statement, depth + 1));
    } else if (item.names.size() == 1) {
      members[item.names[0]] = type_in(item.expression, depth + 1);
    }
  }
  return Type::array({kind, std::move(members)});
}

std::set<std::string> supplied_in(Workdir& workdir) {
  std::set<std::string> names;
  for (const auto& [name, value] : workdir.terraform().command().environment) {
    if (name.starts_with("TF_VAR_")) names.emplace(after(name, "TF_VAR_"));
  }
  for (const std::string& one : values_of(workdir.options().variables, "-var")) {
    names.emplace(before(one, "="));
  }
  const repository::FileView& view = repository::FileView::as_they_are();
  Words files = values_of(workdir.options().variables, "-var-file");
  for (const std::string& name : view.names_in(workdir.directory())) {
    std::string_view stem = name;
    consume_end(stem, ".json");
    if (stem == "terraform.tfvars" || stem.ends_with(".auto.tfvars"))
      files.push_back(workdir.directory() / name);
  }
  for (const std::string& file : files) {
    const repository::SourceFile source(file, view.read(file).value_or(""));
    for (const repository::OutlineItem& item : source.items) {
      if (item.names.size() == 1) names.insert(item.names[0]);
    }
  }
  return names;
}

}  // namespace

Type type_of_constraint(std::string_view expression) {
  return type_in(expression, 0);
}

InventedVariables supply_variables(Workdir& workdir, const mock::Usage& usage,
                                   const Environment& given, const InventedVariables& earlier) {
  const repository::Module root = workdir.read(workdir.directory());
  const std::set<std::string> supplied = supplied_in(workdir);
  const mock::Inventor inventor(usage, "variable", kStringsOfAVariable);
  InventedVariables invented;
  mock::Value values = mock::Value::object();
  for (const repository::Statement variable : root.find({"variable", "*"})) {
    const std::string& name = variable->names[1];
    const std::vector<repository::Statement> types = root.find({"variable", name, "type"});
    const Type type = type_of_constraint(types.empty() ? "" : types.back()->expression);
    if (supplied.contains(name)) continue;
    if (const auto own = given.find(name); own != given.end()) {
      values[name] = mock::Value::parse(own->second);
    } else if (const auto known = earlier.find(name);
               known != earlier.end() && known->second.type == type) {
      values[name] = (invented[name] = known->second).value;
    } else if (!root.has({"variable", name, "default"})) {
      values[name] = (invented[name] = {type, inventor.invent(type, name)}).value;
    }
  }
  system::write_private_file(workdir.directory() / "tfgraphdiff.auto.tfvars.json",
                             values.dump(-1, ' ', false, mock::Value::error_handler_t::replace));
  return invented;
}

}  // namespace tfgd::capture
