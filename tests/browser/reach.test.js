// That search, the keyboard and a phone lead somewhere.

import assert from "node:assert/strict";

import { PHONE, testReport } from "./browser.js";
import { madeUpLog } from "./made-up-log.js";
import { foldersOf, KEYED, LOST, unpacked } from "./program.js";

const focused = (reader) =>
  reader.page.evaluate(() => document.activeElement.id || document.activeElement.innerText);
/** The height in pixels of a box's name. */
const textSize = async (reader) => (await reader.camera()).scale * 13;

testReport("an instance's address selects its resource in the plan", KEYED, async (reader) => {
  await reader.choose("phases", "plan");
  await reader.find('null_resource.zone["eu west"]');
  assert.match(await reader.pressed("phases"), /^plan/);
  assert.deepEqual(await reader.boxes(".chosen"), ["null_resource.zone"]);
});

testReport("finds a resource by its words, and by its file", LOST, async (reader) => {
  await reader.search("Flow log");
  assert.match(await reader.text("#results .result"), /null_resource.flow_log/);
  await reader.search("network/main.tf");
  assert.match(await reader.text("#results .result"), /module.network.null_resource.vpc/);
});

testReport("a search from the evals shows the resource's, side by side", LOST, async (reader) => {
  await reader.choose("tabs", "Evals");
  await reader.find("module.network.null_resource.vpc");
  assert.match(await reader.pressed("tabs"), /^Evals/);
  assert.match(await reader.text("#chosen-evals .pair"), /EvalDiff\s+EvalDiff/);
});

testReport("the stepper keeps the selected box", LOST, async (reader) => {
  await reader.find("module.network.null_resource.vpc");
  await reader.click("#previous");
  assert.ok((await reader.boxes(".chosen")).includes("module.network.null_resource.vpc"));
});

testReport(
  "a phone opens on the verdict, draws a path downwards, and goes to what is tapped",
  LOST,
  async (reader) => {
    assert.ok((await reader.rect("#verdict")).top >= 0);
    assert.ok((await textSize(reader)) >= 8);
    await reader.click("button", "See it in the graph");
    assert.equal(await focused(reader), "canvas");
    await reader.click(".explanation .node");
    const { top } = await reader.rect("#inspector");
    assert.ok(top >= -1 && top < PHONE.height - 200, `the details are at ${top}`);
  },
  PHONE,
);

testReport(
  "a wide graph opens large enough to read, and the arrow keys move it",
  () => [
    "show",
    madeUpLog(
      new Map(
        Array.from({ length: 56 }, (_, at) => [
          `some_long_type_of_resource.r${at}`,
          at ? ["some_long_type_of_resource.r0"] : [],
        ]),
      ),
    ),
  ],
  async (reader) => {
    assert.ok((await textSize(reader)) >= 8);
    const before = await reader.camera();
    await reader.page.$eval("#canvas", (canvas) => canvas.focus());
    await reader.press("ArrowRight");
    assert.ok((await reader.camera()).x < before.x);
  },
);

testReport(
  "the keyboard keeps its place",
  () => foldersOf({ net: LOST.map(unpacked), web: LOST.map(unpacked) }),
  async (reader) => {
    await reader.click("#overview .cause a", "web");
    assert.match(await focused(reader), /ordering-lost/);
    await reader.choose("tabs", "Changes");
    await reader.choose("phases", "apply");
    await reader.click("#changes .more");
    assert.ok(await reader.page.$("#changes :focus"));
    await reader.click("#trail a");
    assert.equal(await focused(reader), "web");
  },
);

testReport("the theme outlasts a reload", LOST, async (reader) => {
  await reader.click("#theme");
  const chosen = await reader.text("#theme");
  await reader.page.reload();
  assert.equal(await reader.text("#theme"), chosen);
  await reader.page.evaluate(() => localStorage.clear());
});
