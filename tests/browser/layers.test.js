// The graph, steps and evals agree with the JSON report.

import assert from "node:assert/strict";

import { testReport } from "./browser.js";
import { json, KEYED, LOST, LOST_PATH, SAME } from "./program.js";

testReport(
  "draws and lists the changes of the JSON report, in every phase",
  KEYED,
  async (reader) => {
    await reader.choose("tabs", "Changes");
    await reader.choose("levels", "Everything");
    for (const { phase, nodes, edges } of json(KEYED).phases) {
      await reader.choose("phases", phase);
      while (await reader.count("#changes .more")) await reader.click("#changes .more");
      const marked = await reader.count(".arrow:is(.added, .removed, .reduced)");
      assert.equal(marked, edges.added.length + edges.removed.length, phase);
      for (const status of ["added", "removed"]) {
        assert.deepEqual(await reader.boxes(`.${status}`), nodes[status], phase);
        const listed = await reader.count(`#changes .change.${status}`);
        assert.equal(listed, nodes[status].length + edges[status].length, phase);
      }
    }
  },
);

testReport("steps through every snapshot on a layout that holds still", SAME, async (reader) => {
  const look = () =>
    reader.page.evaluate(() => ({
      position: document.querySelector("#position").textContent,
      places: [...document.querySelectorAll(".body")].map((it) =>
        Math.round(it.getBoundingClientRect().y),
      ),
      picture: [...document.querySelectorAll("#world > g")].map((it) => it.classList).join(),
    }));
  await reader.click("#previous");
  await reader.press("Home");
  await reader.settle();
  assert.equal(await reader.count(".arrow:not(.absent)"), 0);
  const first = await look();
  const rows = await reader.count("#steps .row.pair");
  const pictures = new Set();
  for (let row = 1; row <= rows; ++row) {
    const { position, places, picture } = await look();
    assert.equal(position, `Step ${row} of ${rows}`);
    assert.deepEqual(places, first.places);
    pictures.add(picture);
    await reader.press("ArrowRight");
  }
  assert.ok(pictures.size > 10, `only ${pictures.size} pictures`);
  assert.equal(await reader.text("#position"), "Finished graph");
});

testReport(
  "shows what a step adds on one side",
  [...LOST, "--phase", "plan", "--step", "Reference"],
  async (reader) => {
    for (const [side, added] of [
      ["Old", 13],
      ["New", 12],
    ]) {
      await reader.choose("sides", side);
      assert.equal(await reader.count(".arrow.added"), added);
    }
    await reader.click("#steps .finished");
    assert.equal(await reader.count(".arrow.added"), 0);
  },
);

testReport("marks every ordering that a resource lost, near or far", LOST, async (reader) => {
  await reader.click(".box", LOST_PATH[0]);
  const lost = await reader.texts("#inspector .targets .removed");
  assert.match(lost[0], /module.network.null_resource.subnet directly/);
  assert.match(lost[1], /module.network.null_resource.vpc$/);
});

testReport("puts eval sequences side by side", LOST, async (reader) => {
  await reader.choose("phases", "apply");
  await reader.choose("tabs", "Evals");
  const rows = await reader.page.$$eval("#evals .sequence:not(.counts) .row", (all) =>
    all.map((row) => [...row.querySelectorAll(".cell")].map((cell) => cell.textContent || null)),
  );
  assert.ok(rows.length > 0);
  assert.deepEqual(
    rows,
    json(LOST)
      .phases.at(-1)
      .evals.flatMap(({ aligned = [] }) => aligned),
  );
});

testReport(
  "show explores one log, without a verdict or sides",
  ["show", LOST[0]],
  async (reader) => {
    assert.equal(await reader.count("#verdict, #sides, .side, #notices .notice"), 0);
    assert.match(await reader.text("#headline"), /^\d+ resources/);
    await reader.click(".box", LOST_PATH[0]);
    assert.match(await reader.text("#inspector .targets"), /null_resource.subnet directly/);
    await reader.find("ReferenceTransformer");
    assert.ok((await reader.count(".arrow.added")) > 0);
    assert.match(
      await reader.text("#inspector"),
      /balancer.var.subnets → module.service.var.subnets/,
    );
    await reader.choose("tabs", "Evals");
    assert.match(await reader.text("#evals"), /EvalApply/);
    assert.doesNotMatch(await reader.text("body"), /compared/);
  },
);
