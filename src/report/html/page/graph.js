// The picture. A drawing's elements are made once; steps and choices only change their classes,
// which is why the layout holds still.

import { byId, element, fill, shape } from "./dom.js";
import { appraiser, currentDrawing, currentPhase, isMatch, state, update, watch } from "./state.js";
import { currentScale, frame } from "./viewport.js";

/** @import {Box, Drawing, Layout, NamedEdge, Rect} from "./data.js" */

/** @type {Record<string, string>} */
const SIGNS = { added: "+", removed: "−", dropped: "×" };
/** @type {Record<string, string>} */
const BLAME_WORDS = {
  cycle: "closes the cycle",
  "ordering-added": "new edge",
  "ordering-reversed": "reversed here",
};
const READABLE_SCALE = 0.62;
const TAG_LETTER_WIDTH = 6.7;

/** @type {{boxes: Element[], arrows: Element[]}} */
let drawn = { boxes: [], arrows: [] };

/**
 * @param {number} x
 * @param {number} y
 */
function badge(x, y) {
  const parts = [shape("circle", { r: 7.5 }), shape("text", { class: "sign", y: 4.5 })];
  return shape("g", { class: "badge", transform: `translate(${x} ${y})` }, ...parts);
}

/**
 * @param {Box} box
 * @param {Rect} rect
 */
function boxShape(box, [x, y, width, height]) {
  const middle = width / 2;
  const rx = box.action ? 6 : height / 2;
  return shape(
    "g",
    { transform: `translate(${x} ${y})` },
    shape("title", {}, box.name),
    shape("rect", {
      class: "halo",
      x: -3,
      y: -3,
      width: width + 6,
      height: height + 6,
      rx: rx + 3,
    }),
    shape("rect", { class: "body", width, height, rx }),
    box.type && shape("text", { class: "type", x: middle, y: 14 }, box.type),
    shape("text", { class: "label", x: middle, y: box.type ? 29 : 23 }, box.label),
    badge(2, 2),
  );
}

/**
 * A point near the middle of a curve.
 * @param {number[]} curve
 */
function middleOf(curve) {
  const pieces = (curve.length - 4) / 6;
  const start = Math.floor(pieces / 2) * 6;
  return [start, start + 1].map((at) =>
    pieces % 2 === 0
      ? curve[at]
      : (curve[at] + 3 * curve[at + 2] + 3 * curve[at + 4] + curve[at + 6]) / 8,
  );
}

/** @param {number[]} curve */
function arrowShape(curve) {
  const d = `M${curve.slice(0, 2).join(" ")}C${curve.slice(2, -2).join(" ")}`;
  const [baseX, baseY, tipX, tipY] = curve.slice(-4);
  const degrees = (Math.atan2(tipY - baseY, tipX - baseX) * 180) / Math.PI;
  const transform = `translate(${tipX} ${tipY}) rotate(${degrees.toFixed(1)})`;
  const [x, y] = middleOf(curve);
  return shape(
    "g",
    {},
    shape("path", { class: "halo", d }),
    shape("path", { class: "line", d }),
    shape("path", { class: "head", d: "M0 0L-10 -4V4Z", transform }),
    badge(x, y),
  );
}

/**
 * @param {Drawing} drawing
 * @param {Layout} layout
 */
function drawShapes(drawing, layout) {
  const frames = layout.frames.map(({ rect: [x, y, width, height] }) =>
    shape("rect", { class: "frame", x, y, width, height, rx: 10 }),
  );
  const captions = layout.frames.map(({ caption, rect: [x, y] }) =>
    shape("text", { class: "module", x: x + 9, y: y + 15 }, caption),
  );
  drawn = {
    boxes: drawing.boxes.map((box, index) => boxShape(box, layout.boxes[index])),
    arrows: layout.curves.map(arrowShape),
  };
  fill(byId("world"), [
    ...frames,
    ...drawn.arrows,
    ...captions,
    ...drawn.boxes,
    shape("g", { id: "tag" }),
  ]);
}

/**
 * Without a layout, the same things stand in a list.
 * @param {Drawing} drawing
 */
function drawList({ boxes, arrows, trouble }) {
  /** @param {(string | Node)[]} parts */
  const line = (...parts) => element("div", "", element("span", "sign"), ...parts);
  drawn = {
    boxes: boxes.map(({ name }) => line(name)),
    arrows: arrows.map(({ from, to }) =>
      line(boxes[from].name, element("i", "", " waits for "), boxes[to].name),
    ),
  };
  fill(byId("edge-list"), [
    element("p", "notice", trouble),
    element("h3", "", "Edges"),
    ...drawn.arrows,
    element("h3", "", "Nodes"),
    ...drawn.boxes,
  ]);
}

function draw() {
  const drawing = currentDrawing();
  const { layout } = drawing;
  byId("world").replaceChildren();
  byId("edge-list").replaceChildren();
  byId("edge-list").hidden = layout !== undefined;
  byId("stage").classList.toggle("listed", !layout);
  if (layout) drawShapes(drawing, layout);
  else drawList(drawing);
  drawing.boxes.forEach(({ name }, index) =>
    drawn.boxes[index].addEventListener("click", () =>
      update({ box: state.box === name ? null : name }),
    ),
  );
}

/** @param {NamedEdge} edge */
const edgeKey = (edge) => edge.join("\n");

