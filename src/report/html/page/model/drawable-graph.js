// One moment's graph at one level of detail: what there is to draw.

import { SIDES } from "../data.js";
import { distinct } from "./collections.js";

/** @import {Edge, Flips} from "../data.js" */
/** @import {Direction} from "./finished-graph.js" */
/** @import {Moment} from "./moment.js" */
/** @import {Arrow} from "./phase.js" */
/**
 * @typedef {object} DrawableGraph
 * @property {Map<string, Flips>} boxes
 * @property {(name: string) => string[]} boxesOf Those that stand for a vertex, action or resource.
 * @property {(name: string, direction: Direction) => string[]} next
 * @property {(names: string[]) => Arrow[]} arrowsAmong
 */

/**
 * Vertices and their edges.
 * @param {Moment} moment
 * @param {(name: string) => boolean} isWanted
 * @returns {DrawableGraph}
 */
export function vertexGraph(moment, isWanted) {
  const { phase } = moment;
  const boxes = new Map();
  for (const { name, flips } of phase.vertices.values()) {
    if (moment.includes(flips) && isWanted(name)) boxes.set(name, flips);
  }
  /** @type {(name: string, direction: Direction) => Arrow[]} */
  const arrowsAt = (name, direction) =>
    (phase.vertices.get(name)?.[direction] ?? []).filter(({ flips }) => moment.includes(flips));
  const isBox = (/** @type {string} */ name) => boxes.has(name);
  return {
    boxes,
    boxesOf: (whole) =>
      phase
        .verticesOf(whole)
        .map(({ name }) => name)
        .filter(isBox),
    next: (name, direction) =>
      arrowsAt(name, direction)
        .map(({ from, to }) => (direction === "targets" ? to : from))
        .filter(isBox),
    arrowsAmong(names) {
      const chosen = new Set(names);
      return names.flatMap((name) => arrowsAt(name, "targets").filter(({ to }) => chosen.has(to)));
    },
  };
}

/**
 * The pairs that no third name implies. One in a loop with either end implies nothing.
 * @param {string[]} names
 * @param {(from: string, to: string) => boolean} waits
 * @returns {Edge[]}
 */
function nearestPairs(names, waits) {
  /** @type {typeof waits} */
  const follows = (from, to) => waits(from, to) && !waits(to, from);
  return names.flatMap((from) => {
    const awaited = names.filter((to) => waits(from, to));
    return awaited
      .filter((to) => !awaited.some((via) => follows(from, via) && follows(via, to)))
      .map((to) => /** @type {Edge} */ ([from, to]));
  });
}

/**
 * Actions, with an arrow wherever one waits for another, be it through things that are not drawn.
 * @param {Moment} moment
 * @param {Edge | null} pinned A pair to draw even if others imply it.
 * @returns {DrawableGraph}
 */
export function actionGraph({ phase, sides }, pinned) {
  const graphs = sides.flatMap((side) => phase.finished[side] ?? []);
  /** @param {boolean[]} bySide */
  const flipsOf = (bySide) => /** @type {Flips} */ (bySide.map((has) => (has ? [0] : [])));
  const boxes = new Map(
    graphs
      .flatMap(({ actions }) => [...actions])
      .map((name) => [name, flipsOf(phase.finished.map((it) => it?.actions.has(name) ?? false))]),
  );
  return {
    boxes,
    boxesOf: (name) =>
      distinct([name, ...phase.verticesOf(name).map(({ action }) => action)]).filter((action) =>
        boxes.has(action),
      ),
    next: (name, direction) => distinct(graphs.flatMap((it) => it.nextActions(name, direction))),
    arrowsAmong(names) {
      const waits = SIDES.map((side) => {
        const graph = sides.includes(side) ? phase.finished[side] : null;
        const awaited = new Map(names.map((it) => [it, new Set(graph?.allActions(it, "targets"))]));
        return (/** @type {string} */ from, /** @type {string} */ to) =>
          awaited.get(from)?.has(to) ?? false;
      });
      const pairs = waits.flatMap((relation) => nearestPairs(names, relation));
      if (pinned && names.includes(pinned[1]) && waits.some((it) => it(...pinned))) {
        pairs.push(pinned);
      }
      return [...new Map(pairs.map((pair) => [pair.join("\n"), pair])).values()].map(
        ([from, to]) => ({ from, to, flips: flipsOf(waits.map((it) => it(from, to))) }),
      );
    },
  };
}
