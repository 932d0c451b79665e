"""What is planned, and what comes of a plan that fails."""

import json

from harness import (EVERY_SCENARIO, GUARDED, OLD_NULL, ORDERED, TF, TOFU, UNORDERED, Sandbox,
                     findings, verdicts)


class Scenarios(Sandbox):
    def test_replace_finds_an_ordering_in_a_stack_with_nothing_pending(self):
        self.copy_fixture("through-empty-count", "stack")
        self.deploy("stack")
        report = self.upgrade(1, "stack", "--scenario=replace", old=TF["1.7"], new=TF["1.5"])
        self.assertIn(("null_resource.last", "null_resource.first", ["replace"]),
                      [(lost["from"], lost["to"], lost["scenarios"])
                       for lost in findings(report, "ordering-lost")])

    def test_a_finding_of_several_scenarios_is_one(self):
        self.write({"old/main.tf": ORDERED, "new/main.tf": UNORDERED})
        self.deploy("old")
        report = self.upgrade(1, "new", "--old-dir=old", new=TOFU)
        [lost] = [lost for lost in findings(report, "ordering-lost")
                  if lost["from"] == "terraform_data.migration"]
        self.assertLessEqual({"pending", "create", "replace"}, set(lost["scenarios"]))
        self.assertIn("terraform_data.database (destroy)",
                      [lost["from"] for lost in findings(report, "ordering-lost")])

    def test_a_release_that_cannot_plan_is_a_finding_and_the_others_go_on(self):
        self.copy_fixture("module-close-cycle", "stacks/cluster")
        self.write({"stacks/fine/main.tf": ORDERED, "stacks/docs/README.md": ""})
        report = self.upgrade(1, "stacks/cluster", "stacks/docs", "stacks/fine", "--jobs=2",
                              old=TF["1.7"], new=TF["1.8"])
        self.assertEqual(verdicts(report), {"stacks/cluster": "fail", "stacks/fine": "pass"})
        [cycle] = findings(report, "cycle")
        self.assertIn("module.cluster (close)", json.dumps(cycle))
        self.assertIn("the error: Cycle", json.dumps(cycle))
        self.assertIn("stacks/docs", self.errors)

    def test_a_release_that_cannot_initialize_is_a_finding(self):
        self.write({"stack/main.tf": ORDERED + 'removed {\n from = terraform_data.gone\n'
                                               ' lifecycle { destroy = false }\n}\n'})
        report = self.upgrade(1, "stack", old=TF["1.9"], new=TF["1.5"])
        [failure] = findings(report, "failure")
        self.assertIn("Unsupported block type", json.dumps(failure))

    def test_what_neither_side_can_plan_is_said(self):
        self.write({"stack/main.tf": ORDERED})
        self.deploy("stack")
        self.write({"stack/later.tf": 'resource "terraform_data" "later" {\n'
                                      '  count = length(terraform_data.database.id) * 0\n}\n'})
        self.upgrade(0, "stack")
        self.assertIn("Invalid count argument", self.output)
        self.upgrade(2, "stack", "--scenario=create", "--scenario=destroy")

    def test_a_stack_that_nobody_can_plan_does_not_pass(self):
        self.write({"stack/main.tf": ORDERED + 'variable "needed" {}\n'})
        self.upgrade(2, "stack")
        self.assertIn("no value is given for needed", self.output)

    def test_a_stack_that_cannot_be_initialized_is_explained_once(self):
        self.write({"stack/main.tf": 'resource "absent_thing" "a" {}\n'})
        self.text(2, "upgrade", "stack", "--old", TF["1.5"], "--new", TOFU)
        self.assertEqual(self.output.count("Failed to query available provider packages"), 1)
        self.assertIn("hashicorp/absent", self.output)
        self.upgrade(2, "stack", "--keep-logs", self.outside / "logs")
        self.assertIn("Error: ", (self.outside / "logs/old/stack/errors.txt").read_text())

    def test_an_empty_state_has_nothing_to_destroy(self):
        self.write({"stack/main.tf": ORDERED})
        self.upgrade(0, "stack", "--require-phase=apply", new=self.wrap(TF["1.9"], "new"))
        self.assertEqual(self.calls(), ["new version", "new init", "new plan"])
        self.upgrade(2, "stack", "--scenario=destroy")

    def test_rules_and_baselines_span_the_scenarios(self):
        self.write({"old/main.tf": ORDERED, "new/main.tf": UNORDERED, "rules.yaml": """
            rules:
              - {phase: destroy, no_edge: {from: "terraform_data.migration (destroy)",
                                           to: "terraform_data.database (destroy)"}}
              - {phase: apply, node: terraform_data.migration}"""})
        self.deploy("new")
        options = ("new", "--old-dir=old", "--rules=rules.yaml", "--scenario=create",
                   "--scenario=destroy")
        baseline = self.outside / "baseline.json"
        self.upgrade(0, *options, "--write-baseline", baseline)
        self.assertIn("ordering-lost", baseline.read_text())
        report = self.upgrade(0, *options, "--baseline", baseline)
        self.assertEqual([rule["status"] for rule in report["rules"]], ["passed", "passed"])

    def test_the_binary_is_terraform_or_else_tofu(self):
        self.write({"stack/main.tf": ORDERED})
        self.wrap(TOFU, "tofu")
        self.text(0, "upgrade", "stack", "--old", TF["1.5"], PATH=str(self.outside))
        self.assertIn("OpenTofu 1.11.5", self.output)
        self.wrap(TF["1.5"], "terraform")
        self.text(0, "upgrade", "stack", PATH=str(self.outside))
        self.assertIn("with itself", self.output)

    def test_an_encrypted_state_cannot_be_replaced(self):
        self.write({"stack/main.tf": ORDERED, "stack/encryption.tf": """
            terraform {
              encryption {
                key_provider "pbkdf2" "key" {
                  passphrase = "only for this test"
                  iterations = 200000
                }
                method "aes_gcm" "all" { keys = key_provider.pbkdf2.key }
                state { method = method.aes_gcm.all }
              }
            }"""})
        self.deploy("stack", binary=TOFU)
        self.upgrade(0, "stack", "--require-phase=destroy", old=TOFU, new=TOFU)
        self.assertIn("encrypted", self.output)


