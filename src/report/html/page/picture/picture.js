// The picture. It is laid out again only when its boxes or arrows change; steps and choices
// otherwise change classes alone, which is why it holds still.

import { byId, figure, fill, shape } from "../dom.js";
import { go } from "../navigation.js";
import { currentView, isMatch, CONTENTS_KEYS, state, watchView } from "../state.js";
import { layOut, READABLE_SCALE, scaleToFit } from "./layout.js";
import { arrowShape, boxShape, linesOf, sizeFor, tagShapes, tagSize } from "./shapes.js";
import { frame, frameReadably, isInView, roomOnScreen } from "./viewport.js";

/** @import {View} from "../state.js" */
/** @import {Layout, Rect} from "./layout.js" */

/** @type {Record<string, string>} */
const SIGNS = { added: "+", removed: "−", dropped: "×" };
/** @type {Record<string, string>} */
const BLAME_WORDS = {
  cycle: "closes the cycle",
  "ordering-added": "new edge",
  "ordering-reversed": "reversed here",
};

/** @type {{key: string, layout: Layout | null, boxes: Element[], arrows: Element[]}} */
let drawn = { key: "", layout: null, boxes: [], arrows: [] };

/** @param {string[]} ends */
const edgeKey = (...ends) => ends.join("\n");

/** The edge on which the finding turns, by its index, and the words for it. @param {View} view */
function blameIn({ contents: { arrows, lit }, finding }) {
  const edge = arrows.findIndex(({ from, to }) => from === lit.blamed?.[0] && to === lit.blamed[1]);
  return finding && edge >= 0 ? { edge, words: BLAME_WORDS[finding.check] ?? "breaks here" } : null;
}

/**
 * @param {View} view
 * @returns {boolean} Whether the layout is a new one.
 */
function draw(view) {
  const { boxes, arrows } = view.contents;
  const blame = blameIn(view);
  const indices = new Map(boxes.map(({ name }, index) => [name, index]));
  const edges = arrows.map(
    ({ from, to }) => /** @type {[number, number]} */ ([indices.get(from), indices.get(to)]),
  );
  const key = JSON.stringify([state.stack, [...indices.keys()], edges, blame]);
  if (key === drawn.key) return false;

  const lines = boxes.map(({ name, isAction }) => linesOf(view.graphs.partsOf(name), isAction));
  const tag = blame && { edge: blame.edge, size: tagSize(blame.words) };
  const layout = boxes.length > 0 ? layOut(lines.map(sizeFor), edges, tag, roomOnScreen()) : null;
  drawn = {
    key,
    layout,
    boxes: layout?.boxes.map((rect, index) => boxShape(boxes[index], lines[index], rect)) ?? [],
    arrows:
      layout?.routes.map((route, index) => arrowShape(arrows[index], route, layout.axis)) ?? [],
  };
  boxes.forEach(({ name }, index) =>
    drawn.boxes[index].addEventListener("click", () => go({ node: name })),
  );
  fill(byId("world"), [...drawn.arrows, ...drawn.boxes, shape("g", { id: "tag" })]);
  return true;
}

/**
 * @param {Element} part
 * @param {string} status
 * @param {Record<string, boolean>} flags
 */
function dress(part, status, flags) {
  const classes = Object.keys(flags).filter((flag) => flags[flag]);
  part.setAttribute("class", [status, ...classes].join(" "));
  part.querySelector(".sign")?.replaceChildren(SIGNS[status] ?? "");
}

/** @param {View} view */
function tagBlamedEdge(view) {
  const tag = fill(byId("tag"), []);
  const blame = blameIn(view);
  if (!blame || !drawn.layout?.tag || drawn.arrows[blame.edge].matches(".absent")) return;
  drawn.arrows[blame.edge].classList.add("blamed");
  fill(tag, tagShapes(blame.words, drawn.layout.tag, drawn.layout.routes[blame.edge]));
}

