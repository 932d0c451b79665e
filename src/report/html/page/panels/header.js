// The verdict and the runs that it is about, and which of the page's parts are there.

import { TABLE_OF_STACKS } from "../address.js";
import { report, rowNamed, SIDES } from "../data.js";
import { byId, code, countOf, element, fill, notice } from "../dom.js";
import { currentStack, watch } from "../state.js";
import { sideLabel, verdictBadge } from "./parts.js";
import { scenarioLinks } from "./stacks.js";

/** @import {Stack} from "../data.js" */

/** @param {Stack} stack */
function runLines(stack) {
  return SIDES.map((side) => {
    const run = stack.runs[side];
    if (!run) return null;
    const title = element("b", "", run.title);
    return element(
      "span",
      "run",
      sideLabel(stack, side),
      title,
      ` ${run.command} `,
      code(run.path),
    );
  });
}

/** Keeps the verdict of the whole in sight while one stack is open. @param {Stack} stack */
function trail(stack) {
  const rows = report.table?.rows ?? [];
  const whole = rows.length > 1 ? `All ${countOf(rows.length, "stack")}` : "Summary";
  const back = element(
    "a",
    "link",
    `‹ ${whole}`,
    report.verdict && `: ${report.verdict.toUpperCase()}`,
  );
  back.href = TABLE_OF_STACKS;
  const row = rowNamed(stack.label);
  const name = [stack.label, row?.verdict !== stack.verdict && row?.verdict?.toUpperCase()].filter(
    Boolean,
  );
  return [back, name.length > 0 && element("b", "", name.join(": ")), row && scenarioLinks(row)];
}

function showHeader() {
  const stack = currentStack();
  const { verdict, headline } = stack ?? report;
  const versions = stack?.runs.flatMap((run) => run?.title ?? []).join(" → ");
  const title = [verdict?.toUpperCase(), stack ? stack.label : headline, versions, "tfgraphdiff"];
  document.title = title.filter(Boolean).join(" · ");
  fill(byId("verdict"), [verdict && verdictBadge(verdict)]);
  fill(byId("headline"), [stack?.scenario && `Scenario ${stack.scenario}: `, headline]);
  fill(byId("trail"), stack && report.table ? trail(stack) : []);
  fill(byId("runs"), stack ? runLines(stack) : []);
  fill(byId("warnings"), stack?.warnings.map((warning) => notice(warning)) ?? []);

  byId("overview").hidden = stack !== null;
  byId("stack").hidden = stack === null;
  byId("workspace").hidden = !stack?.graphs;
  byId("no-graphs").hidden = stack?.graphs !== null;
}

export function startHeader() {
  watch([], showHeader);
}
