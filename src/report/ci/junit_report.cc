#include <fmt/format.h>

#include <algorithm>
#include <boost/property_tree/ptree.hpp>
#include <boost/property_tree/xml_parser.hpp>
#include <cstdint>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "report/ci/ci_reports.h"

namespace tfgd::report {
namespace {

using Xml = boost::property_tree::ptree;

constexpr std::string_view kName = "tfgraphdiff";

enum class Outcome : std::uint8_t { passed, noted, skipped, failure, error };
/// The element that a test case holds.
constexpr auto words_for(Outcome /*unused*/) {
  return word_list("", "system-out", "skipped", "failure", "error");
}

struct TestCase {
  std::string_view group;
  std::string name;
  Outcome outcome = Outcome::passed;
  std::string message;
  std::string body;
};

struct Suite {
  std::string name;
  std::vector<TestCase> cases;
};

std::vector<TestCase> cases_of(const std::vector<Item>& items, const std::vector<RuleLine>& rules,
                               check::Verdict verdict, const std::string& headline) {
  std::vector<TestCase> cases;
  for (const Item& item : items) {
    const GroupText& text = item.text;
    cases.push_back({name_of(item.check), text.message,
                     item.fails ? Outcome::failure : Outcome::noted, item.fails ? text.message : "",
                     fmt::format("{}: {}\n{}", name_of(item.severity), text.headline,
                                 fmt::join(item.lines(), "\n"))});
  }
  const bool has_failure = std::ranges::count(cases, Outcome::failure, &TestCase::outcome) > 0;
  for (const RuleLine& rule : rules) {
    if (rule.status == check::RuleStatus::failed) continue;
    cases.push_back({"rule", rule.name,
                     rule.status == check::RuleStatus::skipped ? Outcome::skipped : Outcome::passed,
                     rule.reason});
  }
  // Without this case, a verdict that no finding explains would read as a pass.
  if (verdict == check::Verdict::pass) {
    cases.push_back({"verdict", "verdict", Outcome::noted, "", headline});
  } else if (verdict == check::Verdict::unknown || !has_failure) {
    cases.push_back({"verdict", "verdict",
                     verdict == check::Verdict::fail ? Outcome::failure : Outcome::error,
                     headline});
  }
  return cases;
}

/// A suite for each stack, and one for what concerns them all.
std::vector<Suite> suites_of(const Digest& digest) {
  std::vector<Suite> suites;
  for (const StackDigest& stack : digest.stacks) {
    std::string headline = digest.rows().empty() ? digest.headline : stack.headline();
    for (const std::string& note : stack.notes) headline.append("; ").append(note);
    suites.push_back({stack.label.empty() ? std::string(kName) : stack.label,
                      cases_of(stack.items, stack.rules, stack.verdict, headline)});
  }
  const std::vector<Item>& overall = digest.overall;
  const bool is_explained =
      std::ranges::count(digest.stacks, digest.verdict, &StackDigest::verdict) > 0;
  if (!is_explained || !overall.empty()) {
    suites.push_back(
        {std::string(kName), cases_of(overall, digest.rules, digest.verdict, digest.headline)});
  }
  return suites;
}

Xml xml_of(const Suite& suite, const TestCase& test) {
  Xml element;
  // GitLab takes cases of one class and name for one, whatever their suites.
  element.put("<xmlattr>.classname", fmt::format("{}.{}", suite.name, test.group));
  element.put("<xmlattr>.name", test.name);
  if (test.outcome == Outcome::passed) return element;
  Xml& outcome = element.add_child(std::string(name_of(test.outcome)), {});
  if (!test.message.empty()) outcome.put("<xmlattr>.message", test.message);
  outcome.put("<xmltext>", test.body);
  return element;
}

Xml counts_of(std::string_view name, const std::vector<TestCase>& cases) {
  const auto count = [&](Outcome outcome) {
    return std::ranges::count(cases, outcome, &TestCase::outcome);
  };
  Xml element;
  element.put("<xmlattr>.name", name);
  element.put("<xmlattr>.tests", cases.size());
  element.put("<xmlattr>.failures", count(Outcome::failure));
  element.put("<xmlattr>.errors", count(Outcome::error));
  element.put("<xmlattr>.skipped", count(Outcome::skipped));
  return element;
}

}  // namespace

std::string junit_report(const Digest& digest) {
  const std::vector<Suite> suites = suites_of(digest);
  std::vector<TestCase> all;
  for (const Suite& suite : suites) all.insert(all.end(), suite.cases.begin(), suite.cases.end());
  Xml document;
  Xml& root = document.add_child("testsuites", counts_of(kName, all));
  for (const Suite& suite : suites) {
    Xml& element = root.add_child("testsuite", counts_of(suite.name, suite.cases));
    for (const TestCase& test : suite.cases) element.add_child("testcase", xml_of(suite, test));
  }
  std::ostringstream text;
  write_xml(text, document,
            boost::property_tree::xml_writer_settings<std::string>(' ', 2, "UTF-8"));
  return text.str();
}

}  // namespace tfgd::report
