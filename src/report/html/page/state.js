// What the reader has chosen, and what follows from it. Every part of the page redraws from here.

import { report, SIDES } from "./data.js";

/** @import {Finding, Flips, Side, StepPlace} from "./data.js" */

export const state = {
  phase: report.start.phase,
  drawing: 0,
  /** Of the pipelines; null for the finished graph. @type {number | null} */
  row: null,
  /** Null for both. @type {Side | null} */
  side: null,
  /** @type {Finding | null} */
  finding: null,
  /** The name of the box that was clicked. @type {string | null} */
  box: null,
  /** @type {"pipelines" | "evals"} */
  layer: "pipelines",
  query: "",
};

/** @type {((changed: Set<string>) => void)[]} */
const watchers = [];

/**
 * Calls `redraw` now, and whenever one of the keys changes.
 * @param {(keyof typeof state)[]} keys
 * @param {() => void} redraw
 */
export function watch(keys, redraw) {
  watchers.push((changed) => keys.some((key) => changed.has(key)) && redraw());
  redraw();
}

/** @param {Partial<typeof state>} changes */
export function update(changes) {
  const before = new Map(Object.entries(state));
  const changed = Object.entries(changes).filter(([key, value]) => before.get(key) !== value);
  Object.assign(state, changes);
  for (const watcher of watchers) watcher(new Set(changed.map(([key]) => key)));
}

export const currentPhase = () => report.phases[state.phase];
export const currentDrawing = () => currentPhase().drawings[state.drawing];

/** @param {string} text */
export const isMatch = (text) => state.query !== "" && text.toLowerCase().includes(state.query);

/** Why the sides cannot share a picture: it would show what one log lacks as removed. */
export function whyNotBoth() {
  const gaps = currentPhase().notComparable;
  return gaps.graph ?? (state.row === null ? undefined : gaps.steps);
}

/**
 * The side that is on its own in the picture; null if both are in it.
 * @returns {Side | null}
 */
export function loneSide() {
  const { sides, rows } = currentPhase();
  if (state.side !== null && sides[state.side]) return state.side;
  if (!whyNotBoth()) return null;
  const steps = state.row === null ? null : rows[state.row].steps;
  const offered = SIDES.filter((side) => sides[side] && steps?.[side] !== null);
  return offered.findLast((side) => !steps || sides[side]?.traced) ?? offered.at(-1) ?? 1;
}

/**
 * The last step that a side has done at a row.
 * @param {Side} side
 * @param {number | null} row
 */
function stageAt(side, row) {
  const { sides, rows } = currentPhase();
  if (row === null || !sides[side]?.traced) return Infinity;
  return Math.max(-1, ...rows.slice(0, row + 1).map(({ steps }) => steps[side] ?? -1));
}

/**
 * Tells how a box or an arrow looks at the chosen step. With both sides, they are compared with
 * each other; one side is compared with its previous snapshot.
 * @returns {(flips: Flips) => {status: string, touched: boolean}}
 */
export function appraiser() {
  const { row } = state;
  const lone = loneSide();
  const now = SIDES.map((side) => stageAt(side, row));
  const earlier = SIDES.map((side) => stageAt(side, row === null ? null : row - 1));
  return (flips) => {
    /** @param {number[]} stages */
    const presence = (stages) =>
      SIDES.map((side) => flips[side].filter((step) => step <= stages[side]).length % 2 === 1);
    const [was, is] = [presence(earlier), presence(now)];
    const [first, second] = lone === null ? is : [was[lone], is[lone]];
    const touched = (lone === null ? SIDES : [lone]).some((side) => was[side] !== is[side]);
    if (first !== second) return { status: second ? "added" : "removed", touched };
    if (first) return { status: "unchanged", touched };
    return { status: touched ? "dropped" : "absent", touched };
  };
}

/** @param {number} phase */
export function showPhase(phase) {
  const { kind } = currentDrawing();
  const drawing = kind === "finding" ? 1 : state.drawing;
  const own = state.finding?.phase === phase ? state.finding.drawing : undefined;
  update({ phase, drawing: kind === "finding" ? (own ?? drawing) : drawing, row: null, box: null });
}

/** @param {number | null} row */
export function showRow(row) {
  // Transformers work on vertices; the ordering is that of the finished graph.
  const leavesOrdering = row !== null && currentDrawing().kind === "ordering";
  update({ row, box: null, layer: "pipelines", drawing: leavesOrdering ? 2 : state.drawing });
}

/** @param {StepPlace} place */
export function showStep([side, step]) {
  showRow(currentPhase().rows.findIndex(({ steps }) => steps[side] === step));
}

/**
 * Moves along the pipelines, which end in the finished graph.
 * @param {number} distance
 */
export function stepBy(distance) {
  const { length } = currentPhase().rows;
  const row = Math.max(0, (state.row ?? length) + distance);
  showRow(row < length ? row : null);
}

/** @param {Finding} finding */
export function showFinding(finding) {
  const { phase = state.phase } = finding;
  const drawing = finding.drawing ?? (phase === state.phase ? state.drawing : 0);
  const isApart = report.phases[phase].notComparable.graph !== undefined;
  const side = isApart ? (finding.side ?? null) : null;
  update({ finding, phase, drawing, side, row: null, box: null });
}
