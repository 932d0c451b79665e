import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { diff, KEYED, KEYS, launch, withPage } from "./harness.js";

const MERMAID = fileURLToPath(new URL("node_modules/mermaid/dist/mermaid.min.js", import.meta.url));

test("Mermaid renders the keyed logs' names as text", async (context) => {
  const browser = await launch();
  context.after(() => browser.close());
  await withPage(browser, "<!doctype html><meta charset=utf-8><pre></pre>", async (page) => {
    await page.addScriptTag({ path: MERMAID });
    const labels = await page.evaluate(
      async (source) => {
        const { svg } = await window.mermaid.render("graph", source);
        document.body.innerHTML = svg;
        return [...document.querySelectorAll(".nodeLabel")].map((label) => label.textContent);
      },
      diff("mermaid", [...KEYED, "--all"]),
    );
    for (const key of KEYS) assert.ok(labels.includes(`null_resource.zone["${key}"]`), key);
    assert.ok(labels.includes('module.cell["blue"]'));
  });
});
