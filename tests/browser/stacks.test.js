// Several stacks in one report.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, testReport } from "./browser.js";
import { madeUpText } from "./made-up-log.js";
import { capture, foldersOf, LOST, LOST_PATH, output, SAME, unpacked } from "./program.js";

const [lost, same] = [LOST, SAME].map((logs) => logs.map(unpacked));
const lone = madeUpText(new Map([["null_resource.lone", []]]));
const ESTATE = foldersOf({ app: same, gone: [lone], net: lost, web: lost });

testReport("opens on a table of stacks, and on each cause once", ESTATE, async (reader) => {
  assert.match(await reader.text("header"), /FAIL.*4 stacks/s);
  assert.deepEqual(await reader.texts("tbody th"), ["gone", "net", "web", "app"]);
  assert.deepEqual(await reader.texts("tbody .verdict"), ["✕ FAIL", "✕ FAIL", "✕ FAIL", "✓ PASS"]);
  assert.deepEqual(await reader.texts("tbody th a"), ["gone", "net", "web"]);
  assert.match(await reader.text("#overview"), /A stack that passed has only its row/);
  const causes = await reader.texts("#overview .cause");
  assert.equal(causes.filter((text) => /lb no longer waits.*In net, web/s.test(text)).length, 1);

  await reader.click("tbody a", "web");
  assert.match(await reader.text("#trail"), /All 4 stacks: FAIL\s+web/);
  assert.deepEqual(await reader.boxes(".on-path"), LOST_PATH.toSorted());
  await reader.visit(await reader.address());
  assert.deepEqual(await reader.boxes(".on-path"), LOST_PATH.toSorted());
  await reader.click("#trail a");
  await reader.search("flow_log");
  assert.match(await reader.text("#results"), /Not searched in full: 1 stack.*· net ·.*· web ·/s);
});

testReport(
  "--all keeps the graphs of a stack that passed",
  [...ESTATE, "--all"],
  async (reader) => {
    assert.ok(
      (await reader.page.evaluate(() => document.documentElement.scrollWidth)) <= PHONE.width,
    );
    await reader.click("tbody a", "app");
    assert.match(await reader.text("#verdict"), /PASS/);
    assert.ok((await reader.boxes()).includes(LOST_PATH[0]));
  },
  PHONE,
);

testReport(
  "show lists a folder's stacks, without verdicts",
  ["show", ESTATE[0]],
  async (reader) => {
    assert.equal(await reader.count(".verdict"), 0);
    assert.equal(await reader.count("tbody th a"), 4);
    await reader.click("tbody a", "gone");
    assert.deepEqual(await reader.boxes(), ["null_resource.lone"]);
  },
);

testReport("leads to each scenario of a stack", ["old", "new"].map(capture), async (reader) => {
  assert.equal(await reader.count("tbody tr"), 1);
  assert.equal(await reader.count("tbody .scenarios a"), 4);
  assert.match(
    await reader.text("#overview .cause"),
    /server no longer waits for terraform_data.subnet/,
  );
  await reader.click(".scenarios a", "create");
  assert.match(await reader.text("#headline"), /^Scenario create: /);
  await reader.click("#trail a", "replace");
  await reader.choose("phases", "apply");
  await reader.visit(await reader.address());
  assert.match(await reader.text('#trail [aria-current="true"]'), /replace/);
  assert.deepEqual(await reader.boxes(".on-path"), [
    "terraform_data.server",
    "terraform_data.subnet",
  ]);
});

/** Thirty failing stacks, whose long names make each take a third of a megabyte. */
function bulkyEstate() {
  const names = Array.from({ length: 100 }, (_, at) => `null_resource.r${at}_${"x".repeat(3000)}`);
  const logs = [[names[1]], []].map((awaited) =>
    madeUpText(new Map(names.map((name, at) => [name, at === 0 ? awaited : []]))),
  );
  return foldersOf(
    Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`s${10 + at}`, logs])),
  );
}

let bulky;
const BULKY = () => (bulky ??= bulkyEstate());

test("stays under 10 MB however many stacks fail", () => {
  assert.ok(output("html", BULKY()).length < 10e6);
});

testReport("says which stacks it had no room for", BULKY, async (reader) => {
  const kept = await reader.texts("tbody th a");
  assert.ok(kept.length > 10 && kept.length < 30, `${kept.length} were kept`);
  assert.deepEqual(kept, (await reader.texts("tbody th")).slice(0, kept.length));
  assert.equal(await reader.count("tbody .left-out"), 30 - kept.length);
  assert.equal(await reader.count("tbody .verdict.fail"), 30);
});
