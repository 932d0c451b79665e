// The SVG for a box, an arrow and a tag. Their colours come from the classes that they are given.

import { shape } from "../dom.js";
import { pairwise } from "../model/collections.js";

/** @import {Axis, Point, Rect, Size} from "./layout.js" */
/** @typedef {{kind: "context" | "label", text: string}} Line */

const MOST_LETTERS = 34;
/** Labels are set in a monospaced font, at the sizes in picture.css. */
const LETTER_WIDTHS = { context: 6.4, label: 7.9, tag: 6.7 };
const LINE_HEIGHT = 14;
const HEAD_LENGTH = 9;
const PADDING = { x: 12, y: 6 };

/** Keys and notes come last and tell names apart, so the middle goes. @param {string} text */
function shortened(text) {
  const letters = [...text];
  if (letters.length <= MOST_LETTERS) return text;
  const half = MOST_LETTERS / 2;
  return [...letters.slice(0, half - 1), "…", ...letters.slice(-half)].join("");
}

/**
 * @param {{module: string, type: string, label: string}} parts
 * @param {boolean} isAction A resource's type is long, and gets a line of its own.
 * @returns {Line[]}
 */
export function linesOf({ module, type, label }, isAction) {
  const context = [module, isAction ? type : ""].filter(Boolean).map(shortened);
  const name = isAction || !type ? label : `${type}.${label}`;
  return [
    ...context.map((text) => /** @type {Line} */ ({ kind: "context", text })),
    { kind: "label", text: shortened(name) },
  ];
}

/**
 * @param {Line[]} lines
 * @returns {Size}
 */
export function sizeFor(lines) {
  // Chinese, Japanese and Korean letters, and emoji, take two columns.
  const columns = (/** @type {string} */ text) =>
    text.replace(/[\u{2e80}-\u{10ffff}]/gu, "..").length;
  const widths = lines.map(({ kind, text }) => columns(text) * LETTER_WIDTHS[kind]);
  return {
    width: Math.ceil(Math.max(...widths)) + 2 * PADDING.x,
    height: lines.length * LINE_HEIGHT + 2 * PADDING.y,
  };
}

/** Holds the sign that tells added from removed without colour. @param {Point} centre */
function badge({ x, y }) {
  const parts = [shape("circle", { r: 7.5 }), shape("text", { class: "sign", y: 4.5 })];
  return shape("g", { class: "badge", transform: `translate(${x} ${y})` }, ...parts);
}

/**
 * @param {{name: string, isAction: boolean}} box
 * @param {Line[]} lines
 * @param {Rect} rect
 */
export function boxShape({ name, isAction }, lines, { x, y, width, height }) {
  const rx = isAction ? 4 : 13;
  const halo = { x: -3, y: -3, width: width + 6, height: height + 6, rx: rx + 3 };
  const texts = lines.map(({ kind, text }, index) => {
    const baseline = PADDING.y + (index + 1) * LINE_HEIGHT - 3;
    return shape("text", { class: kind, x: width / 2, y: baseline }, text);
  });
  return shape(
    "g",
    { transform: `translate(${x} ${y})` },
    shape("title", {}, name),
    shape("rect", { class: "halo", ...halo }),
    shape("rect", { class: "body", width, height, rx }),
    ...texts,
    badge({ x: 2, y: 2 }),
    shape("text", { class: "note", x: width, y: height + 11 }),
  );
}

/** @param {Point} point */
const pointText = ({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** A point on the line that `arrowShape` draws. @param {Point[]} route */
function middleOf(route) {
  const [a, b] = [Math.floor, Math.ceil].map((round) => route[round((route.length - 1) / 2)]);
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

/**
 * A line that passes each point of the route along the axis.
 * @param {{from: string, to: string}} arrow
 * @param {Point[]} route
 * @param {Axis} axis
 */
export function arrowShape({ from, to }, route, axis) {
  const [last, tip] = route.slice(-2);
  const sign = Math.sign(tip[axis] - last[axis]) || 1;
  const base = { ...tip, [axis]: tip[axis] - sign * HEAD_LENGTH };
  const curves = pairwise([...route.slice(0, -1), base]).map(([start, end]) => {
    const halfway = { [axis]: (start[axis] + end[axis]) / 2 };
    return `C${[{ ...start, ...halfway }, { ...end, ...halfway }, end].map(pointText).join(" ")}`;
  });
  const d = `M${pointText(route[0])}${curves.join("")}`;
  const transform = `translate(${pointText(tip)}) rotate(${axis === "y" ? 90 : 0}) scale(${sign})`;
  return shape(
    "g",
    {},
    shape("title", {}, `${from} waits for ${to}`),
    shape("path", { class: "halo", d }),
    shape("path", { class: "line", d }),
    shape("path", { class: "head", d: `M0 0L${-HEAD_LENGTH} -4.5V4.5Z`, transform }),
    badge(middleOf(route)),
  );
}

/** @param {string} words */
export const tagSize = (words) => ({ width: words.length * LETTER_WIDTHS.tag + 14, height: 18 });

/**
 * A few words, tied to the stretch of an edge that runs beside them.
 * @param {string} words
 * @param {Rect} rect
 * @param {Point[]} route
 */
export function tagShapes(words, rect, route) {
  const centre = { x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 };
  const away = (/** @type {Point} */ { x, y }) => Math.hypot(x - centre.x, y - centre.y);
  const foot = middleOf(
    route
      .slice(1, -1)
      .sort((a, b) => away(a) - away(b))
      .slice(0, 2),
  );
  return [
    shape("path", { d: `M${pointText(foot)}L${pointText(centre)}` }),
    shape("rect", { ...rect, rx: 9 }),
    shape("text", { x: centre.x, y: centre.y + 4 }, words),
  ];
}
