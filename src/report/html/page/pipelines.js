// The two transformer pipelines, side by side.

import { report, SIDE_NAMES, SIDES } from "./data.js";
import { button, byId, element, fill, gapNotice } from "./dom.js";
import { currentPhase, isMatch, showRow, state, watch } from "./state.js";

/** @import {Row, Side} from "./data.js" */

const ROW_MARKS = {
  same: ["", ""],
  added: ["+", "only the new pipeline has this step"],
  removed: ["−", "only the old pipeline has this step"],
  renamed: ["≈", "the step was renamed"],
  moved: ["↕", "the step moved"],
  changed: ["≠", "the step does something else"],
};

/** One for each row, then one for the finished graph. @type {HTMLElement[]} */
let rowButtons = [];

/** The heading of two columns, old and new. */
export function columnHeads() {
  const [left, right] = SIDES.map((side) =>
    element("span", "", element("span", "side", SIDE_NAMES[side]), report.runs[side].title),
  );
  return element("div", "pair heads", left, element("span", ""), right);
}

/**
 * @param {Row} row
 * @param {Side} side
 */
export function stepOf({ steps }, side) {
  const index = steps[side];
  return index === null ? undefined : currentPhase().sides[side]?.steps[index];
}

/** @param {Row} row */
function describeRow({ change, ordersActions }) {
  const ordering = ordersActions ? "the sides differ here in an edge between resources" : "";
  return [ROW_MARKS[change][1], ordering].filter(Boolean).join("; ");
}

/**
 * @param {Row} row
 * @param {Side} side
 */
function stepCell(row, side) {
  const step = stepOf(row, side);
  if (!step) return element("span", "cell gap");
  const { name, changes } = step;
  const added = changes ? changes.addedNodes.total + changes.addedEdges.total : 0;
  const removed = changes ? changes.removedNodes.total + changes.removedEdges.total : 0;
  const tally = [added > 0 && `+${added}`, removed > 0 && `−${removed}`].filter(Boolean).join(" ");
  const cell = element(
    "span",
    `cell${changes ? "" : " idle"}${isMatch(name) ? " match" : ""}`,
    element("span", "name", name.replace(/(?<=.)Transformer$/, "")),
    element("span", "tally", tally),
  );
  return Object.assign(cell, { title: name });
}

/**
 * @param {Row} row
 * @param {number} index
 */
function rowButton(row, index) {
  const mark = element("span", "mark", ROW_MARKS[row.change][0]);
  mark.title = describeRow(row);
  const classes = `pair row ${row.change}${row.ordersActions ? " orders" : ""}`;
  return button(classes, () => showRow(index), stepCell(row, 0), mark, stepCell(row, 1));
}

function listRows() {
  const { rows, notComparable } = currentPhase();
  rowButtons = [
    ...rows.map(rowButton),
    button("row finished", () => showRow(null), "Finished graph"),
  ];
  fill(byId("pipelines"), [
    gapNotice("Steps are", notComparable.steps),
    columnHeads(),
    ...rowButtons,
  ]);
}

function markRow() {
  const current = rowButtons[state.row ?? rowButtons.length - 1];
  const hadFocus = rowButtons.some((row) => row === document.activeElement);
  for (const row of rowButtons) {
    row.setAttribute("aria-current", String(row === current));
    row.tabIndex = row === current ? 0 : -1;
  }
  if (hadFocus) current.focus();
  if (state.row !== null) current.scrollIntoView({ block: "nearest" });
}

/** Scrolls to the step that the chosen finding blames. */
function revealBlamedRow() {
  const { step, phase } = state.finding ?? {};
  if (!step || phase !== state.phase) return;
  const row = rowButtons[currentPhase().rows.findIndex(({ steps }) => steps[step[0]] === step[1])];
  const panel = byId("pipelines");
  panel.scrollTop = row.offsetTop - panel.clientHeight / 2;
}

export function startPipelines() {
  watch(["phase", "query"], listRows);
  watch(["phase", "query", "row"], markRow);
  watch(["phase", "finding"], revealBlamedRow);
}
