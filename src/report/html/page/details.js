// The panel under the picture: the chosen box, the chosen step, or else the phase's changes.

import { SIDE_NAMES, SIDES } from "./data.js";
import { byId, countOf, element, fill, gapNotice, leftOut } from "./dom.js";
import { stepOf } from "./pipelines.js";
import { appraiser, currentDrawing, currentPhase, state, watch } from "./state.js";

/** @import {Box, Changes, Listing, NamedEdge, Row} from "./data.js" */
/** @import {Child} from "./dom.js" */

/**
 * @param {string} status
 * @param {string} text
 */
function changeLine(status, text) {
  const sign = { added: "+", removed: "−" }[status] ?? "";
  return element("div", `change ${status}`, element("span", "sign", sign), text);
}

/**
 * @param {string} status
 * @param {Listing<string | NamedEdge>} listing
 */
function listingLines(status, { items, total }) {
  const lines = items.map((item) => changeLine(status, [item].flat().join(" → ")));
  return [...lines, leftOut(total - items.length)];
}

/** @param {Changes} changes */
function changeLines(changes) {
  return [
    ...listingLines("removed", changes.removedNodes),
    ...listingLines("added", changes.addedNodes),
    ...listingLines("removed", changes.removedEdges),
    ...listingLines("added", changes.addedEdges),
  ];
}

/**
 * @param {Child[]} heading
 * @param {Child[]} lines
 * @param {string} [otherwise] What to say if there are no lines.
 */
function column(heading, lines, otherwise = "No differences.") {
  const content = lines.some(Boolean) ? lines : [element("p", "faint", otherwise)];
  return element(
    "div",
    "column",
    element("h3", "", ...heading),
    fill(element("div", "lines"), content),
  );
}

/**
 * @param {Changes} changes
 * @param {string} edgeNoun
 */
function tallyOf({ addedNodes, removedNodes, addedEdges, removedEdges }, edgeNoun = "edge") {
  const parts = [
    addedNodes.total > 0 && `+${countOf(addedNodes.total, "node")}`,
    removedNodes.total > 0 && `−${countOf(removedNodes.total, "node")}`,
    addedEdges.total > 0 && `+${countOf(addedEdges.total, edgeNoun)}`,
    removedEdges.total > 0 && `−${countOf(removedEdges.total, edgeNoun)}`,
  ];
  return element("span", "faint", parts.filter(Boolean).join(", "));
}

function phaseColumns() {
  const { ordering, graph, retyped, notComparable: gaps } = currentPhase();
  const types = retyped.items.map(([name, before, after]) =>
    changeLine("", `${name}: ${before} is now ${after}`),
  );
  return [
    column(
      ["Ordering", tallyOf(ordering, "pair")],
      [gapNotice("The ordering is", gaps.ordering), ...changeLines(ordering)],
    ),
    column(
      ["Finished graph", tallyOf(graph)],
      [
        gapNotice("The graph is", gaps.graph),
        ...changeLines(graph),
        ...types,
        leftOut(retyped.total - types.length),
      ],
    ),
  ];
}

/**
 * What a step did, beginning with what the other side does not do.
 * @param {Changes} changes
 * @param {Changes | null} unmatched
 * @param {string} side
 */
function stepLines(changes, unmatched, side) {
  if (!unmatched) return changeLines(changes);
  const own = element("div", "own", element("h4", "", `Only the ${side} run does this`));
  own.append(...changeLines(unmatched).filter((line) => line !== false));
  const isAll = tallyOf(unmatched).textContent === tallyOf(changes).textContent;
  return isAll ? [own] : [own, element("h4", "", "All changes"), ...changeLines(changes)];
}

/** @param {Row} row */
function stepColumns(row) {
  return SIDES.map((side) => {
    const label = element("span", "side", SIDE_NAMES[side]);
    const step = stepOf(row, side);
    if (!step) {
      const absence = row.change === "moved" ? "Runs this step at another place." : "No step here.";
      return column([label], [], absence);
    }
    const { name, line, changes } = step;
    const place = line > 0 && element("span", "faint", `line ${line}`);
    const idle = currentPhase().sides[side]?.traced
      ? "Changes no node or edge."
      : "The log does not show what this step changed.";
    const heading = [label, name, place, changes && tallyOf(changes)];
    const lines = changes ? stepLines(changes, row.unmatched[side], SIDE_NAMES[side]) : [];
    return column(heading, lines, idle);
  });
}

/** @param {Box} box */
function boxColumns(box) {
  const { boxes, arrows } = currentDrawing();
  const appraise = appraiser();
  /**
   * @param {"from" | "to"} near
   * @param {"from" | "to"} far
   */
  const neighbours = (near, far) =>
    arrows.map((arrow) => {
      if (boxes[arrow[near]] !== box) return null;
      const { status } = appraise(arrow.flips);
      const isThere = status !== "absent" && status !== "dropped";
      return isThere && changeLine(status, boxes[arrow[far]].name);
    });
  const types = SIDES.filter((side) => box.goTypes[side]).map((side) =>
    element("div", "change", element("span", "side", SIDE_NAMES[side]), box.goTypes[side]),
  );
  const none = "Nothing in this drawing.";
  return [
    column(["Vertex"], [changeLine(appraise(box.flips).status, box.name), ...types]),
    column(["Waits for"], neighbours("from", "to"), none),
    column(["Awaited by"], neighbours("to", "from"), none),
  ];
}

function showDetails() {
  const box = currentDrawing().boxes.find(({ name }) => name === state.box);
  if (box) fill(byId("details"), boxColumns(box));
  else if (state.row === null) fill(byId("details"), phaseColumns());
  else fill(byId("details"), stepColumns(currentPhase().rows[state.row]));
}

export function startDetails() {
  watch(["phase", "drawing", "row", "side", "box"], showDetails);
}
