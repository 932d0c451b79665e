"""--mock: the real Terraform, with providers that tfgraphdiff serves."""

import json
import shutil

from harness import ORDERED, TF, TOFU, Sandbox, findings

NETWORK = """
resource "null_resource" "network" {}
resource "null_resource" "subnet" {
  count    = 2
  triggers = { network = null_resource.network.id }
}
data "null_data_source" "subnets" { inputs = { first = null_resource.subnet[0].id } }
resource "null_resource" "server" {
  for_each = toset(["a", "b"])
  triggers = { subnet = data.null_data_source.subnets.outputs.first }
}
resource "null_resource" "certificate" {
  lifecycle { create_before_destroy = true }
}
resource "null_resource" "balancer" { triggers = { certificate = null_resource.certificate.id } }
"""


class Mock(Sandbox):
    def change(self, status, before, part, replacement, **options):
        self.write({"old/main.tf": before, "new/main.tf": before.replace(part, replacement)})
        return self.upgrade(status, "new", "--old-dir=old", "--mock", **options)

    def test_gives_the_orderings_of_the_real_provider(self):
        self.offer_null()
        self.write({"app/main.tf": NETWORK})
        self.deploy("app", binary=TF["1.9"])
        for folder, *options in ["real"], ["mock", "--mock"]:
            self.text(0, "capture", "app", "--with", TF["1.9"], "-o", self.outside / folder,
                      *options)
        for scenario in "create", "replace", "destroy":
            report = self.report(0, "diff", self.outside / "real", self.outside / "mock",
                                 "--scenario", scenario, "--fail-on=warning")
            self.assertGreater(report["coverage"][-1]["orderings"], 3)
            self.assertIn("mock plan", json.dumps(report["notes"]))

    def test_finds_a_reversed_replacement_across_products_with_a_cached_schema(self):
        self.offer_null()
        self.change(0, NETWORK, "", "", new=TOFU)
        shutil.rmtree(self.mirror)
        self.mirror.mkdir()
        report = self.change(1, NETWORK, "destroy = true", "destroy = false", new=TOFU)
        self.assertEqual(findings(report, "ordering-reversed")[0]["scenarios"], ["replace"])

    def test_plans_a_bare_module_whatever_its_values_must_be(self):
        module = """
            variable "zone" {
              type = string
              validation {
                condition     = var.zone == "nobody could guess"
                error_message = "It is wrong."
              }
            }
            resource "terraform_data" "zones" { input = { east = 1 } }
            resource "terraform_data" "server" {
              count = { east = 1 }[var.zone]
              input = terraform_data.zones.input[var.zone]
            }"""
        report = self.change(1, module, "terraform_data.zones.input[var.zone]", "1")
        self.assertEqual(findings(report, "ordering-lost")[0]["from"], "terraform_data.server")
        self.assertIn("invented variables: zone", report["notes"])

    def test_only_a_fault_of_the_code_fails(self):
        self.assertTrue(findings(self.change(1, ORDERED, "[terraform_data.database]",
                                             "[terraform_data.absent]"), "failure"))

    def test_warns_of_what_is_switched_off(self):
        off = ORDERED.replace("{ depends_on", "{\n count = 0\n depends_on").replace("] }", "]\n}")
        report = self.change(0, off, "[terraform_data.database]", "[]")
        self.assertTrue(findings(report, "declared-ordering-lost"))

    def test_a_module_with_everything_off_is_unknown_until_the_settings_switch_it_on(self):
        module = """
            variable "names" { default = [] }
            resource "terraform_data" "each" { for_each = toset(var.names) }"""
        self.assertIn("switch some on", json.dumps(self.change(2, module, "", "")["notes"]))
        self.write({".tfgraphdiff.yaml": "mock: {variables: {names: [a]}}"})
        self.assertNotIn("switch some on", json.dumps(self.change(0, module, "", "")["notes"]))

    def test_gives_a_bare_module_the_providers_that_it_leaves_to_its_caller(self):
        self.offer_null()
        self.write({"app/main.tf": """
            resource "null_resource" "own" { provider = null.east }
            module "inner" {
              source    = "./inner"
              providers = { null = null.west, null.far = null.north }
            }""", "app/inner/main.tf": """
            terraform {
              required_providers {
                null = { source = "hashicorp/null", configuration_aliases = [null.far] }
              }
            }
            resource "null_resource" "near" {}
            resource "null_resource" "far" { provider = null.far }"""})
        self.assertIn("3 resources", self.upgrade(0, "app", "--mock")["summary"])

    def test_a_provider_block_may_go_only_if_it_was_the_callers(self):
        self.offer_null()
        far = 'resource "null_resource" "far" { provider = null.far }\n'
        self.assertTrue(findings(self.change(0, NETWORK + far, far, ""), "resource-removed"))
        far += 'provider "null" { alias = "far" }'
        self.assertTrue(findings(self.change(1, NETWORK + far, far, ""), "failure"))

    def test_imports_by_identity(self):
        self.offer_null()
        self.change(0, NETWORK + """
            import {
              to       = null_resource.certificate
              identity = { name = "any" }
            }""", "", "", old=TF["1.15"], new=TF["1.15"])

    def test_reaches_no_backend_and_runs_nothing(self):
        self.write({"state": "{}"})
        backend = self.serve_state(self.repo / "state")
        self.change(0, backend + f"""
            data "terraform_remote_state" "other" {{
              backend = "http"
              config  = {{ address = "{backend.split('"')[3]}" }}
            }}
            resource "terraform_data" "job" {{
              input = data.terraform_remote_state.other.outputs.network.id
              provisioner "local-exec" {{ command = "touch {self.repo}/ran" }}
            }}""", "", "")
        self.assertFalse((self.outside / "requests").exists() and self.requests())

    def test_a_capture_is_the_same_each_time(self):
        self.offer_null()
        self.write({"app/main.tf": NETWORK})
        for name in "one", "two":
            self.text(0, "capture", "app", "--mock", "--lean", "--with", TOFU,
                      "-o", self.outside / name)
        one, two = ((self.outside / name / "app.snapshot").read_text() for name in ("one", "two"))
        self.assertEqual(one, two)

    def test_names_what_it_cannot_do(self):
        self.change(2, ORDERED, "", "", old=TF["0.13"])
        self.assertIn("needs Terraform 1.0 or later", self.output)
        self.change(2, NETWORK, "", "")
        self.assertIn("hashicorp/null", self.output)