/** The boxes and the edges that the chosen finding is about; without one, those of --focus. */
function spotlight() {
  const { finding } = state;
  const { kind, boxes } = currentDrawing();
  if (finding?.phase !== state.phase) {
    const focus = boxes.filter(({ inFocus }) => inFocus).map(({ name }) => name);
    return { names: new Set(focus), edges: new Set() };
  }
  const isOrdering = kind === "ordering" && finding.ends[0] !== "";
  const wanted = (isOrdering ? finding.ends : finding.vertices) ?? [];
  return {
    names: new Set(boxes.map(({ name }) => name).filter((name) => wanted.includes(name))),
    edges: new Set((isOrdering ? [finding.ends] : (finding.path ?? [])).map(edgeKey)),
  };
}

/**
 * @param {Element} part
 * @param {string} status
 * @param {Record<string, boolean>} flags
 */
function dress(part, status, flags) {
  const classes = Object.keys(flags).filter((flag) => flags[flag]);
  part.setAttribute("class", [status, ...classes].join(" "));
  const sign = part.querySelector(".sign");
  if (sign) sign.textContent = SIGNS[status] ?? "";
}

/** Points at the edge on which the finding turns. */
function tagBlamedEdge() {
  const { boxes, arrows, layout } = currentDrawing();
  const { finding } = state;
  if (!layout) return;
  const tag = fill(byId("tag"), []);
  if (!finding?.blamed) return;
  const [from, to] = finding.blamed;
  const blamed = arrows.findIndex((it) => boxes[it.from].name === from && boxes[it.to].name === to);
  // Any edge of a cycle may come last, but the one that the old run never had is the news.
  const isNews = finding.check === "cycle" && !currentPhase().notComparable.steps;
  const news = arrows.findIndex(
    ({ flips }, at) => isNews && flips[0].length === 0 && drawn.arrows[at].matches(".on-path"),
  );
  const index = news >= 0 ? news : blamed;
  if (!drawn.arrows[index]?.matches(".on-path:not(.absent)")) return;
  const words = BLAME_WORDS[finding.check] ?? "breaks here";
  const [x, y] = middleOf(layout.curves[index]);
  const width = words.length * TAG_LETTER_WIDTH + 14;
  // The edge that replaced it often runs right beside it.
  const twin = arrows.findIndex(
    (it) => it.from === arrows[index].to && it.to === arrows[index].from,
  );
  const left = twin >= 0 && middleOf(layout.curves[twin])[0] > x ? x - 12 - width : x + 12;
  fill(tag, [
    shape("rect", { x: left, y: y - 9, width, height: 18, rx: 9 }),
    shape("text", { x: left + width / 2, y: y + 4 }, words),
  ]);
}

function paint() {
  const { boxes, arrows } = currentDrawing();
  const appraise = appraiser();
  const { names, edges } = spotlight();
  // While stepping, what each step does elsewhere matters too.
  const dims =
    state.finding?.phase === state.phase &&
    names.size > 0 &&
    state.row === null &&
    state.box === null;
  boxes.forEach(({ name, flips }, index) => {
    const { status, touched } = appraise(flips);
    dress(drawn.boxes[index], status, {
      box: true,
      touched,
      "on-path": names.has(name),
      dimmed: dims && !names.has(name) && !isMatch(name),
      match: isMatch(name),
      chosen: name === state.box,
    });
  });
  arrows.forEach(({ from, to, flips }, index) => {
    const { status, touched } = appraise(flips);
    /** @type {NamedEdge} */
    const ends = [boxes[from].name, boxes[to].name];
    const isAside = state.box !== null && !ends.includes(state.box);
    dress(drawn.arrows[index], status, {
      arrow: true,
      touched,
      "on-path": edges.has(edgeKey(ends)),
      dimmed: isAside || (dims && !ends.every((name) => names.has(name))),
    });
  });
  tagBlamedEdge();
}

/**
 * Brings boxes into view.
 * @param {(name: string) => boolean} isWanted
 */
export function reveal(isWanted) {
  const { boxes, layout } = currentDrawing();
  if (!layout) {
    drawn.boxes[boxes.findIndex(({ name }) => isWanted(name))]?.scrollIntoView({
      block: "nearest",
    });
    return;
  }
  const rects = layout.boxes.filter((_, index) => isWanted(boxes[index].name));
  if (rects.length === 0) return;
  const [left, top] = [0, 1].map((axis) => Math.min(...rects.map((rect) => rect[axis])));
  const [right, bottom] = [0, 1].map((axis) =>
    Math.max(...rects.map((rect) => rect[axis] + rect[axis + 2])),
  );
  frame([left - 40, top - 20, right - left + 80, bottom - top + 40]);
}

function fitAll() {
  const { layout, boxes } = currentDrawing();
  if (layout && boxes.length > 0) frame(layout.bounds);
}

/** Shows all of the drawing, unless that leaves a finding too small to read. */
function fitFinding() {
  fitAll();
  const { names } = spotlight();
  if (currentDrawing().layout && currentScale() < READABLE_SCALE) reveal((name) => names.has(name));
}

export function startGraph() {
  watch(["phase", "drawing"], draw);
  watch(["phase", "drawing", "row", "side", "finding", "box", "query"], paint);
  watch(["phase", "drawing", "finding"], fitFinding);
  byId("zoom-fit").addEventListener("click", fitAll);
}
