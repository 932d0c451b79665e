"""What upgrade makes of a whole repository: workspaces, settings, pins, backends and units."""

import json
import os

from harness import ORDERED, TERRAGRUNT, TF, TOFU, UNORDERED, Sandbox, findings, verdicts

# The ordering exists only where `is_on` is true.
SWITCHED = """
resource "terraform_data" "server" {}
resource "terraform_data" "replica" {
  count      = %s ? 1 : 0
  depends_on = [terraform_data.server]
}
"""
WAITS = "depends_on = [terraform_data.server]"


def local_backend(settings=""):
    return f'terraform {{\n backend "local" {{\n{settings}\n}}\n}}\n'


class Repository(Sandbox):
    def gate(self, status, *arguments, **variables):
        path = f"{TF['1.9'].parent}:{TERRAGRUNT.parent}:{os.environ['PATH']}"
        return self.report(status, "upgrade", "--base=HEAD", *arguments, PATH=path, **variables)

    def edit(self, name, old, new=""):
        self.write({name: (self.repo / name).read_text().replace(old, new)})


class Stacks(Repository):
    def test_every_workspace_is_a_stack(self):
        self.write({"app/main.tf": SWITCHED % 'terraform.workspace == "prod"'})
        for workspace in "dev", "prod":
            self.execute(TF["1.5"], "workspace", "new", workspace, directory="app")
            self.deploy("app")
        (self.repo / "app/.terraform/environment").unlink()
        self.commit()
        self.edit("app/main.tf", WAITS)
        self.assertEqual(verdicts(self.gate(1, "--scenario=create")),
                         {"app@dev": "pass", "app@prod": "fail"})
        self.assertEqual(list(verdicts(self.gate(0, "--scenario=create", "--stack=*@dev"))),
                         ["app@dev"])

    def test_the_settings_supply_what_the_report_asks_for(self):
        self.write({"app/main.tf": 'variable "is_on" {}\n' + SWITCHED % "var.is_on"})
        self.commit()
        self.edit("app/main.tf", WAITS)
        [remedy] = [note for note in self.gate(2)["notes"] if ".tfgraphdiff.yaml" in note]
        settings = remedy.partition(".tfgraphdiff.yaml:")[2].strip()
        self.write({".tfgraphdiff.yaml": settings.replace("VALUE", "true")})
        self.assertTrue(findings(self.gate(1), "ordering-lost"))

    def test_another_state_is_an_error_that_repeats_no_setting(self):
        self.write({"app/main.tf": ORDERED + local_backend('path = "one.tfstate"')})
        self.deploy("app")
        self.commit()
        self.edit("app/main.tf", "one.tfstate", "hunter2.tfstate")
        report = self.gate(1, "--scenario=pending")
        self.assertEqual([found["check"] for found in report["findings"]
                          if found["severity"] == "error"], ["backend-changed"])
        self.assertNotIn("hunter2", self.output)

    def test_an_added_stack_is_examined_and_its_backend_left_alone(self):
        self.write({"app/main.tf": ORDERED + local_backend()})
        self.deploy("app")
        self.commit()
        self.write({"new/main.tf": self.serve_state(self.repo / "app/terraform.tfstate") + ORDERED})
        self.assertEqual([row["standing"] for row in self.gate(0)["stacks"]],
                         ["unaffected", "added"])
        self.edit("new/main.tf", '"database" {}', '"database" { input = terraform_data.migration }')
        self.assertTrue(findings(self.gate(1), "cycle"))
        self.assertFalse((self.outside / "requests").exists() and self.requests())

    def test_each_side_runs_the_release_that_it_pins(self):
        self.copy_fixture("module-close-cycle", "app")
        self.write({".terraform-version": "1.7.5\n"})
        self.commit()
        self.write({".terraform-version": "1.8.5\n"})
        for version in "1.7.5", "1.8.5":
            shelf = self.outside / ".tfenv/versions" / version
            shelf.mkdir(parents=True)
            (shelf / "terraform").symlink_to(TF[version[:3]])
        self.assertTrue(findings(self.gate(1, "--scenario=create"), "cycle"))

    def test_one_deletion_is_one_error(self):
        self.write({"app/main.tf": ORDERED + 'resource "terraform_data" "spare" {}'})
        self.deploy("app")
        self.commit()
        self.write({"app/main.tf": ORDERED})
        self.assertEqual(len(findings(self.gate(1), "action-changed")), 1)