class OldReleases(Sandbox):
    STACK = """
        terraform { required_version = "< 0.12" }
        resource "null_resource" "database" {
          lifecycle { prevent_destroy = true }
        }
        resource "null_resource" "migration" { triggers = { id = "${null_resource.database.id}" } }
    """

    def scenarios_that_lose_the_ordering(self, stack, old, new, plugins):
        self.write({"old/main.tf": stack, "new/main.tf": stack.replace("database.id", "other.id")
                    + 'resource "null_resource" "other" {}\n'})
        self.deploy("old", binary=old, init=[f"-plugin-dir={plugins}"])
        report = self.upgrade(1, "new", "--old-dir=old", "--require-phase=apply",
                              "--require-phase=destroy", "--", f"-plugin-dir={plugins}",
                              old=old, new=new)
        self.assertEqual(findings(report, "failure"), [])
        return {scenario for lost in findings(report, "ordering-lost")
                for scenario in lost["scenarios"] if "apply" in lost["phases"]}

    def test_0_11_to_0_12(self):
        self.environment["TF_CLI_CONFIG_FILE"] = "/dev/null"
        self.assertLessEqual({"create", "replace"}, self.scenarios_that_lose_the_ordering(
            self.STACK, TF["0.11"], TF["0.12"], OLD_NULL.parent))

    def test_0_12_to_0_13(self):
        self.environment["TF_CLI_CONFIG_FILE"] = "/dev/null"
        for namespace in ("hashicorp", "-"):
            self.offer_null(namespace=namespace)
        (self.mirror / OLD_NULL.name).symlink_to(OLD_NULL)
        self.assertLessEqual({"create", "replace"}, self.scenarios_that_lose_the_ordering(
            self.STACK.replace("< 0.12", "< 0.13"), TF["0.12"], TF["0.13"], self.mirror))
        self.assertRegex(self.output, r"hashicorp/null.* 2\.1\.2 .* 3\.3\.0")


class CaptureAndBisect(Sandbox):
    def test_runners_fill_one_folder_that_a_diff_reads(self):
        self.write({"a/main.tf": ORDERED + GUARDED, "b/main.tf": ORDERED})
        self.deploy("a")
        old, new = self.outside / "old", self.outside / "new"
        for stack in ("a", "b"):
            self.text(0, "capture", stack, "--with", TF["1.5"], "--output", old)
        self.write({"a/main.tf": UNORDERED + GUARDED})
        self.text(0, "capture", "a", "b", "--with", TOFU, "--output", new, "--lean")
        report = self.report(1, old, new)
        self.assertEqual(verdicts(report), {"a": "fail", "b": "pass"})
        self.assertLessEqual({"create", "replace"}, {
            scenario for lost in findings(report, "ordering-lost") for scenario in lost["scenarios"]
        })
        stored = json.dumps(json.loads((old / "a.snapshot").read_text()))
        for scenario in EVERY_SCENARIO:
            self.assertIn(f'"scenario": "{scenario}"', stored)

    def test_a_failed_capture_leaves_nothing_that_could_pass(self):
        self.write({"a/main.tf": ORDERED, "b/main.tf": ORDERED})
        old, new = self.outside / "old", self.outside / "new"
        for folder in (old, new):
            self.text(0, "capture", "a", "b", "--with", TF["1.5"], "--output", folder)
        self.write({"a/main.tf": ORDERED + "nonsense {}\n"})
        self.text(2, "capture", "a", "b", "--with", TF["1.5"], "--output", new)
        self.assertIn("Unsupported block type", self.errors)
        self.assertEqual(verdicts(self.report(1, old, new))["a"], "fail")

    def test_bisect_names_the_release_that_made_the_cycle(self):
        self.copy_fixture("module-close-cycle", "stack")
        binaries = [self.wrap(TF[name], name) for name in ("1.9", "1.15", "1.5", "1.8", "1.7")]
        report = self.report(1, "bisect", "stack", *binaries)
        self.assertEqual((report["last_good"], report["first_bad"]), ("1.7.5", "1.8.5"))
        self.assertEqual(len(findings(report, "cycle")), 1)
        self.assertEqual([call for call in self.calls() if call.endswith("plan")],
                         ["1.5 plan", "1.8 plan", "1.7 plan"])

    def test_bisect_without_a_fault(self):
        self.write({"stack/main.tf": ORDERED})
        report = self.report(0, "bisect", "stack", TF["1.15"], TF["1.5"], TF["1.9"])
        self.assertEqual((report["last_good"], report["first_bad"]), ("1.15.5", None))
        self.write({"stack/main.tf": ORDERED + 'variable "needed" {}\n'})
        self.text(2, "bisect", "stack", TF["1.15"], TF["1.5"])
        self.assertIn("no value is given for needed", self.output + self.errors)
