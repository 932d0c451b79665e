// The report never shows less than the truth without saying so.

import assert from "node:assert/strict";

import { testReport } from "./browser.js";
import { madeUpLog } from "./made-up-log.js";
import { CYCLE, fixture, LOST, QUIET, SAME, leanOf, scratchFile, unpacked } from "./program.js";

/** The new log of SAME, cut off within the apply graph's build. */
function tornPair() {
  const text = unpacked(SAME[1]);
  return [
    SAME[0],
    scratchFile("torn.log", text.slice(0, text.lastIndexOf("CloseProviderTransformer with"))),
  ];
}

testReport("says why each layer of a quiet log was not compared", QUIET, async (reader) => {
  assert.match(await reader.text("#phases"), /apply\s+not compared/);
  for (const tab of ["Changes", "Build steps", "Evals"]) {
    await reader.choose("tabs", tab);
    assert.match(await reader.pressed("tabs"), /not compared/);
    assert.match(await reader.text("#panels"), /not compared: .*below TRACE/);
    assert.doesNotMatch(await reader.text("#panels"), /No differences/);
  }
  await reader.choose("levels", "Everything");
  assert.match(await reader.text("#notices"), /partial .* graph: .*below TRACE/);
  assert.ok((await reader.count(".box.unchanged")) > 0);
  assert.equal(await reader.count("#world .removed"), 0, "what the log lacks was not removed");
  assert.equal(await reader.text("#sides :disabled"), "Both");
});

testReport("says why a phase of one run was not compared", CYCLE, async (reader) => {
  await reader.choose("tabs", "Evals");
  assert.match(await reader.text("#evals"), /not compared: .*not walked/);
  await reader.choose("phases", "apply");
  await reader.choose("tabs", "Changes");
  for (const part of ["#notices", "#changes"]) {
    assert.match(await reader.text(part), /not compared: only the old run has this phase/);
  }
  assert.doesNotMatch(await reader.text("#panels"), /No differences/);
});

testReport(
  "does not call the orderings of graphs that share nothing the same",
  () => ["a", "b"].map((name) => madeUpLog(new Map([[`null_resource.${name}`, []]]))),
  async (reader) => {
    await reader.choose("tabs", "Changes");
    assert.match(await reader.text("#changes"), /Ordering not compared: /);
    assert.doesNotMatch(await reader.text("#changes"), /No differences/);
  },
);

testReport(
  "keeps the warning about a torn log through every phase and step",
  tornPair,
  async (reader) => {
    const warning = await reader.text("#warnings");
    assert.match(warning, /new log/);
    await reader.choose("phases", "plan");
    assert.equal(await reader.text("#warnings"), warning);
    await reader.choose("phases", "apply");
    for (const move of ["#position", "#previous", "#previous", "#levels button"]) {
      await reader.click(move);
      assert.equal(await reader.text("#warnings"), warning);
      assert.match(await reader.text("#notices"), /new log has only a partial apply graph/);
    }
    await reader.find("module.network.null_resource.subnet");
    assert.match(await reader.text("#inspector .targets h3"), /at least/);
  },
);

testReport("opens a passing report on a picture of the stack", SAME, async (reader) => {
  assert.match(await reader.text("#verdict"), /PASS/);
  assert.match(await reader.text("#findings"), /No findings/);
  assert.ok((await reader.boxes()).includes("module.network.null_resource.subnet"));
  assert.ok((await reader.count(".arrow")) > 3);
  assert.match(await reader.text("#extent"), /resources, all drawn/);
});

testReport(
  "says of a graph that it has no resources",
  [...LOST, "--phase", "refresh"],
  async (reader) => {
    assert.match(await reader.pressed("phases"), /no resources/);
    assert.match(await reader.text("#hint"), /refresh graph has no resources/);
    await reader.click("#hint button", "Draw everything");
    assert.ok((await reader.count(".box")) > 0);
  },
);

testReport(
  "compares the ordering of lean snapshots, and says what they lack",
  () => LOST.map(leanOf),
  async (reader) => {
    assert.equal(await reader.count(".arrow.on-path.removed"), 1);
    assert.equal(await reader.text("#notices"), "");
    await reader.choose("levels", "References");
    assert.match(await reader.text("#notices"), /Vertices not compared: .*lean/);
  },
);

testReport(
  "says of a step that it changed nothing",
  [...LOST, "--step", "AttachSchema"],
  async (reader) => {
    assert.equal(await reader.text("#hint"), "This step changed no vertex or edge.");
    assert.match(await reader.text("#inspector"), /It changed no vertex or edge/);
    assert.ok((await reader.count(".box.unchanged")) > 0);
  },
);

testReport(
  "counts the resources that are switched off, and finds them",
  ["show", fixture("census/terraform-1.15.5-replace"), "--phase", "plan"],
  async (reader) => {
    assert.ok(!(await reader.boxes()).includes("null_resource.vpn"));
    assert.match(await reader.text("#extent"), /Not counted: \d switched off/);
    await reader.find("null_resource.vpn");
    assert.match(await reader.text("#inspector"), /Switched off.*null_resource.pool directly/s);
    assert.match(await reader.text(".box.chosen .note"), /switched off/);
  },
);
