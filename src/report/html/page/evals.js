// The eval sequences that differ, side by side.

import { byId, countOf, element, fill, gapNotice, leftOut } from "./dom.js";
import { columnHeads } from "./pipelines.js";
import { currentPhase, isMatch, state, watch } from "./state.js";

/** @import {Evals, Sequence} from "./data.js" */

/** @param {[string, string]} row */
function evalRow([before, after]) {
  let [change, mark] = before === after ? ["same", ""] : ["renamed", "≈"];
  if (before === "") [change, mark] = ["added", "+"];
  if (after === "") [change, mark] = ["removed", "−"];
  const [left, right] = [before, after].map((name) =>
    element("span", `cell${name ? "" : " gap"}${isMatch(name) ? " match" : ""}`, name),
  );
  return element("div", `pair row ${change}`, left, element("span", "mark", mark), right);
}

/** @param {Sequence} sequence */
function sequenceTable({ vertices: { items, total }, rows }) {
  const others = total > 1 && element("span", "faint", ` and ${total - 1} like it`);
  const summary = element(
    "summary",
    "",
    element("code", "", items.find(isMatch) ?? items[0]),
    others,
  );
  const names = items.map((name) => element("div", "", element("code", "", name)));
  const who = element("details", "who", summary, ...names, leftOut(total - items.length));
  return element("div", "sequence", who, ...rows.map(evalRow));
}

/** @param {Evals["counts"]} counts */
function countTable(counts) {
  const rows = counts.map(([action, ...sides]) => {
    const [left, right] = sides.map((count) =>
      element(
        "span",
        "cell",
        element("span", "name", action),
        element("span", "tally", `× ${count}`),
      ),
    );
    return element("div", "pair row", left, element("span", "mark", "≠"), right);
  });
  const heading = element("p", "who", "By count, for vertices that cannot be compared one by one");
  return element("div", "sequence", heading, ...rows);
}

function listEvals() {
  const { evals, notComparable } = currentPhase();
  if (notComparable.evals) {
    fill(byId("evals"), [gapNotice("Eval sequences are", notComparable.evals)]);
    return;
  }
  const { sequences, counts, total, commonOnly } = evals;
  const shown = sequences.filter(
    ({ vertices, rows }) => state.query === "" || [...vertices.items, ...rows.flat()].some(isMatch),
  );
  const hidden = sequences.length - shown.length;
  fill(byId("evals"), [
    columnHeads(),
    commonOnly && element("p", "empty", "Only the actions that both kinds of log record."),
    total + counts.length === 0 && element("p", "empty", "The eval sequences do not differ."),
    ...shown.map(sequenceTable),
    hidden > 0 && element("p", "empty", `The search hides ${countOf(hidden, "sequence")}.`),
    leftOut(total - sequences.length),
    counts.length > 0 && countTable(counts),
  ]);
}

export function startEvals() {
  watch(["phase", "query"], listEvals);
}
