"""What check and why say of real runs that went wrong. None may be about another instance."""

import subprocess

from harness import TF, Sandbox

VOLUMES = """
variable "keys" {
  type    = set(string)
  default = ["a", "b"]
}
resource "terraform_data" "volume" { for_each = var.keys }
resource "terraform_data" "backup" {
  for_each = var.keys
  input    = terraform_data.volume[each.key].id
}
"""


class Logged(Sandbox):
    def log(self, *arguments, binary=TF["1.15"], level="TRACE"):
        self.path = self.outside / "run.log"
        self.path.unlink(missing_ok=True)
        self.execute(binary, "init")
        variables = {"TF_LOG": level, "TF_GRAPH_TRACE": "1", "TF_LOG_PATH": str(self.path)}
        subprocess.run([binary, *arguments], cwd=self.repo, env=self.environment | variables,
                       capture_output=True, check=False)

    def why(self, *names):
        return self.text(0, "why", self.path, *names)


class Targets(Logged):
    def setUp(self):
        super().setUp()
        self.write({"main.tf": VOLUMES})
        self.deploy(".")

    def test_a_destroy_takes_in_dependents(self):
        self.log("plan", "-destroy", '-target=terraform_data.volume["a"]')
        answer = self.why('terraform_data.backup["b"]')
        self.assertIn('backup["b"] depends on terraform_data.volume', answer)
        self.assertNotRegex(answer, r'removed|backup\["a"\]')
        self.assertIn("(destroy) in destroy", self.why("**.volume", "**.backup"))

    def test_a_sibling_of_the_target_is_not_named_by_it(self):
        self.log("plan", '-target=terraform_data.volume["a"]')
        self.assertIn('-target names terraform_data.volume["a"]', self.why('**.volume["a"]'))
        answer = self.why('terraform_data.volume["b"]')
        self.assertIn('removed terraform_data.volume["b"]', answer)
        self.assertNotIn("-target names", answer)

    def test_a_new_instance_has_nothing_stored(self):
        self.log("plan", '-var=keys=["a", "c"]', '-replace=terraform_data.volume["a"]')
        self.assertNotIn("stored", self.why('terraform_data.backup["c"]'))
        self.assertIn("stored", self.why('terraform_data.backup["b"]'))


class Failures(Logged):
    def test_each_instance_has_its_own_line_below_trace_too(self):
        self.offer_null()
        self.write({"main.tf": """resource "null_resource" "job" {
            count = 3
            provisioner "local-exec" { command = "sleep ${count.index}; test ${count.index} = 1" }
        }"""})
        self.log("apply", "-auto-approve", binary=TF["0.13"], level="DEBUG")
        self.assertRegex(self.text(1, "check", self.path),
                         r"job\[0\] at (\S+), null_resource.job\[2\] at (?!\1\n)")

    def test_0_11_lists_what_was_still_running(self):
        job = """resource "terraform_remote_state" "it" {
            backend = "local"
            config { path = "none" }
            provisioner "local-exec" { command = "%s" }
        }"""
        self.write({"a/main.tf": job % "sleep 1; false", "b/main.tf": job % "sleep 3",
                    "main.tf": 'module "a" { source = "./a" }\nmodule "b" { source = "./b" }'})
        self.log("apply", "-auto-approve", binary=TF["0.11"])
        self.assertRegex(self.text(1, "check", self.path), "still running.*module.b")

    def test_a_provider_that_dies_is_named(self):
        self.offer_null()
        self.write({"main.tf": """resource "null_resource" "job" {
            provisioner "local-exec" {
              command = "pkill -9 -P $PPID -f '^[^ ]*provider-null'; sleep 1; false"
            }
        }"""})
        self.log("apply", "-auto-approve")
        self.assertIn("the provider null exited", self.text(1, "check", self.path))

    def test_a_crash_does_not_hide_the_interrupt_before_it(self):
        self.write({"main.tf": """resource "terraform_data" "job" {
            provisioner "local-exec" { command = "kill -INT $PPID; sleep 5" }
        }"""})
        self.log("apply", "-auto-approve")
        with self.path.open("a") as log:
            log.write("2026-01-01T00:00:00.000Z [DEBUG] provider.terraform-provider-a: panic: b\n")
        self.assertRegex(self.text(1, "check", self.path),
                         "1 error(.|\n)*interrupted during apply, and then a provider crashes")

    def test_a_failed_for_each_leads_to_the_depends_on_of_its_module(self):
        self.write({"known.json": '{"version": 4}', "main.tf": """
            resource "terraform_data" "first" {}
            module "m" {
              source     = "./m"
              depends_on = [terraform_data.first]
            }""", "m/main.tf": """
            data "terraform_remote_state" "known" {
              backend = "local"
              config  = { path = "known.json" }
            }
            resource "terraform_data" "each" {
              for_each = data.terraform_remote_state.known.outputs
            }
            """})
        self.log("plan")
        self.assertRegex(self.why("module.m.terraform_data.each (expand)"),
                         "(?s)fails in plan.*read only at apply.*depends_on of module.m")


class Orders(Logged):
    def test_a_cycle_through_a_module_is_glossed_at_any_level(self):
        self.write({"m/main.tf": 'output "size" { value = 1 }', "main.tf": """
            resource "terraform_data" "user" { input = module.m[0].size }
            module "m" {
              source = "./m"
              count  = length(terraform_data.user.id)
            }"""})
        for level in "TRACE", "ERROR":
            self.log("plan", level=level)
            self.assertIn("count, for_each or depends_on", self.text(1, "check", self.path))
            self.assertIn("the loop breaks if", self.why("module.m (expand)"))

    def test_another_key_is_no_replacement(self):
        self.write({"main.tf": """
            variable "key" { default = "old" }
            resource "terraform_data" "pool" {
              for_each = toset([var.key])
              lifecycle { create_before_destroy = true }
            }"""})
        self.deploy(".")
        self.log("plan", "-var=key=new")
        self.assertIn('without waiting for terraform_data.pool["new"]', self.why('**.pool["old"]'))
