// What the picture holds, given what the reader has chosen.

import { distinct, pairwise } from "./collections.js";
import { around, aroundEach, fitting } from "./neighbourhood.js";
import { actionGraph, vertexGraph } from "./drawable-graph.js";

/** @import {Edge, Finding} from "../data.js" */
/** @import {Moment} from "./moment.js" */
/** @import {Spotlight} from "./spotlight.js" */
/** @import {DrawableGraph} from "./drawable-graph.js" */
/**
 * @typedef {"resources" | "references" | "everything"} Level
 *
 * @typedef {object} Choices
 * @property {Level} level
 * @property {Finding | null} finding
 * @property {Spotlight | null} spotlight
 * @property {string | null} node
 * @property {string[]} focus
 * @property {number} depth Multiplies the numbers of boxes below.
 *
 * @typedef {ReturnType<typeof pictureContents>} PictureContents
 */

/** docs/html.md lists the same numbers. */
const BOXES = { most: 60, ofLargeGraph: 24, besideFinding: 6 };
export const MOST_DEPTH = 4;

/**
 * @param {Moment} moment
 * @param {Choices} choices
 */
function graphToDraw(moment, { level, finding, spotlight, node }) {
  if (level === "resources") return actionGraph(moment, spotlight && (finding?.ends ?? null));
  const needed = new Set([node, ...(spotlight?.names ?? [])]);
  const { plumbing } = moment.phase;
  return vertexGraph(
    moment,
    (name) => level === "everything" || !plumbing.has(name) || needed.has(name),
  );
}

/**
 * The boxes and arrows that stand for the finding or, without one, for --focus.
 * @param {DrawableGraph} graph
 * @param {Choices} choices
 * @returns {{names: string[], edges: Edge[], blamed: Edge | null}}
 */
function highlights({ boxes, boxesOf }, { level, finding, spotlight, focus }) {
  const isBox = (/** @type {string} */ name) => boxes.has(name);
  if (!spotlight) return { names: finding ? [] : focus.filter(isBox), edges: [], blamed: null };
  if (level !== "resources") return { ...spotlight, names: spotlight.names.filter(isBox) };
  if (finding?.ends)
    return { names: finding.ends.filter(isBox), edges: [finding.ends], blamed: null };
  const edges = pairwise(spotlight.path.flatMap(boxesOf));
  return { names: distinct(spotlight.names.flatMap(boxesOf)), edges, blamed: null };
}

/**
 * The boxes to draw, the most wanted first.
 * @param {DrawableGraph} graph
 * @param {Moment} moment
 * @param {Choices} choices
 * @param {{lit: string[], chosen: string[]}} centres
 */
function wantedBoxes(graph, moment, { spotlight, depth }, { lit, chosen }) {
  const isHub = (/** @type {string} */ name) => moment.phase.plumbing.has(name);
  const part = { most: BOXES.ofLargeGraph * depth, distance: Infinity, isHub };
  const everything = [...graph.boxes.keys()];
  // While stepping, what each step does elsewhere matters too.
  const hasFinding = spotlight !== null && lit.length > 0 && !moment.row;
  const mostWhole = chosen.length > 0 ? part.most : BOXES.most * depth;
  if (everything.length <= mostWhole && !(hasFinding && depth === 1)) {
    return distinct([...chosen, ...lit, ...around(graph, chosen, part), ...everything]);
  }
  if (hasFinding) {
    const most = Math.min(lit.length, BOXES.most * depth) + BOXES.besideFinding * depth ** 2;
    const beside = around(graph, lit, { most, distance: depth, isHub });
    return distinct([...around(graph, chosen, { ...part, distance: 1 }), ...beside]);
  }
  if (chosen.length > 0) return around(graph, chosen, part);
  const changed = moment.changedNames().flatMap(graph.boxesOf);
  const centres = distinct([...lit, ...changed]);
  const ordinary = (/** @type {string[]} */ names) => names.filter((name) => !isHub(name));
  return centres.length > 0
    ? aroundEach(graph, [...ordinary(centres), ...centres], { ...part, distance: 1 })
    : aroundEach(graph, ordinary(everything), part);
}

/**
 * @param {Moment} moment
 * @param {Choices} choices
 */
export function pictureContents(moment, choices) {
  const graph = graphToDraw(moment, choices);
  const lit = highlights(graph, choices);
  const chosen = choices.node === null ? [] : graph.boxesOf(moment.phase.wholeOf(choices.node));
  const wanted = wantedBoxes(graph, moment, choices, { lit: lit.names, chosen });
  const { names, arrows } = fitting(graph, wanted, BOXES.most * choices.depth);
  const drawn = new Set(names);
  const boxes = names.map((name) => {
    const neighbours = [...graph.next(name, "targets"), ...graph.next(name, "sources")];
    return {
      name,
      flips: graph.boxes.get(name) ?? [[], []],
      isAction: choices.level === "resources" || Boolean(moment.phase.vertices.get(name)?.action),
      undrawn: distinct(neighbours).filter((it) => !drawn.has(it)).length,
    };
  });
  const all = choices.level === "references" ? vertexGraph(moment, () => true) : graph;
  const helpers = all.boxes.size - graph.boxes.size;
  return { boxes, arrows, total: graph.boxes.size, helpers, lit, chosen };
}
