"""The real state is only read, and nothing outlives a run. The sandbox checks the user's files."""

import os
import pty
import signal
import time
from pathlib import Path

from harness import ORDERED, TF, TOFU, Sandbox, verdicts


def processes_in(directory):
    """The programs that run in a directory, or ran there before it was removed."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if os.readlink(process / "cwd").startswith(f"{directory}/"):
                found.append((process / "comm").read_text().strip())
        except OSError:  # It has ended, or is another user's.
            pass
    return found


class Safety(Sandbox):
    def deploy_remotely(self, stack):
        """The local state stays beside the backend block, where `init` would migrate it."""
        self.write({"stack/main.tf": stack})
        self.deploy("stack")
        backend = self.serve_state(self.repo / "stack/terraform.tfstate")
        self.write({"stack/backend.tf": backend, "stack/~~last_override.tf": backend})
        self.commit()

    def start_and_stall(self):
        """Returns once a provider runs, and the new side's plan waits to read from a pipe."""
        self.offer_null()
        self.deploy_remotely(ORDERED.replace("terraform_data", "null_resource"))
        never = self.outside / "never"
        os.mkfifo(never)
        self.write({"stack/main.tf": f"""
            resource "null_resource" "database" {{}}
            resource "null_resource" "stall" {{
              triggers = {{ text = file("{never}${{null_resource.database.id == "" ? 1 : ""}}") }}
            }}"""})
        process = self.start("upgrade", "stack", "--old", TF["1.5"], "--new", TOFU, "--base=HEAD")
        while process.poll() is None:
            try:  # Succeeds once there is a reader.
                self.addCleanup(os.close, os.open(never, os.O_WRONLY | os.O_NONBLOCK))
                self.assertIn("terraform-provi", processes_in(self.tmp))
                return process
            except OSError:
                time.sleep(0.05)
        self.fail(process.communicate())

    def test_a_remote_state_is_only_read(self):
        self.deploy_remotely(ORDERED)
        self.upgrade(0, "stack", "--base=HEAD", "--require-phase=destroy", "--", "-lock=true",
                     old=TF["1.15"], new=TOFU)
        self.assertEqual(self.requests(), {"GET"})

    def test_a_state_file_leaves_the_backend_alone(self):
        self.deploy_remotely(ORDERED)
        self.upgrade(0, "stack", "--scenario=destroy", "--", "-state=terraform.tfstate")
        self.assertFalse((self.outside / "requests").exists())

    def test_sigint_stops_terraform_and_its_providers(self):
        process = self.start_and_stall()
        [private] = self.tmp.iterdir()
        self.assertEqual(private.stat().st_mode & 0o777, 0o700)
        self.assertEqual([path for path in private.glob("*/*") if "log" in path.name
                          and not path.is_fifo()], [])
        process.send_signal(signal.SIGINT)
        self.assertEqual(self.finish(process, 130), "")
        self.assertEqual(processes_in(self.tmp), [])
        self.assertEqual(self.requests(), {"GET"})

    def test_even_sigkill_leaves_nothing_behind(self):
        process = self.start_and_stall()
        process.kill()
        self.finish(process, -signal.SIGKILL)
        self.assertEqual(processes_in(self.tmp), [])

    def test_a_timeout_stops_one_stack_and_is_no_pass(self):
        self.write({"slow/main.tf": ORDERED, "fine/main.tf": ORDERED})
        new = self.wrap(TF["1.9"], "new", 'case "$1 $PWD" in plan*/slow) sleep 600 & wait;; esac')
        report = self.upgrade(2, "slow", "fine", "--timeout=10", new=new)
        self.assertEqual(verdicts(report), {"slow": "unknown", "fine": "pass"})
        self.assertEqual(processes_in(self.tmp), [])

    def test_what_a_plan_writes_stays_in_the_copy(self):
        self.write({"build/app.zip": "mine", "shared/file": "mine", "module/main.tf": ORDERED,
                    "stack/main.tf": 'module "m" { source = "../module" }\n'
                                     'locals { zip = "${path.module}/../build/app.zip" }\n'})
        (self.repo / "stack/link").symlink_to(self.repo / "shared")
        writer = self.wrap(TF["1.9"], "writer", "echo | tee a ../b ../module/c ../build/app.zip "
                                                "link/file link/new >/dev/null || exit")
        self.upgrade(0, "stack", new=writer)

    def test_a_linked_lock_file_is_not_written_through(self):
        self.offer_null()
        self.write({"stack/main.tf": ORDERED.replace("terraform_data", "null_resource"),
                    "lock.hcl": ""})
        (self.repo / "stack/.terraform.lock.hcl").symlink_to(self.repo / "lock.hcl")
        self.upgrade(0, "stack", new=TOFU)

    def test_options_that_write_are_refused_before_terraform_runs(self):
        self.write({"stack/main.tf": ORDERED})
        command = ("upgrade", "stack", "--old", self.wrap(TOFU, "old"), "--new", TOFU)
        self.text(2, *command, "--", "-out=plan")
        self.assertIn("-out is refused", self.errors)
        self.text(2, *command, TF_CLI_ARGS_init="--force-copy")
        self.assertIn("-force-copy is refused", self.errors)
        self.assertFalse((self.outside / "calls").exists())

    def test_bad_usage_is_named(self):
        self.write({"stack/main.tf": ORDERED})
        for arguments, message in (
                (["upgrade", "stack", "-var-file=a"], "Terraform's options go last"),
                (["upgrade", "stack", "--base=a", "--old-dir=b"], "does not go with"),
                (["upgrade", "stack", "--jobs=0"], "at least 1"),
                (["bisect", "stack", "--", "-var=a=b"], "usage: "),
                (["upgrade", "--mock", "--scenario=pending"], "no pending scenario"),
                (["capture", "stack"], "needs --output"),
                (["capture", "stak", "--with", TOFU, "--output=o"], "stak: no such directory"),
                (["bisect", "stack", TOFU, "true"], "does not say that it is Terraform")):
            self.text(2, *arguments)
            self.assertIn(message, self.errors)

    def test_a_terminal_sees_progress(self):
        self.write({"stack/main.tf": ORDERED})
        ours, its = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, its)
        process = self.start("upgrade", "stack", "--old", TF["1.5"], "--new", TOFU, stderr=its)
        self.finish(process, 0)
        self.assertIn("stack (new): pending", os.read(ours, 65536).decode())
