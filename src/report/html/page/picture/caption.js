// The words around the picture: what it shows, and all that it does not.

import { isDiff, SIDE_NAMES, SIDES } from "../data.js";
import {
  aside,
  button,
  byId,
  countOf,
  element,
  figure,
  fill,
  notCompared,
  notice,
} from "../dom.js";
import { MOST_DEPTH } from "../model/picture-contents.js";
import { go } from "../navigation.js";
import { CONTENTS_KEYS, state, watchView } from "../state.js";

/** @import {Side} from "../data.js" */
/** @import {View} from "../state.js" */

/** @param {View} view */
function legendKeys({ stack, moment, contents }) {
  const { lone, row } = moment;
  const hasReduced = contents.arrows.some(
    ({ flips }) => moment.appraise(flips).status === "reduced",
  );
  if (lone === null) {
    return {
      unchanged: "in both",
      added: "+ only in new",
      removed: "− only in old",
      reduced: (row || hasReduced) && "implied in one",
      dropped: row && "× just removed",
      touched: row && "this step",
    };
  }
  return {
    unchanged: isDiff(stack) && `in ${SIDE_NAMES[lone]}`,
    added: row && "+ added by this step",
    removed: row && "− removed by this step",
  };
}

/** @param {View} view */
function showLegend(view) {
  fill(byId("legend"), [
    element("span", "", "A → B: A waits for B"),
    ...Object.entries(legendKeys(view)).map(
      ([status, words]) => words && element("span", `key ${status}`, words),
    ),
    view.moment.row && element("span", "", "faded: not there at this step"),
  ]);
}

/** @param {View} view */
function showExtent({ graphs, phase, contents: { boxes, total, helpers, lit } }) {
  const off = state.level === "resources" ? graphs.switchedOff.size : 0;
  const nouns = state.level === "resources" ? [phase.actionNoun()] : ["vertex", "vertices"];
  const whole = countOf(total, nouns[0], nouns[1]);
  const drawn = new Set(boxes.map(({ name }) => name));
  const unlit = lit.names.filter((name) => !drawn.has(name)).length;
  const isPart = boxes.length < total;
  fill(byId("extent"), [
    isPart
      ? `${figure(boxes.length)} of ${whole} drawn`
      : `${whole}${helpers > 0 ? " drawn" : ", all drawn"}`,
    unlit > 0 && `, without ${figure(unlit)} of those highlighted`,
    ". ",
    helpers > 0 && `Hidden: ${countOf(helpers, "helper")}, such as providers. `,
    off > 0 && `Not counted: ${figure(off)} switched off. `,
    isPart && "Select a box to see its neighbours. ",
    isPart &&
      state.depth < MOST_DEPTH &&
      button("link", () => go({ depth: state.depth + 1 }), "Draw more"),
  ]);
}

/**
 * @param {View} view
 * @param {Side} side
 */
const runWords = ({ stack }, side) => (isDiff(stack) ? `The ${SIDE_NAMES[side]} log` : "The log");

/** One notice for each side whose graph is incomplete. @param {View} view */
export function partialGraphNotices(view) {
  const { name, sides } = view.phase.data;
  return SIDES.filter((side) => sides[side]?.graphGap).map((side) =>
    notice(
      element("b", "", `${runWords(view, side)} has only a partial ${name} graph: `),
      `${sides[side]?.graphGap}.`,
    ),
  );
}

/** Why the picture is no comparison of the two runs, if it is not. @param {View} view */
function comparisonNotice({ phase, moment }) {
  const { name, sides, notCompared: gaps } = phase.data;
  if (sides.some((side) => side?.graphGap)) {
    return notCompared(`Phase ${name}`, "that takes the whole graph of both runs");
  }
  if (gaps.ordering && (gaps.graph || phase.hasActions()))
    return notCompared(`Phase ${name}`, gaps.ordering);
  return notCompared(gaps.graph ? "Vertices" : "Steps", moment.whyNotBoth);
}

/** @param {View} view */
function gapNotices(view) {
  const { stack, phase, moment } = view;
  const lacks = moment.sides.map((side) => {
    const { graphGap, verticesGap, stepsGap } = phase.data.sides[side] ?? {};
    const log = runWords(view, side);
    if (moment.row && stepsGap)
      return notice(`${log} has no graph for each step, so this is its last graph.`);
    const isLean = state.level !== "resources" && verticesGap && !graphGap;
    return isLean && notice(`${log} has only resources and their ordering: ${verticesGap}.`);
  });
  return [...partialGraphNotices(view), isDiff(stack) && comparisonNotice(view), ...lacks];
}

/** Why the picture may not show what the reader expects. @param {View} view */
function hint({ phase, moment, contents, finding, spotlight }) {
  const { name, sides } = phase.data;
  const more =
    state.level !== "everything" &&
    button("link", () => go({ level: "everything" }), "Draw everything");
  if (contents.total === 0) {
    return aside(
      more ? `The ${name} graph has no resources. ` : `The log shows no ${name} graph.`,
      more,
    );
  }
  if (finding && !spotlight) return aside(`The selected finding is not in ${name}.`);
  if (!moment.row || moment.sides.some((side) => sides[side]?.stepsGap)) return null;
  if (!moment.changesGraph()) return aside("This step changed no vertex or edge.");
  const isDrawn = [...contents.boxes, ...contents.arrows].some(
    ({ flips }) => moment.appraise(flips).touched,
  );
  return !isDrawn && aside("What this step changed is not in this drawing. ", more);
}

/** @param {View} view */
function showNotices(view) {
  fill(byId("notices"), gapNotices(view));
  fill(byId("hint"), [hint(view)]);
}

export function startCaption() {
  for (const redraw of [showLegend, showExtent, showNotices]) watchView(CONTENTS_KEYS, redraw);
}
