// What the reader has chosen, and what follows from it. Every part of the page redraws from here.

import { report } from "./data.js";
import { Moment } from "./model/moment.js";
import { MOST_DEPTH, pictureContents } from "./model/picture-contents.js";
import { spotlightOn } from "./model/spotlight.js";
import { unpack } from "./model/stack-graphs.js";

/** @import {Side} from "./data.js" */
/** @import {Level} from "./model/picture-contents.js" */
/**
 * @typedef {object} Place All that the page's address records.
 * @property {number | null} stack Null for the table of stacks.
 * @property {number} phase
 * @property {Level} level
 * @property {Side | null} side Null for both.
 * @property {number | null} row Of the steps; null for the finished graph.
 * @property {number | null} finding
 * @property {string | null} node A vertex, an action or a resource.
 * @property {"findings" | "changes" | "steps" | "evals"} tab
 * @property {number} depth
 *
 * @typedef {Place & {query: string}} State
 * @typedef {ReturnType<typeof viewOf>} View
 */

/**
 * A stack with nothing chosen in it.
 * @param {number | null} stack
 * @returns {Place}
 */
export function plainPlace(stack) {
  return {
    stack,
    phase: report.stacks[stack ?? -1]?.graphs?.start.phase ?? 0,
    level: "resources",
    side: null,
    row: null,
    finding: null,
    node: null,
    tab: "findings",
    depth: Math.min(Math.max(report.depth, 1), MOST_DEPTH),
  };
}

/** @type {State} */
export const state = { ...plainPlace(null), query: "" };

/** Whether it has every word of the query, so that "NAT gateway" finds `aws_nat_gateway`. @param {string} text */
export const isMatch = (text) =>
  state.query !== "" && state.query.split(" ").every((word) => text.toLowerCase().includes(word));

export const currentStack = () => (state.stack === null ? null : report.stacks[state.stack]);
export const currentFinding = () => currentStack()?.findings.items[state.finding ?? -1] ?? null;

/**
 * @param {import("./data.js").Stack} stack
 * @param {import("./model/stack-graphs.js").StackGraphs} graphs
 */
function viewOf(stack, graphs) {
  const phase = graphs.phase(state.phase);
  const moment = new Moment(phase, state);
  const finding = currentFinding();
  const spotlight = finding && spotlightOn(finding, phase, state.phase);
  const contents = pictureContents(moment, { ...state, finding, spotlight, focus: graphs.focus });
  return { stack, graphs, phase, moment, finding, spotlight, contents };
}

/** @typedef {(keyof State)[]} Keys */

/** What the picture depends on. @type {Keys} */
export const CONTENTS_KEYS = ["phase", "level", "side", "row", "finding", "node", "depth"];

/** Null where there is no graph to look at. @type {View | null} */
let view = null;
export const currentView = () => view;

/** @type {{keys: Keys, redraw: () => void}[]} */
const watchers = [];

/**
 * Calls `redraw` whenever the stack or one of the keys changes.
 * @param {Keys} keys
 * @param {() => void} redraw
 */
export function watch(keys, redraw) {
  watchers.push({ keys, redraw });
}

/**
 * The same, while there is a graph to look at.
 * @param {Keys} keys
 * @param {(view: View) => void} redraw
 */
export function watchView(keys, redraw) {
  watch(keys, () => view && redraw(view));
}

/** @type {State | null} */
let drawn = null;

/** @param {Partial<State>} changes */
export function update(changes) {
  const before = drawn;
  drawn = { ...Object.assign(state, changes) };
  const touches = (/** @type {Keys} */ keys) =>
    before?.stack !== state.stack || keys.some((key) => before[key] !== state[key]);
  if (touches(CONTENTS_KEYS)) {
    const stack = currentStack();
    view = stack?.graphs ? viewOf(stack, unpack(stack.graphs)) : null;
  }
  for (const { keys, redraw } of watchers) if (touches(keys)) redraw();
}