/** @param {View} view */
function paint(view) {
  const { contents, moment, spotlight, graphs, phase } = view;
  const [lit, chosen] = [new Set(contents.lit.names), new Set(contents.chosen)];
  const litEdges = new Set(contents.lit.edges.map((edge) => edgeKey(...edge)));
  // While stepping, what each step does elsewhere matters too.
  const dims = spotlight !== null && lit.size > 0 && !moment.row && chosen.size === 0;
  contents.boxes.forEach(({ name, flips, undrawn }, index) => {
    const { status, touched } = moment.appraise(flips);
    dress(drawn.boxes[index], status, {
      box: true,
      touched,
      "on-path": lit.has(name),
      dimmed: dims && !lit.has(name) && !isMatch(name),
      match: isMatch(name),
      chosen: chosen.has(name),
    });
    const isOff = graphs.switchedOff.has(phase.vertices.get(name)?.resource ?? "");
    const notes = [isOff && "switched off", undrawn > 0 && `${figure(undrawn)} more`];
    drawn.boxes[index].querySelector(".note")?.replaceChildren(notes.filter(Boolean).join(", "));
  });
  contents.arrows.forEach(({ from, to, flips }, index) => {
    const { status, touched } = moment.appraise(flips);
    const isAside = chosen.size > 0 && !chosen.has(from) && !chosen.has(to);
    dress(drawn.arrows[index], status, {
      arrow: true,
      touched,
      "on-path": litEdges.has(edgeKey(from, to)),
      dimmed: isAside || (dims && !(lit.has(from) && lit.has(to))),
    });
  });
  tagBlamedEdge(view);
}

/**
 * What encloses some boxes, with a margin; null if none of them is drawn.
 * @param {View} view
 * @param {string[]} names
 * @returns {Rect | null}
 */
function boundsOf({ contents }, names) {
  const rects =
    drawn.layout?.boxes.filter((_, at) => names.includes(contents.boxes[at].name)) ?? [];
  if (rects.length === 0) return null;
  const x = Math.min(...rects.map((rect) => rect.x)) - 20;
  const y = Math.min(...rects.map((rect) => rect.y)) - 10;
  const width = Math.max(...rects.map((rect) => rect.x + rect.width)) + 20 - x;
  const height = Math.max(...rects.map((rect) => rect.y + rect.height)) + 10 - y;
  return { x, y, width, height };
}

/** Shows all of the drawing, unless that leaves what was chosen too small. @param {View} view */
function aim(view) {
  const { chosen, lit, arrows } = view.contents;
  if (!drawn.layout) return;
  const neighbours = arrows
    .filter(({ from, to }) => chosen.includes(from) || chosen.includes(to))
    .flatMap(({ from, to }) => [from, to]);
  const wanted = boundsOf(view, chosen.length > 0 ? [...chosen, ...neighbours] : lit.names);
  const isReadable = scaleToFit(drawn.layout.bounds, roomOnScreen()) >= READABLE_SCALE;
  const [top] = drawn.layout.boxes.toSorted((a, b) => a.y - b.y || a.x - b.x);
  const chief = boundsOf(view, [...chosen, ...lit.names].slice(0, 1)) ?? top;
  frameReadably(isReadable || !wanted ? drawn.layout.bounds : wanted, chief);
}

/** @param {View} view */
function redraw(view) {
  const isNew = draw(view);
  paint(view);
  if (isNew) aim(view);
}

/** @param {View} view */
function revealChoice(view) {
  const { chosen, lit } = view.contents;
  const wanted = boundsOf(view, chosen.length > 0 ? chosen : lit.names);
  if (wanted && !isInView(wanted)) aim(view);
}

export function startPicture() {
  watchView([...CONTENTS_KEYS, "query"], redraw);
  watchView(["finding", "node"], revealChoice);
  byId("zoom-fit").addEventListener(
    "click",
    () => currentView() && drawn.layout && frame(drawn.layout.bounds),
  );
}
