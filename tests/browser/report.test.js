import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { after, before, describe, it } from "node:test";

import {
  CYCLE,
  diff,
  FLIPPED,
  KEYED,
  KEYS,
  launch,
  LOST,
  QUIET,
  scratchFile,
  tfgraphdiff,
  withPage,
} from "./harness.js";
import { madeUpLog, member, treeLog } from "./made-up-log.js";

const LOST_PATH = [
  "module.network.null_resource.subnet",
  "module.network.output.subnets",
  "module.service.module.balancer.null_resource.lb",
  "module.service.module.balancer.var.subnets",
  "module.service.var.subnets",
];

const namesOf = async (page, classes) =>
  (await page.locator(`#world .box${classes} title`).allTextContents()).sort();
const count = (page, selector) => page.locator(selector).count();
const press = (page, group, label) => page.locator(`#${group} button`, { hasText: label }).click();
const pressed = (page, group) => page.textContent(`#${group} [aria-pressed="true"]`);
const camera = (page) =>
  page.$eval("#world", (world) => {
    const { a, e, f } = world.getCTM();
    return { scale: a, x: Math.round(e), y: Math.round(f) };
  });

/** A PATH on which `dot` is a shell script, or is missing. */
function pathWithDot(script) {
  const file = scratchFile(script ? "dot" : "empty", `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return { PATH: dirname(file) };
}

describe("the HTML report", () => {
  let browser;
  let lost;
  before(async () => {
    lost = diff("html", LOST);
    browser = await launch();
  });
  after(() => browser?.close());
  const open = (html, use, options) => withPage(browser, html, use, options);

  it("is the same every time", () => assert.ok(diff("html", LOST) === lost));

  it("opens on the verdict and the first finding's path", () =>
    open(lost, async (page) => {
      assert.match(await page.textContent("#verdict"), /FAIL/);
      assert.match(await page.textContent("#runs"), /0\.11\.14.*0\.12\.31/);
      assert.match(await page.textContent(".finding"), /lb no longer waits for .*subnet/);
      assert.deepEqual(await namesOf(page, ".on-path"), LOST_PATH);
    }));

  it("highlights a path when its finding is clicked", () =>
    open(lost, async (page) => {
      await page.keyboard.press("Escape");
      await press(page, "phases", "validate");
      assert.equal(await count(page, ".on-path"), 0);
      await page.click(".finding > button");
      assert.match(await pressed(page, "phases"), /^plan/);
      assert.deepEqual(await namesOf(page, ".on-path"), LOST_PATH);
      assert.equal(await count(page, ".arrow.on-path"), 4);
      assert.equal(await count(page, ".arrow.on-path.removed"), 1);
      assert.equal(await page.textContent("#tag"), "breaks here");
    }));

  it("draws a cycle whole, and says why evals are not comparable", () =>
    open(diff("html", CYCLE), async (page) => {
      assert.equal(await count(page, ".arrow.on-path"), 3);
      await press(page, "layers", "Evals");
      assert.match(await page.innerText("#evals"), /not comparable: .*not walked/);
      await press(page, "phases", "apply");
      assert.match(await page.innerText("#notices"), /only the old run has this phase/);
    }));

  it("does not draw what a quiet log lacks as removed", () =>
    open(diff("html", QUIET), async (page) => {
      await press(page, "drawings", "All vertices");
      assert.match(await page.innerText("#notices"), /not comparable: .*below TRACE/);
      assert.ok((await count(page, ".box.unchanged")) > 0);
      assert.equal(await count(page, "#world .removed"), 0);
      assert.ok(await page.locator("#sides button", { hasText: "Both" }).isDisabled());
    }));

  it("goes to the blamed step, and tells added from removed without colour", () =>
    open(diff("html", FLIPPED), async (page) => {
      await page.click("text=Go to CBDEdgeTransformer");
      assert.match(await page.textContent('.row[aria-current="true"]'), /CBDEdge/);
      assert.match(await page.textContent("#details .own"), /\+null_resource.server \(destroy\) →/);
      const look = (status) =>
        page.$eval(`.arrow.touched.${status}`, (arrow) => [
          arrow.querySelector(".sign").textContent,
          getComputedStyle(arrow.querySelector(".line")).strokeDasharray !== "none",
        ]);
      assert.deepEqual(await look("added"), ["+", false]);
      assert.deepEqual(await look("removed"), ["−", true]);
      await page.keyboard.press("ArrowLeft");
      assert.equal(await count(page, ".arrow.on-path.unchanged"), 1, "not yet reversed");
    }));

  it("steps through every snapshot on a layout that holds still", () =>
    open(lost, async (page) => {
      await press(page, "drawings", "All vertices");
      const places = () =>
        page.$$eval("#world .body, #world .line", (parts) =>
          parts.map((part) => {
            const { x, y } = part.getBoundingClientRect();
            return part.getAttribute("d") ?? [Math.round(x), Math.round(y)];
          }),
        );
      const picture = () =>
        page.$$eval("#world > g", (all) => all.map((part) => part.classList).join());
      const [placesAtEnd, pictureAtEnd] = [await places(), await picture()];
      const rows = await count(page, "#pipelines .row.pair");
      const pictures = new Set();
      await page.keyboard.press("Home");
      assert.equal(await count(page, ".arrow:not(.absent)"), 0);
      for (let row = 1; row <= rows; ++row) {
        assert.equal(await page.textContent("#position"), `Step ${row} of ${rows}`);
        assert.deepEqual(await places(), placesAtEnd);
        pictures.add(await picture());
        await page.keyboard.press("ArrowRight");
      }
      assert.ok(pictures.size > 10, `only ${pictures.size} pictures`);
      assert.equal(await picture(), pictureAtEnd);
    }));

  it("steps by mouse, on both sides or on one", () =>
    open(lost, async (page) => {
      await page.click('#pipelines [title="ReferenceTransformer"]');
      const position = await page.textContent("#position");
      await page.click("#next");
      assert.notEqual(await page.textContent("#position"), position);
      await page.click("#previous");
      assert.equal(await page.textContent("#position"), position);
      await press(page, "sides", "Old");
      assert.equal(await count(page, ".arrow.added"), 13);
      await press(page, "sides", "New");
      assert.equal(await count(page, ".arrow.added"), 12);
      await page.click("#pipelines .finished");
      assert.equal(await count(page, ".arrow.added"), 0);
    }));

  it("draws the same changes as the JSON report lists, in every phase", () =>
    open(diff("html", KEYED), async (page) => {
      await press(page, "drawings", "All vertices");
      for (const { phase, nodes, edges } of JSON.parse(diff("json", KEYED)).phases) {
        await press(page, "phases", phase);
        for (const status of ["added", "removed"]) {
          assert.deepEqual(await namesOf(page, `.${status}`), nodes[status], phase);
          assert.equal(await count(page, `.arrow.${status}`), edges[status].length, phase);
        }
      }
    }));

  it("shows the ordering, and a box's neighbours", () =>
    open(lost, async (page) => {
      await press(page, "drawings", "Ordering");
      assert.deepEqual(await namesOf(page, ".on-path"), [LOST_PATH[0], LOST_PATH[2]]);
      assert.equal(await count(page, ".arrow.removed"), 1);
      await page.locator(".box", { hasText: LOST_PATH[2] }).click();
      assert.match(
        await page.textContent("#details"),
        /Waits for−module.network.null_resource.subnet/,
      );
    }));

  it("puts eval sequences side by side", () =>
    open(lost, async (page) => {
      await press(page, "phases", "apply");
      await press(page, "layers", "Evals");
      assert.ok(await page.isHidden("#pipelines"));
      const rows = await page.$$eval("#evals .sequence:has(details) .row", (all) =>
        all.map((row) =>
          [...row.querySelectorAll(".cell")].map((cell) => cell.textContent || null),
        ),
      );
      const { evals } = JSON.parse(diff("json", LOST)).phases.at(-1);
      assert.ok(rows.length > 0);
      assert.deepEqual(
        rows,
        evals.flatMap(({ aligned = [] }) => aligned),
      );
    }));

  it("searches boxes, findings and steps", () =>
    open(lost, async (page) => {
      await page.keyboard.press("/");
      await page.keyboard.type("FLOW_log");
      assert.deepEqual(await namesOf(page, ".match"), ["module.network.null_resource.flow_log"]);
      assert.equal(await count(page, ".finding"), 0);
      const start = await camera(page);
      await page.keyboard.press("Enter");
      assert.deepEqual(await namesOf(page, ".chosen"), ["module.network.null_resource.flow_log"]);
      assert.notDeepEqual(await camera(page), start);
      await page.fill("#search", "countboundary");
      assert.equal(await count(page, "#pipelines .match"), 2);
    }));

  it("pans and zooms", () =>
    open(lost, async (page) => {
      await page.click("#zoom-fit");
      const fitted = await camera(page);
      await page.locator(".box").first().hover();
      await page.mouse.down();
      const { x, y, width, height } = await page.locator(".box").first().boundingBox();
      await page.mouse.move(x + width / 2 + 60, y + height / 2 + 30, { steps: 3 });
      await page.mouse.up();
      const dragged = await camera(page);
      assert.ok(Math.hypot(dragged.x - fitted.x - 60, dragged.y - fitted.y - 30) < 3);
      assert.equal(await count(page, ".box.chosen"), 0, "a drag is not a click");

      await page.click("#zoom-in");
      assert.ok((await camera(page)).scale > fitted.scale * 1.2);
      await page.click("#zoom-out");
      assert.ok((await camera(page)).scale < fitted.scale * 1.01);
      await page.hover("#canvas");
      await page.mouse.wheel(0, -300);
      await page.waitForFunction(
        (scale) => document.querySelector("#world").getCTM().a > scale * 1.2,
        fitted.scale,
      );
      await page.click("#zoom-fit");
      assert.deepEqual(await camera(page), fitted);
    }));

  it("follows the system's theme until told otherwise", () => {
    const isDark = (page) =>
      page.$eval("body", (body) => getComputedStyle(body).backgroundColor.match(/\d+/)[0] < 128);
    const use = async (page) => {
      assert.ok(await isDark(page));
      await page.click("#theme");
      assert.ok(!(await isDark(page)));
    };
    return open(lost, use, { colorScheme: "dark" });
  });

  it("opens where --phase and --step say, and refuses an unknown step", async () => {
    await open(
      diff("html", [...LOST, "--phase", "refresh", "--step", "Reference"]),
      async (page) => {
        assert.match(await pressed(page, "phases"), /^refresh/);
        assert.match(await page.textContent("#details h3"), /ReferenceTransformer/);
      },
    );
    const { status, stderr } = tfgraphdiff([...LOST, "--format", "html", "--step", "Refrence"]);
    assert.equal(status, 2);
    assert.match(stderr, /no step Refrence/);
  });

  it("keeps the keyed logs' names as text", () =>
    open(diff("html", KEYED), async (page) => {
      await press(page, "drawings", "References");
      const labels = await page.locator("#world .label").allTextContents();
      for (const key of KEYS) assert.ok(labels.includes(`zone["${key}"]`), key);
      assert.equal(await count(page, "script"), 2);
    }));

  it("keeps markup in a finding as text", () => {
    const name = 'null_resource.a["<!--<script></script><img src=x>{data}&amp;"]';
    const logs = [["null_resource.b"], []].map((targets) =>
      madeUpLog(
        new Map([
          [name, targets],
          ["null_resource.b", []],
        ]),
      ),
    );
    return open(diff("html", logs), async (page) => {
      assert.ok((await page.textContent(".explanation")).includes(name));
      assert.deepEqual(await namesOf(page, ".on-path"), [name, "null_resource.b"]);
      assert.equal(await count(page, "img"), 0);
    });
  });

  it("has a policy that stops any other script", () =>
    open(
      lost.replace("</body>", "<script>window.ran = true</script>"),
      async (page, complaints) => {
        assert.equal(await page.evaluate(() => window.ran), undefined);
        assert.match(complaints.pop(), /Content Security Policy/);
      },
    ));

  it("works without Graphviz, and says what to install", () =>
    open(diff("html", LOST, pathWithDot()), async (page) => {
      assert.match(await page.innerText("#edge-list .notice"), /install graphviz/);
      assert.equal(await count(page, "#edge-list .arrow.on-path:visible"), 4);
      await page.keyboard.press("Home");
      assert.equal(await count(page, "#edge-list .arrow:visible"), 0);
    }));

  it("works with a Graphviz that fails or writes nonsense", async () => {
    for (const script of ["exit 1", "echo '{}'"]) {
      await open(diff("html", FLIPPED, pathWithDot(script)), async (page) => {
        assert.match(await page.innerText("#edge-list .notice"), /dot (failed|gave no)/);
      });
    }
  });

  it("tells Graphviz no name", () => {
    const record = scratchFile("record", "");
    diff("html", KEYED, pathWithDot(`/bin/cat >>'${record}'`));
    const source = readFileSync(record, "utf8");
    assert.match(source, /cluster0.*n\d+ -> n/s);
    assert.doesNotMatch(source, /null_resource|zone|audit|provider/);
  });

  describe("of 1,000 resources", () => {
    const isCut = (index) => index >= 500;
    const logs = [treeLog(), treeLog(isCut)];
    const leaf = member(999);

    it("draws neighbourhoods, and says what it left out", async () => {
      const html = diff("html", logs);
      assert.ok(html.length < 2e6, `${html.length} bytes`);
      await open(html, async (page) => {
        assert.equal(await page.textContent("#finding-count"), "500");
        assert.equal(await count(page, ".arrow.on-path.removed"), 1);
        assert.match(await page.textContent("#coverage"), /^\d\d? of 1,001 vertices drawn/);
        assert.equal(await count(page, ".finding"), 50);
        await page.click("#more-findings");
        assert.equal(await count(page, ".finding"), 150);
        await page.fill("#search", leaf);
        await page.click(".finding > button");
        assert.match(await page.textContent(".explanation"), /Not drawn/);
      });
    });

    it("draws more with --focus, --depth and --all", async () => {
      const drawnWith = async (...flags) => {
        let names;
        await open(diff("html", [...logs, ...flags]), async (page) => {
          await press(page, "drawings", "Ordering");
          names = await namesOf(page, "");
        });
        return names;
      };
      const usual = await drawnWith();
      assert.ok(!usual.includes(leaf));
      assert.ok((await drawnWith("--focus", leaf)).includes(leaf));
      const deeper = await drawnWith("--depth", "2");
      assert.ok(deeper.length > usual.length);
      assert.ok((await drawnWith("--all")).length > deeper.length);
    });
  });
});
