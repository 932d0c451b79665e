// The ways from one place in the report to another.

import { addressOf, placeAt } from "./address.js";
import { report } from "./data.js";
import { bringIntoView, byId, fill, giveFocus, notice } from "./dom.js";
import { unpack } from "./model/stack-graphs.js";
import { currentStack, plainPlace, state, update } from "./state.js";

/** @import {StepPlace} from "./data.js" */
/** @import {Place} from "./state.js" */

/** Moves there. The control that was used may go, and the keyboard must not go with it. @param {Partial<Place>} changes */
function moveTo(changes) {
  const left = currentStack();
  update(changes);
  if (currentStack() !== left) window.scrollTo(0, 0);
  const { activeElement } = document;
  if (activeElement !== document.body && activeElement?.checkVisibility()) return;
  const rows = [...byId("overview").querySelectorAll("tbody th a")];
  const stops =
    state.stack === null
      ? [rows.find((link) => link.textContent === left?.label), byId("overview")]
      : [location.hash ? byId("findings").querySelector(".chosen > button") : null, byId("panels")];
  giveFocus(stops.find((stop) => stop?.checkVisibility()));
}

/**
 * @param {Partial<Place>} changes
 * @param {"assign" | "replace"} how Back does not stop at a place that was replaced.
 */
export function go(changes, how = "assign") {
  fill(byId("bad-link"), []);
  moveTo(changes);
  const address = addressOf(state);
  if (address !== location.hash) location[how](address);
}

/**
 * @param {number} stack
 * @param {number} finding
 * @returns {Place}
 */
export function findingPlace(stack, finding) {
  const { graphs, findings } = report.stacks[stack];
  const { check, evidence, phases } = findings.items[finding];
  const place = { ...plainPlace(stack), finding };
  if (!graphs) return place;
  const named = graphs.phases.findLastIndex(({ name }) => phases.includes(name));
  if (!evidence) return named < 0 ? place : { ...place, phase: named };
  const gaps = graphs.phases[evidence.phase].notCompared;
  if (gaps.graph && !gaps.ordering) return { ...place, phase: evidence.phase };
  // A cycle is of one graph, and the other's edges would only crowd it.
  const side = check === "cycle" || gaps.graph ? evidence.side : null;
  return { ...place, phase: evidence.phase, level: "references", side };
}

/**
 * Steps work on vertices, so they cannot be shown among resources alone.
 * @param {number | null} row
 * @param {Place} from
 * @returns {Place}
 */
export function rowPlace(row, from = state) {
  const level = row !== null && from.level === "resources" ? "references" : from.level;
  return { ...from, row, level, node: null, tab: "steps" };
}

/**
 * @param {StepPlace} step
 * @param {Place} from A place in the step's stack.
 */
export function stepPlace(step, from) {
  const { graphs } = report.stacks[from.stack ?? 0];
  const row = graphs && unpack(graphs).phase(step.phase).rowOf(step);
  return rowPlace(row, { ...from, phase: step.phase });
}

/**
 * Where a stack opens: on what the command line asked for, or else on its gravest finding.
 * @param {number} stack
 */
export function openingPlace(stack) {
  const { graphs, findings } = report.stacks[stack];
  if (graphs?.start.step) return stepPlace(graphs.start.step, plainPlace(stack));
  const opensOnFinding = findings.items.length > 0 && !graphs?.start.asked;
  return opensOnFinding ? findingPlace(stack, 0) : plainPlace(stack);
}

/**
 * Chooses a vertex, action or resource of the current phase, at a level of detail that has it.
 * @param {string} node
 */
export function showNode(node) {
  const data = currentStack()?.graphs;
  const isAction =
    data &&
    unpack(data)
      .phase(state.phase)
      .finished.some((it) => it?.actions.has(node));
  go({ node, level: state.level === "resources" && !isAction ? "references" : state.level });
  bringIntoView(byId("inspector"));
}

function followAddress() {
  const opening = () => (report.table ? plainPlace(null) : openingPlace(0));
  const { place, complaint } = location.hash
    ? placeAt(location.hash)
    : { place: opening(), complaint: "" };
  fill(byId("bad-link"), [complaint && notice(complaint)]);
  moveTo(place);
}

export function startNavigation() {
  followAddress();
  window.addEventListener("hashchange", followAddress);
}
