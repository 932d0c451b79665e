// Runs the program that `run` was given, and opens what it writes in Chromium.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const CHROMIUM_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];

const scratch = mkdtempSync(join(tmpdir(), "tfgraphdiff-browser-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

const fixture = (name) =>
  fileURLToPath(new URL(`../../fixtures/logs/${name}.log.xz`, import.meta.url));
const pair = (...names) => names.map(fixture);

export const LOST = pair("modules/terraform-0.11.14-apply", "modules-lost/terraform-0.12.31-apply");
export const KEYED = pair("keyed/terraform-0.13.7-apply", "keyed/terraform-1.9.8-apply");
export const QUIET = pair("basic/terraform-0.11.14-apply", "basic/terraform-1.9.8-apply-debug");
export const FLIPPED = pair(
  "replace-flipped/terraform-0.12.31-apply",
  "replace-flipped/terraform-1.8.5-apply",
);
export const CYCLE = pair(
  "module-close-cycle/terraform-1.7.5-plan",
  "module-close-cycle/terraform-1.8.5-plan",
);

/** The keys of `null_resource.zone` in the keyed logs, as Terraform quotes them. */
export const KEYS = ["eu west", "a - b", 'say \\"hi\\"', "zürich", "x (close)", "</script>"];

/** Writes a file, in a directory of its own, that goes when the tests end. */
export function scratchFile(name, text, options) {
  const path = join(mkdtempSync(join(scratch, "file-")), name);
  writeFileSync(path, text, options);
  return path;
}

export function tfgraphdiff(args, env = process.env) {
  return spawnSync(process.env.TFGRAPHDIFF, args, { env, encoding: "utf8", maxBuffer: 2 ** 28 });
}

/** The output of a diff that came to a verdict. */
export function diff(format, args, env) {
  const { status, stdout, stderr } = tfgraphdiff([...args, "--format", format], env);
  assert.equal(stderr, "");
  assert.ok(status === 0 || status === 1, `exit status ${status}`);
  return stdout;
}

export const launch = () =>
  chromium.launch({ executablePath: process.env.CHROMIUM, args: CHROMIUM_FLAGS });

/** Calls `use` with the page. Any console message, error or request then fails the test. */
export async function withPage(browser, html, use, options = {}) {
  const url = pathToFileURL(scratchFile("report.html", html)).href;
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("request", (request) => request.url() !== url && complaints.push(request.url()));
  try {
    await page.goto(url);
    await use(page, complaints);
  } finally {
    await page.close();
    assert.deepEqual(complaints, []);
  }
}
