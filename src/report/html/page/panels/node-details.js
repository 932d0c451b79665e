// All that the report knows of one vertex or resource, however little of it is drawn.

import { isDiff, SIDE_NAMES, SIDES } from "../data.js";
import { aside, button, code, countOf, element, faint, notice } from "../dom.js";
import { distinct } from "../model/collections.js";
import { isPresent } from "../model/phase.js";
import { go } from "../navigation.js";
import { partialGraphNotices } from "../picture/caption.js";
import { changeLine, longList, nodeLink, placeLabel, section, sideLabel } from "./parts.js";

/** @import {Side} from "../data.js" */
/** @import {Direction} from "../model/finished-graph.js" */
/** @import {Vertex} from "../model/phase.js" */
/** @import {View} from "../state.js" */

const UNCERTAIN_EVALS =
  "No certain sequence: the log does not say which of the vertices that ran at once did which " +
  "eval. A log captured with -parallelism=1 does.";

/**
 * Every resource in one direction of the finished graph: changes first, then the nearest.
 * @param {View} view
 * @param {string} node
 * @param {Direction} direction
 */
function orderingSection({ phase, moment }, node, direction) {
  const graphs = moment.sides.flatMap((side) => phase.finished[side] ?? []);
  const own = phase.finishedNamesOf(node);
  const bySide = graphs.map(
    (graph) => new Set(own.flatMap((it) => graph.allActions(it, direction))),
  );
  const direct = new Set(
    graphs.flatMap((graph) => own.flatMap((it) => graph.nextActions(it, direction))),
  );
  const lines = distinct(bySide.flatMap((names) => [...names])).map((name) => {
    const isCommon = bySide.every((names) => names.has(name));
    return { name, status: isCommon ? "unchanged" : bySide[0].has(name) ? "removed" : "added" };
  });
  /** @param {(typeof lines)[number]} line */
  const rank = ({ name, status }) => (status === "unchanged" ? 2 : 0) + (direct.has(name) ? 0 : 1);
  lines.sort((a, b) => rank(a) - rank(b));

  const counts = bySide.map(({ size }) => countOf(size, phase.actionNoun()));
  const isSame = lines.every(({ status }) => status === "unchanged");
  const isPartial = moment.sides.some((side) => phase.data.sides[side]?.graphGap);
  const count = isSame ? counts[0] : `${counts[0]} in old, ${counts[1]} in new`;
  const part = section(
    [
      direction === "targets" ? "Waits for" : "Waited for by",
      faint(isPartial && "at least ", count),
    ],
    longList(
      lines,
      ({ name, status }) =>
        changeLine(status, nodeLink(name), direct.has(name) && faint(" directly")),
      10,
    ),
  );
  part.classList.add(direction);
  return part;
}

/**
 * @param {View} view
 * @param {Vertex[]} vertices
 */
function edgeSection({ phase, moment }, vertices) {
  const lean = moment.sides
    .map((side) => phase.data.sides[side])
    .find((it) => it?.verticesGap && !it.graphGap);
  if (lean) return section(["Edges"], aside(`Not known: ${lean.verticesGap}.`));
  /** @param {Vertex} vertex */
  const render = ({ name, targets, sources }) => {
    const lines = [
      ...targets.map(({ to, flips }) => ({ sign: "→ ", other: to, ...moment.appraise(flips) })),
      ...sources.map(({ from, flips }) => ({ sign: "← ", other: from, ...moment.appraise(flips) })),
    ].filter(({ status }) => status !== "absent" && status !== "dropped");
    const list = longList(
      lines,
      ({ sign, other, status }) => changeLine(status, sign, nodeLink(other)),
      5,
    );
    const heading = vertices.length > 1 && element("h4", "", code(name));
    return element("div", "", heading, lines.length > 0 ? list : aside("None."));
  };
  const drawable = vertices.filter(({ flips }) => moment.includes(flips));
  return section([moment.row ? "Edges after this step" : "Edges"], longList(drawable, render, 3));
}

/**
 * @param {View} view
 * @param {string} node
 * @param {Side} side
 */
function evalsOn({ stack, phase }, node, side) {
  const walk = phase.data.sides[side]?.walk;
  if (!walk) return null;
  const visits = phase.visitsOf(node, walk);
  /** @param {(typeof visits)[number]} visit */
  const render = ({ name, evals }) => {
    const words = evals ? evals.join(", ") || "The log records none." : UNCERTAIN_EVALS;
    return element(
      "div",
      "visit",
      name !== node && code(name),
      element("p", evals?.length ? "" : "faint", words),
    );
  };
  const whyNone = walk.gap || (visits.length === 0 && "the walk did not come here");
  const content = whyNone ? faint(`No sequence: ${whyNone}.`) : longList(visits, render, 3);
  return element("div", "sided", sideLabel(stack, side), content);
}

/**
 * @param {View} view
 * @param {Vertex[]} vertices
 */
function presenceNote({ stack, phase }, vertices) {
  const sides = SIDES.filter((side) => vertices.some(({ flips }) => isPresent(flips, side)));
  if (sides.length === 0) return aside("A step removes it, so the finished graph lacks it.");
  const isOneSided = isDiff(stack) && sides.length === 1 && !phase.data.notCompared.graph;
  return isOneSided && aside(`Only the ${SIDE_NAMES[sides[0]]} graph has it.`);
}

/**
 * @param {View} view
 * @param {string} node
 */
function otherPhases({ graphs, phase }, node) {
  const links = graphs.data.phases.map(
    ({ name }, index) =>
      graphs.phase(index).verticesOf(node).length > 0 &&
      button("link", () => go({ phase: index, row: null }), `See it in ${name} ›`),
  );
  return [notice(`The ${phase.data.name} graph does not have it.`), ...links];
}

/**
 * @param {View} view
 * @param {string} node
 */
export function nodeDetails(view, node) {
  const { stack, graphs, phase, moment } = view;
  const whole = phase.wholeOf(node);
  const vertices = phase.verticesOf(whole);
  const resource = vertices[0]?.resource || node;
  const own = phase.finishedNamesOf(whole);
  const evals = section(["Evals"], ...SIDES.map((side) => evalsOn(view, node, side)));
  if (vertices.length === 0) {
    // An instance may be visited without being in the graph that was built.
    const wasVisited = evals.querySelector(".visit") !== null;
    return [...partialGraphNotices(view), ...(wasVisited ? [evals] : otherPhases(view, node))];
  }
  const types = SIDES.map((side) => {
    const names = distinct(vertices.map(({ goTypes }) => goTypes[side])).filter(Boolean);
    return (
      names.length > 0 && element("div", "sided", sideLabel(stack, side), code(names.join(", ")))
    );
  });
  return [
    placeLabel(graphs.places.get(resource)),
    graphs.switchedOff.has(resource) && aside("Switched off: it is declared, and has no instance."),
    presenceNote(view, vertices),
    ...partialGraphNotices(view),
    isDiff(stack) && moment.lone !== null && aside(`In the ${SIDE_NAMES[moment.lone]} run alone:`),
    moment.row && edgeSection(view, vertices),
    moment.row && aside("In the finished graph:"),
    !own.includes(node) && aside(`This graph has it as ${own.join(" and ")}.`),
    orderingSection(view, whole, "targets"),
    orderingSection(view, whole, "sources"),
    !moment.row && edgeSection(view, vertices),
    evals,
    types.some(Boolean) && section(["Go type"], ...types),
  ];
}
