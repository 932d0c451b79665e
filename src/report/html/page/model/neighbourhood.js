// Chooses the part of a graph that is small enough to lay out at once, and to read.

import { byName, distinct, interleave } from "./collections.js";

/** @import {Direction} from "./finished-graph.js" */
/** @import {DrawableGraph} from "./drawable-graph.js" */

/** The layout's time depends on the arrows more than on the boxes, so both are limited. */
const ARROWS_PER_BOX = 4;

/**
 * What some boxes wait for and what waits for them, nearest first, up to a distance.
 * @param {DrawableGraph} graph
 * @param {string[]} centres
 * @param {{most: number, distance: number, isHub: (name: string) => boolean}} limits A hub, such
 *   as a provider, is next to everything, so nothing is looked for beyond one.
 */
export function around(graph, centres, { most, distance, isHub }) {
  const found = new Set(centres.slice(0, most));
  /** @type {Record<Direction, string[]>} */
  const rings = { targets: [...found], sources: [...found] };
  /** @param {Direction} direction */
  const widen = (direction) => {
    const passable = rings[direction].filter((name) => centres.includes(name) || !isHub(name));
    const next = distinct(passable.flatMap((name) => graph.next(name, direction)));
    return (rings[direction] = next.filter((name) => !found.has(name)));
  };
  for (let ring = 0; ring < distance && found.size < most; ++ring) {
    const next = interleave(widen("targets"), widen("sources"));
    if (next.length === 0) break;
    for (const name of next) if (found.size < most) found.add(name);
  }
  return [...found];
}

/**
 * The surroundings of one centre after another: a few whole ones say more than many lone boxes.
 * @param {DrawableGraph} graph
 * @param {string[]} centres
 * @param {Parameters<typeof around>[2]} limits
 */
export function aroundEach(graph, centres, limits) {
  /** @type {Set<string>} */
  const found = new Set();
  for (const centre of centres) {
    if (found.size >= limits.most) break;
    for (const name of around(graph, [centre], limits)) found.add(name);
  }
  return [...found].slice(0, limits.most);
}

/**
 * As many of the wanted boxes, from the first on, as have few enough arrows between them.
 * @param {DrawableGraph} graph
 * @param {string[]} wanted
 * @param {number} room In boxes.
 */
export function fitting(graph, wanted, room) {
  for (let count = Math.min(wanted.length, room); ; count = Math.floor(count * 0.8)) {
    const names = wanted.slice(0, count).sort(byName);
    const arrows = graph.arrowsAmong(names);
    if (arrows.length <= room * ARROWS_PER_BOX) return { names, arrows };
  }
}
