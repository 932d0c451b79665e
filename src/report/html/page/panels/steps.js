// The steps that built the graph: the two pipelines of transformers, side by side.

import { isDiff, SIDES } from "../data.js";
import { aside, bringIntoView, button, byId, element, fill, notCompared, notice } from "../dom.js";
import { sizeOf } from "../model/phase.js";
import { go, rowPlace } from "../navigation.js";
import { isMatch, state, watchView } from "../state.js";
import { columnHeads, tally } from "./parts.js";

/** @import {Row, Side} from "../data.js" */
/** @import {View} from "../state.js" */

/** The mark between the columns, and what it means. */
export const ROW_MARKS = {
  same: ["", ""],
  added: ["+", "Only the new run has this step."],
  removed: ["−", "Only the old run has this step."],
  renamed: ["≈", "This step was renamed."],
  moved: ["↕", "This step moved."],
  changed: ["≠", "This step does something else in the new run."],
};

/** One for each row, then one for the finished graph. @type {HTMLElement[]} */
let rowButtons = [];

/**
 * @param {View} view
 * @param {Row} row
 * @param {Side} side
 */
function stepCell({ phase }, row, side) {
  const step = phase.stepAt(row, side);
  if (!step) return element("span", "cell gap");
  const { name, changes } = step;
  const cell = element(
    "span",
    `cell${sizeOf(changes) > 0 ? "" : " idle"}${isMatch(name) ? " match" : ""}`,
    element("span", "name", name.replace(/(?<=.)Transformer$/, "")),
    tally(changes),
  );
  return Object.assign(cell, { title: name });
}

/** @param {number | null} row */
function choose(row) {
  go(rowPlace(row));
  bringIntoView(byId("workspace"));
}

/**
 * @param {View} view
 * @param {Row} row
 * @param {number} index
 */
function rowButton(view, row, index) {
  const [left, right] = SIDES.map((side) => stepCell(view, row, side));
  if (!isDiff(view.stack)) return button("row", () => choose(index), right);
  const [sign, meaning] = ROW_MARKS[row.change];
  const mark = Object.assign(element("span", "mark", sign), { title: meaning });
  const classes = `pair row ${row.change}${row.ordersActions ? " orders" : ""}`;
  return button(classes, () => choose(index), left, mark, right);
}

/** @param {View} view */
function listRows(view) {
  const { rows, sides, notCompared: gaps } = view.phase.data;
  const ownGap = sides[1]?.stepsGap;
  rowButtons = [
    ...rows.map((row, index) => rowButton(view, row, index)),
    button("row finished", () => choose(null), "Finished graph"),
  ];
  fill(byId("steps"), [
    aside(
      "Terraform builds each graph in steps, which it calls transformers. ",
      "Select one to see the graph after it. The figures count vertices and edges.",
    ),
    isDiff(view.stack)
      ? notCompared("Steps", gaps.steps)
      : ownGap && notice(`The log lacks the graph after each step: ${ownGap}.`),
    columnHeads(view.stack),
    ...rowButtons,
  ]);
}

function markRow() {
  const current = rowButtons[state.row ?? rowButtons.length - 1];
  for (const row of rowButtons) row.setAttribute("aria-current", String(row === current));
  // Only the list scrolls: on a phone the page must stay on the picture.
  const list = byId("panels");
  const offset = current.getBoundingClientRect().top - list.getBoundingClientRect().top;
  const isHidden =
    offset < 2 * current.offsetHeight || offset > list.clientHeight - current.offsetHeight;
  if (state.tab === "steps" && state.row !== null && isHidden) {
    list.scrollTop += offset - list.clientHeight / 2;
  }
}

export function startSteps() {
  watchView(["phase", "query"], listRows);
  watchView(["phase", "query", "row", "tab"], markRow);
}
