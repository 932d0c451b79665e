"""Whatever works in the user's directory works in the copy."""

import json
import shutil

from harness import GUARDED, ORDERED, REGISTRIES, TF, TOFU, UNORDERED, Sandbox, findings, verdicts

PINNED = 'terraform { required_version = "~> 1.5.0" }\n'
NULL_STACK = ORDERED.replace("terraform_data", "null_resource")


class Copy(Sandbox):
    def test_pins_and_guards_are_lifted_however_a_module_is_reached(self):
        self.write({f"modules/{name}/main.tf": PINNED + GUARDED
                    for name in ("linked", "absolute", "below-absolute", "fetched")})
        self.commit("modules/fetched")
        self.write({
            "modules/absolute/below.tf": 'module "below" { source = "../below-absolute" }\n',
            "stack/guard.tf.json": json.dumps({"resource": {"terraform_data": {"json": {
                "lifecycle": {"prevent_destroy": True}}}}}),
            "stack/zz_override.tf": PINNED,
            "stack/main.tf": ORDERED + f"""
                module "linked" {{ source = "./linked" }}
                module "absolute" {{ source = "{self.repo}/modules//absolute" }}
                module "fetched" {{ source = "git::file://{self.repo}/modules/fetched" }}"""})
        (self.repo / "stack/linked").symlink_to(self.repo / "modules/linked")
        self.deploy("stack")
        self.upgrade(0, "stack", "--scenario=replace", "--scenario=destroy", "--", "-upgrade",
                     new=TF["1.15"])
        self.assertRegex(self.output, r"required_version.*~> 1\.5\.0")
        self.assertRegex(self.output, r"prevent_destroy.* 5 resources")

    def test_tofu_files_hide_tf_files(self):
        self.write({"stack/main.tf": ORDERED, "stack/extra.tofu": GUARDED,
                    "stack/extra.tf": GUARDED.replace("backup", "hidden")})
        self.deploy("stack", binary=TOFU)
        self.write({"stack/extra.tofu": PINNED + GUARDED})
        self.upgrade(0, "stack", "--scenario=destroy", old=TOFU, new=TOFU)

    def test_paths_lead_where_they_did(self):
        self.write({"schema.sql": "", "module/text": "", "module/main.tf": """
                        resource "terraform_data" "paths" {
                          input = [path.module, file("${path.module}/text")]
                        }""",
                    "stack/main.tf": ORDERED + """
                        module "module" { source = "../module" }
                        resource "terraform_data" "up" { input = file("../schema.sql") }"""})
        self.deploy("stack")
        logs = self.outside / "logs"
        self.upgrade(0, "stack", "--scenario=pending", "--keep-logs", logs)
        self.assertIn("no planned changes", (logs / "new/stack/pending.log").read_text())
        self.assertEqual((logs / "old/stack/pending.log").stat().st_mode & 0o777, 0o600)

    def test_the_sides_cannot_be_told_apart_by_their_paths(self):
        self.write({"stack/main.tf": ORDERED + """
            resource "terraform_data" "here" { for_each = toset([path.cwd]) }"""})
        self.upgrade(0, "stack", "--jobs=2", "--fail-on=warning")

    def test_workspace_data_directory_and_arguments_from_the_environment(self):
        self.write({"stack/main.tf": ORDERED + 'variable "size" {}\n',
                    "stack/backend.tf": 'terraform {\n backend "local" {}\n}\n',
                    "stack/a b.tfvars": "size = 1"})
        data = {"TF_DATA_DIR": str(self.repo / "data")}
        self.execute(TF["1.5"], "init", "-backend-config=workspace_dir=../states",
                     directory="stack", **data)
        self.execute(TF["1.5"], "workspace", "new", "blue", directory="stack", **data)
        self.execute(TF["1.5"], "apply", "-auto-approve", "-var=size=1", directory="stack", **data)
        report = self.upgrade(0, "stack", "--scenario=destroy", old=TF["1.15"],
                              TF_CLI_ARGS="--var-file 'a b.tfvars'", **data)
        self.assertEqual(verdicts(report), {"stack@blue": "pass"})
        self.upgrade(2, "stack", "--", "-var=size=1", TF_WORKSPACE="green", **data)
        self.assertIn("green", self.output)

    def test_a_piped_variable_file_serves_every_plan(self):
        self.write({"stack/main.tf": ORDERED + 'variable "size" {}\n'})
        process = self.start("upgrade", "stack", "--old", TF["1.5"], "--new", TF["1.9"], "--",
                             "-var-file=/dev/stdin")
        process.stdin.write("size = 1\n")
        self.finish(process, 0)

    def test_opentofu_gets_variables_for_its_backend_and_modules(self):
        self.write({"module/main.tf": ORDERED + GUARDED, "stack/main.tf": """
            variable "name" {}
            terraform {
              backend "local" { path = "../${var.name}.tfstate" }
            }
            module "module" { source = "../${var.name}" }"""})
        self.deploy("stack", "-var=name=module", binary=TOFU, init=["-var=name=module"])
        shutil.rmtree(self.repo / "stack/.terraform")
        self.upgrade(0, "stack", "--scenario=destroy", "--", "-var", "name=module",
                     old=TOFU, new=TOFU)

    def test_each_side_is_initialized_once(self):
        self.write({"stack/main.tf": ORDERED + PINNED})
        self.deploy("stack")
        self.upgrade(0, "stack", "--jobs=1", old=self.wrap(TF["1.5"], "old"),
                     new=self.wrap(TF["1.9"], "new"))
        self.assertEqual(self.calls(), [f"{side} {command}" for side in ("old", "new")
                                        for command in ["version", "init"] + 4 * ["plan"]])


