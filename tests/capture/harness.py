"""Real releases, and a sandbox in which every run must leave the user's files as they were."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import jsonschema

ROOT = Path(__file__).resolve().parents[2]
TFGRAPHDIFF = os.environ["TFGRAPHDIFF"]
SCHEMA = json.loads((ROOT / "docs/schemas/report.schema.json").read_text())
REGISTRIES = ("registry.terraform.io", "registry.opentofu.org")


def installed(package, version, file):
    command = [ROOT / "scripts/install-release", package, version]
    return Path(subprocess.check_output(command, text=True).strip(), file)


TF = {version.rpartition(".")[0]: installed("terraform", version, "bin/terraform") for version in
      ("0.11.14", "0.12.31", "0.13.7", "1.5.7", "1.7.5", "1.8.5", "1.9.8", "1.15.5")}
TOFU = installed("opentofu", "1.11.5", "bin/tofu")
TERRAGRUNT = installed("terragrunt", "1.0.6", "bin/terragrunt")
NULL = installed("terraform-provider-null", "3.3.0", "plugins/registry.terraform.io/hashicorp/"
                 "null/3.3.0/linux_amd64/terraform-provider-null_v3.3.0")
OLD_NULL = installed("terraform-provider-null", "2.1.2", "bin/terraform-provider-null_v2.1.2_x4")

# Two resources that need no provider. UNORDERED has lost the ordering between them.
ORDERED = """
resource "terraform_data" "database" {}
resource "terraform_data" "migration" { depends_on = [terraform_data.database] }
"""
UNORDERED = ORDERED.replace("depends_on = [terraform_data.database]", "")
GUARDED = """
resource "terraform_data" "backup" {
  lifecycle { prevent_destroy = true }
}
"""
EVERY_SCENARIO = ["pending", "create", "replace", "destroy"]


def findings(report, check):
    return [finding for finding in report["findings"] if finding["check"] == check]


def verdicts(report):
    return {stack["stack"]: stack["verdict"] for stack in report["stacks"]}


class Sandbox(unittest.TestCase):
    """`repo` is the user's tree and the current directory. `outside` is for all the rest."""

    def setUp(self):
        # Short, because the path of a provider's socket in $TMPDIR is limited to 108 bytes.
        self.outside = Path(tempfile.mkdtemp(prefix="t")).resolve()
        self.addCleanup(shutil.rmtree, self.outside)
        self.repo, self.tmp, self.mirror = (self.outside / name for name in ("repo", "t", "mirror"))
        for directory in (self.repo, self.tmp, self.mirror):
            directory.mkdir()
        # With no `direct` method, no registry is ever asked.
        settings = self.outside / "terraformrc"
        settings.write_text(
            f'provider_installation {{\n filesystem_mirror {{ path = "{self.mirror}" }}\n}}\n')
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(self.outside),
                            "CHECKPOINT_DISABLE": "1", "TF_CLI_CONFIG_FILE": str(settings)}

    def offer_null(self, version="3.3.0", registries=REGISTRIES, namespace="hashicorp"):
        for registry in registries:
            directory = self.mirror / registry / namespace / "null" / version / "linux_amd64"
            directory.mkdir(parents=True)
            shutil.copy(NULL, directory / f"terraform-provider-null_v{version}")

    def write(self, files):
        for name, text in files.items():
            (self.repo / name).parent.mkdir(parents=True, exist_ok=True)
            (self.repo / name).write_text(text)

    def copy_fixture(self, name, directory):
        shutil.copytree(ROOT / "fixtures" / "configs" / name, self.repo / directory)
        self.offer_null()

    def execute(self, *command, directory=".", **variables):
        result = subprocess.run(command, cwd=self.repo / directory, capture_output=True, text=True,
                                env=self.environment | variables, check=False)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def deploy(self, directory, *options, binary=TF["1.5"], init=(), **variables):
        self.execute(binary, "init", *init, directory=directory, **variables)
        self.execute(binary, "apply", "-auto-approve", *options, directory=directory, **variables)

    def git(self, *arguments, directory="."):
        return self.execute("git", "-c", "user.name=test", "-c", "user.email=test@example.com",
                            "-c", "protocol.file.allow=always", *arguments, directory=directory)

    def commit(self, directory="."):
        self.write({f"{directory}/.gitignore": ".terraform/\n*.tfstate*\nsecret.auto.tfvars\n"})
        self.git("init", "-q", directory=directory)
        self.git("add", "-A", directory=directory)
        self.git("commit", "-qm", "commit", directory=directory)

    def wrap(self, binary, name, prelude=""):
        """A program that records its commands in `calls`, runs `prelude`, and becomes `binary`."""
        path = self.outside / name
        # Through another process: a file that any thread of ours has open cannot be executed.
        subprocess.run(["install", "-m755", "/dev/stdin", path], check=True, text=True, input=(
            f'#!/bin/sh\necho "{name} $1" >>{self.outside}/calls\n{prelude}\nexec {binary} "$@"\n'))
        return path

    def calls(self):
        return (self.outside / "calls").read_text().splitlines()

    def serve_state(self, state):
        """Returns a backend block for it. requests() then gives the methods that were used."""
        (self.outside / "served").write_bytes(state.read_bytes())
        server = subprocess.Popen([sys.executable, ROOT / "tests/capture/state_server.py", "served",
                                   "requests"], cwd=self.outside, stdout=subprocess.PIPE, text=True)
        self.addCleanup(server.communicate)
        self.addCleanup(server.kill)
        url = f"http://127.0.0.1:{server.stdout.readline().strip()}/"
        settings = "".join(f'{kind}address = "{url}"\n' for kind in ("", "lock_", "unlock_"))
        return f'terraform {{\nbackend "http" {{\n{settings}}}\n}}\n'

    def requests(self):
        return set((self.outside / "requests").read_text().split())

    def fingerprint(self):
        """A directory's time also betrays a lock file that came and went."""
        return {path: (path.lstat().st_mode, path.lstat().st_mtime_ns, path.lstat().st_size)
                for path in [self.repo, *self.repo.rglob("*")]}

    def start(self, *arguments, stderr=subprocess.PIPE, **variables):
        self.before = self.fingerprint()
        return subprocess.Popen([TFGRAPHDIFF, *arguments], cwd=self.repo, text=True,
                                env=self.environment | {"TMPDIR": str(self.tmp)} | variables,
                                stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=stderr)

    def finish(self, process, status):
        self.output, self.errors = process.communicate(timeout=300)
        self.assertEqual(process.returncode, status, f"{self.output[:4000]}\n{self.errors}")
        self.assertEqual(self.fingerprint(), self.before, "the user's files changed")
        self.assertEqual(list(self.tmp.iterdir()), [], "files were left behind")
        return self.output

    def text(self, status, *arguments, **variables):
        return self.finish(self.start(*arguments, **variables), status)

    def report(self, status, command, *arguments, **variables):
        document = json.loads(self.text(status, command, "--format=json", *arguments, **variables))
        jsonschema.validate(document, SCHEMA)
        return document

    def upgrade(self, status, *arguments, old=TF["1.5"], new=TF["1.9"], **variables):
        return self.report(status, "upgrade", "--old", old, "--new", new, *arguments, **variables)
