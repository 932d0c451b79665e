// That nothing on the page points at the wrong thing, or claims more than it shows.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { testReport } from "./browser.js";
import { madeUpText } from "./made-up-log.js";
import {
  capture,
  CYCLE,
  fixture,
  FLIPPED,
  foldersOf,
  leanOf,
  LOST,
  scratchFile,
  unpacked,
} from "./program.js";

/** The titles of the arrows and boxes that the tag covers, and how far it is from its own edge. */
const surroundingsOfTag = (reader) =>
  reader.page.evaluate(() => {
    const { x, y, width, height } = document.querySelector("#tag rect").getBBox();
    const pointsOf = (path) =>
      Array.from({ length: 500 }, (_, at) =>
        path.getPointAtLength((path.getTotalLength() * at) / 499),
      );
    const isUnder = (point) =>
      point.x > x && point.x < x + width && point.y > y && point.y < y + height;
    const tag = document.querySelector("#tag rect").getBoundingClientRect();
    const overlaps = ({ left, right, top, bottom }) =>
      left < tag.right && right > tag.left && top < tag.bottom && bottom > tag.top;
    const covered = [
      ...[...document.querySelectorAll(".arrow:not(.blamed) .line")].filter((it) =>
        pointsOf(it).some(isUnder),
      ),
      ...[...document.querySelectorAll(".box .body")].filter((it) =>
        overlaps(it.getBoundingClientRect()),
      ),
    ];
    const foot = document.querySelector("#tag path").getPointAtLength(0);
    const own = pointsOf(document.querySelector(".blamed .line"));
    return {
      covered: covered.map((it) => it.parentNode.firstChild.textContent),
      gap: Math.min(...own.map((point) => Math.hypot(point.x - foot.x, point.y - foot.y))),
    };
  });

for (const [name, logs] of Object.entries({ CYCLE, LOST, FLIPPED })) {
  testReport(`the tag of ${name} touches its edge, and covers nothing`, logs, async (reader) => {
    for (const level of ["References", "Everything"]) {
      await reader.choose("levels", level);
      const { covered, gap } = await surroundingsOfTag(reader);
      assert.deepEqual(covered, []);
      assert.ok(gap < 2, `it is ${gap} away`);
    }
  });
}

testReport("an edge that the old run only reduced away is not new", CYCLE, async (reader) => {
  await reader.choose("sides", "Both");
  const titles = (status) =>
    reader.page.$$eval(`.arrow.on-path.${status} title`, (all) => all.map((it) => it.textContent));
  assert.deepEqual(await titles("added"), ["null_resource.role waits for module.cluster (close)"]);
  assert.deepEqual(await titles("reduced"), [
    "module.cluster (close) waits for module.cluster.var.role",
  ]);
});

testReport(
  "a resource that is only destroyed has the orderings of its destruction",
  ["0.12.31", "1.15.5"].map((version) => fixture(`modules/terraform-${version}-destroy`)),
  async (reader) => {
    await reader.visit(
      `${(await reader.address()).split("#")[0]}#phase=destroy&node=module.network.null_resource.vpc`,
    );
    assert.match(await reader.text("#inspector .targets h3"), /Waits for\s*4 actions/);
  },
);

const chain = (...pairs) =>
  madeUpText(
    new Map(
      [..."abcd"].map((name) => [
        `t.${name}`,
        pairs.filter(([from]) => from === name).map(([, to]) => `t.${to}`),
      ]),
    ),
  );
const TWO_CAUSES = foldersOf({
  one: [chain("ab", "cd"), chain()],
  two: [chain("cd"), chain()],
  calm: [chain("ab"), chain("ab")],
});

testReport(
  "leads from a cause to that cause, and finds every stack",
  TWO_CAUSES,
  async (reader) => {
    await reader.click("#overview .cause:last-of-type a", "one");
    assert.match(await reader.text(".finding.chosen .message"), /t.c no longer waits for t.d/);
    await reader.find("calm");
    assert.match(await reader.text("tr:focus"), /calm.*PASS/s);
    await reader.visit(`${(await reader.address()).split("#")[0]}#stack=calm`);
    assert.match(await reader.text("#bad-link"), /only the row of calm/);
  },
);

/** A capture that fails, but destroys as the old one does, and lacks the scenario `replace`. */
function unevenCaptures() {
  const paths = ["old", "new"].map((side) => capture(`${side}/app.snapshot`));
  const [before, after] = paths.map((path) => JSON.parse(readFileSync(path, "utf8")));
  after.runs = [...after.runs.slice(0, 2), before.runs[3]];
  return [paths[0], scratchFile("app.snapshot", JSON.stringify(after))];
}

testReport(
  "a clean scenario passes, beside its stack's failure",
  unevenCaptures,
  async (reader) => {
    assert.match(await reader.text("tbody .notice"), /scenario replace was not compared/);
    await reader.visit(`${await reader.address()}#stack=app`);
    assert.match(await reader.text("#verdict"), /FAIL/);
    await reader.click("#trail a", "destroy");
    assert.match(await reader.text("#verdict"), /PASS/);
    assert.match(await reader.text("#trail b"), /app: FAIL/);
    assert.match(await reader.text("#warnings"), /scenario replace was not compared/);
  },
);

testReport(
  "opens on the damage in a log",
  () => [
    LOST[0],
    scratchFile("torn.log", unpacked(LOST[1]).replace(/Transformer with new graph:\n/, "")),
  ],
  async (reader) => assert.match(await reader.text("#warnings"), /damaged place/),
);

testReport(
  "a tab that lists changes counts them",
  () => LOST.map((log) => leanOf(log)),
  async (reader) =>
    assert.match(await reader.text("#tabs button:nth-child(2)"), /Changes\s*1 differs/),
);

testReport("stepping draws more than the finding, and owns up to helpers", LOST, async (reader) => {
  const cropped = await reader.count(".box");
  await reader.click("#previous");
  assert.ok((await reader.count(".box")) > cropped);
  assert.match(await reader.text("#extent"), /^\d+ vertices drawn. Hidden: \d+ helpers/);
  await reader.choose("levels", "Everything");
  assert.match(await reader.text("#extent"), /all drawn/);
});