class Providers(Sandbox):
    def lock_an_older_version(self, registries):
        self.write({"stack/main.tf": NULL_STACK})
        self.offer_null("3.1.0", registries)
        self.execute(TF["1.5"], "init", directory="stack")
        self.offer_null("3.3.0")

    def test_the_locked_version_is_kept_across_products(self):
        self.lock_an_older_version(REGISTRIES)
        logs = self.outside / "logs"
        self.upgrade(0, "stack", "--keep-logs", logs, new=TOFU)
        self.assertIn("null_v3.1.0", (logs / "new/stack/pending.log").read_text())
        self.assertNotIn("3.3.0", self.output)

    def test_the_version_is_kept_without_a_lock_file(self):
        self.write({"stack/main.tf": NULL_STACK})
        self.offer_null("3.1.0")
        self.offer_null("3.3.0", ["registry.terraform.io"])
        logs = self.outside / "logs"
        self.upgrade(0, "stack", "--keep-logs", logs, old=TOFU)
        self.assertIn("null_v3.1.0", (logs / "new/stack/pending.log").read_text())
        self.assertNotIn("3.3.0", self.output)

    def test_versions_that_must_differ_are_named(self):
        self.lock_an_older_version(["registry.terraform.io"])
        self.upgrade(0, "stack", new=TOFU)
        self.assertRegex(self.output, r"hashicorp/null.* 3\.1\.0 .* 3\.3\.0")


class Base(Sandbox):
    def test_tracked_files_come_from_git_and_others_from_the_working_tree(self):
        caller = 'variable "size" {}\nmodule "m" { source = "../../modules/m" }\n'
        self.write({"modules/m/main.tf": ORDERED, "stacks/calls/main.tf": caller,
                    "stacks/calls/secret.auto.tfvars": "size = 1", "stacks/same/main.tf": ORDERED,
                    "stacks/removed/main.tf": ORDERED, "stacks/removed/README": ""})
        self.deploy("stacks/calls")
        self.commit()
        self.git("tag", "base")
        self.git("rm", "-q", "modules/m/main.tf", "stacks/removed/main.tf")
        self.write({"modules/m/renamed.tf": UNORDERED, "stacks/added/main.tf": GUARDED})
        self.commit()
        (self.repo / "stacks/same/main.tf").touch()  # `git diff` would now rewrite the index.
        stacks = [f"stacks/{name}" for name in ("added", "calls", "removed", "same")]
        report = self.upgrade(1, *stacks, "--base=base", new=TF["1.5"])
        for check, stack in (("ordering-lost", "calls"), ("stack-added", "added"),
                             ("stack-missing", "removed")):
            self.assertEqual({found["stack"] for found in findings(report, check)},
                             {f"stacks/{stack}"})
        self.assertEqual(verdicts(report)["stacks/same"], "pass")

    def test_a_rename_with_a_moved_block_changes_nothing(self):
        self.write({"stack/main.tf": ORDERED})
        self.deploy("stack")
        self.commit()
        self.write({"stack/main.tf": ORDERED.replace("database", "db") + "moved {\n"
                    "from = terraform_data.database\nto = terraform_data.db\n}\n"})
        self.upgrade(0, "stack", "--base=HEAD", "--fail-on=warning", new=TF["1.5"])

    def test_a_tracked_variable_file_is_each_sides_own(self):
        self.write({"prod.tfvars": "size = 2", "stack/main.tf": ORDERED + """
            variable "size" {}
            resource "terraform_data" "server" { count = var.size }"""})
        self.deploy("stack", "-var=size=2")
        self.commit()
        self.write({"prod.tfvars": "size = 1"})
        report = self.upgrade(1, "stack", "--base=HEAD", "--scenario=pending", "--",
                              "-var-file=prod.tfvars")
        self.assertTrue(findings(report, "action-changed"))

    def test_a_submodule_is_as_the_base_had_it(self):
        self.write({"modules/main.tf": ORDERED,
                    "stack/main.tf": 'module "m" { source = "../modules" }\n'})
        self.commit("modules")
        self.git("init", "-q")
        self.git("submodule", "add", "./modules", "modules")
        self.commit()
        self.write({"modules/main.tf": UNORDERED})
        self.commit("modules")
        self.commit()
        self.assertTrue(findings(self.upgrade(1, "stack", "--base=HEAD~"), "ordering-lost"))

    def test_annotations_are_from_the_top_of_the_repository(self):
        self.write({"infra/stack/main.tf": ORDERED})
        self.commit()
        self.write({"infra/stack/main.tf": UNORDERED})
        self.text(1, "upgrade", self.repo / "infra/stack", "--old", TF["1.5"], "--new", TF["1.5"],
                  "--base=HEAD", "--format=github")
        self.assertIn("file=infra/stack/main.tf,line=3", self.output)

    def test_a_missing_base_is_named(self):
        self.write({"stack/main.tf": ORDERED})
        self.commit()
        self.text(2, "upgrade", "stack", "--old", TOFU, "--new", TOFU, "--base=origin/main")
        self.assertIn("no commit origin/main", self.errors)