class Units(Repository):
    def setUp(self):
        super().setUp()
        source = 'terraform { source = "../../module" }\n'
        self.write({
            "module/main.tf": 'variable "is_on" { default = false }\n' + SWITCHED % "var.is_on",
            "live/db/terragrunt.hcl": source + "inputs = { is_on = true }\n",
            "live/app/terragrunt.hcl": source + 'dependencies { paths = ["../db"] }\n'})
        self.commit()

    def test_a_unit_is_planned_with_its_inputs(self):
        self.edit("module/main.tf", WAITS)
        report = self.gate(1, "--scenario=create")
        self.assertEqual(verdicts(report), {"live/app": "pass", "live/db": "fail"})
        self.assertEqual(findings(report, "ordering-lost")[0]["place"]["file"], "module/main.tf")

    def test_a_unit_that_stops_waiting_is_an_error(self):
        self.edit("live/app/terragrunt.hcl", '"../db"')
        [lost] = findings(self.gate(1, "--scenario=create"), "stack-ordering-lost")
        self.assertEqual((lost["from"], lost["to"]), ("live/app", "live/db"))

    def test_mock_names_the_module_instead(self):
        self.edit("module/main.tf", WAITS)
        self.assertIn("plan module instead", json.dumps(self.gate(2, "live", "--mock")["notes"]))


class OrdinarySetUps(Repository):
    def test_a_new_variable_goes_to_the_side_that_declares_it(self):
        self.write({"app/main.tf": ORDERED})
        self.commit()
        self.write({"app/more.tf": 'variable "size" {}'})
        self.gate(0, "--", "-var=size=1", "-upgrade=true")
        self.gate(2, "--", "-var=size=1", "-var=misspelt=1")

    def test_an_untracked_lock_file_is_only_a_hint(self):
        needs = 'terraform {\n required_providers { null = { version = "%s" } }\n}\n'
        self.offer_null("3.2.0")
        self.write({"app/main.tf": ORDERED + needs % "3.2.0", "app/.gitignore": "*.lock.hcl"})
        self.execute(TF["1.5"], "init", directory="app")
        self.commit()
        self.offer_null("3.3.0")
        self.edit("app/main.tf", "3.2.0", "3.3.0")
        self.gate(0)

    def test_a_pin_in_a_tofu_file_is_lifted(self):
        self.write({"app/main.tofu": ORDERED + 'terraform { required_version = "1.6.0" }'})
        self.upgrade(0, "app", old=TOFU, new=TOFU)

    def test_an_old_side_that_is_killed_excuses_nothing(self):
        self.write({"app/main.tf": ORDERED})
        self.deploy("app")
        dies = self.wrap(TF["1.5"], "old", 'case "$*" in *-destroy*) kill -9 $$ ;; esac')
        self.upgrade(2, "app", old=dies)


class Hooks(Repository):
    def test_no_child_can_reach_the_index_of_a_commit(self):
        self.write({"shared/main.tf": UNORDERED})
        self.commit("shared")
        source = f"git::file://{self.repo}/shared"
        self.write({"work/main.tf": f'module "m" {{ source = "{source}" }}'})
        self.commit("work")
        self.upgrade(0, "work", "--base=HEAD", GIT_INDEX_FILE=str(self.repo / "work/.git/index"),
                     GIT_DIR=str(self.repo / "work/.git"))

    def test_a_workspace_that_does_not_exist_is_not_made(self):
        self.write({"app/main.tf": ORDERED})
        self.deploy("app")
        self.assertIn("absent", json.dumps(self.upgrade(2, "app", TF_WORKSPACE="absent")["notes"]))

    def test_0_11_repeats_no_value(self):
        self.write({"app/main.tf": 'variable "key" {}\noutput "o" { value = "${file(var.key)}" }'})
        self.upgrade(2, "app", old=TF["0.11"], new=TF["0.11"], TF_VAR_key="hunter2")
        self.assertNotIn("hunter2", self.output + self.errors)
