// Runs the program that `run` was given, on the fixtures.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const OUTPUT = { encoding: "utf8", maxBuffer: 2 ** 28 };

const scratch = mkdtempSync(join(tmpdir(), "tfgraphdiff-browser-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** Writes files into a new folder that goes when the tests end. */
export function scratchFolder(files) {
  const folder = mkdtempSync(join(scratch, "files-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

export const scratchFile = (name, text) => join(scratchFolder({ [name]: text }), name);

/** An old and a new folder, from each stack's logs. A side that lacks the stack has none. */
export const foldersOf = (stacks) =>
  [0, 1].map((side) => {
    const present = Object.entries(stacks).filter(([, logs]) => logs[side]);
    return scratchFolder(
      Object.fromEntries(present.map(([name, logs]) => [`${name}/run.log`, logs[side]])),
    );
  });

export const fixture = (name) =>
  fileURLToPath(new URL(`../../fixtures/logs/${name}.log.xz`, import.meta.url));
export const capture = (name) =>
  fileURLToPath(new URL(`../../fixtures/captures/${name}`, import.meta.url));
export const unpacked = (path) => execFileSync("xzcat", [path], OUTPUT);
const pair = (...names) => names.map(fixture);

export const LOST = pair("modules/terraform-0.11.14-apply", "modules-lost/terraform-0.12.31-apply");
export const SAME = pair("modules/terraform-1.5.7-apply", "modules/terraform-1.9.8-apply");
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

/** The path that LOST loses, from what waits to what is waited for. */
export const LOST_PATH = [
  "module.service.module.balancer.null_resource.lb",
  "module.service.module.balancer.var.subnets",
  "module.service.var.subnets",
  "module.network.output.subnets",
  "module.network.null_resource.subnet",
];

/** The keys of `null_resource.zone` in the keyed logs, as Terraform quotes them. */
export const KEYS = ["eu west", "a - b", 'say \\"hi\\"', "zürich", "x (close)", "</script>"];

/** It gets no PATH, since it must need no other program. */
export const tfgraphdiff = (...args) =>
  spawnSync(process.env.TFGRAPHDIFF, args, { ...OUTPUT, env: { PATH: "/nowhere" } });

export const leanOf = (path) => scratchFile("lean", tfgraphdiff("snapshot", path, "--lean").stdout);

const outputs = new Map();

/** What a command writes, whatever its verdict. */
export function output(format, args) {
  const key = JSON.stringify([format, args]);
  if (!outputs.has(key)) {
    const { stdout, stderr } = tfgraphdiff(...args, "--format", format);
    assert.ok(stdout, stderr);
    outputs.set(key, stdout);
  }
  return outputs.get(key);
}

export const json = (args) => JSON.parse(output("json", args));
