// Pan and zoom, by mouse, wheel, fingers and buttons.

import { byId } from "../dom.js";
import { READABLE_SCALE, scaleToFit } from "./layout.js";

/** @import {Point, Rect} from "./layout.js" */

const MARGIN = 10;
const SMALLEST_SCALE = 0.02;
const LARGEST_SCALE = 4;
const LARGEST_FIT = 1.2;
const ZOOM_STEP = 1.3;
/** Below this, the smaller lines of a box cannot be made out. */
const LEAST_LEGIBLE = 0.65;
const PAN_STEP = 60;
/** @type {Record<string, [number, number] | undefined>} */
const PAN_KEYS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** A pointer that moves less than this many pixels is clicking. */
const DRAG_THRESHOLD = 5;

const canvas = byId("canvas");
const camera = { x: 0, y: 0, scale: 1 };
/** What to keep in view when the canvas is resized; null once the reader has moved the view. */
let framed = /** @type {Rect | null} */ (null);

function render() {
  const { x, y, scale } = camera;
  byId("world").setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
}

export function roomOnScreen() {
  const { width, height } = canvas.getBoundingClientRect();
  return { width: Math.max(1, width - 2 * MARGIN), height: Math.max(1, height - 2 * MARGIN) };
}

/** @param {Rect} rect */
export function frame(rect) {
  const room = roomOnScreen();
  framed = rect;
  camera.scale = Math.max(SMALLEST_SCALE, Math.min(LARGEST_FIT, scaleToFit(rect, room)));
  camera.x = MARGIN + room.width / 2 - (rect.x + rect.width / 2) * camera.scale;
  camera.y = MARGIN + room.height / 2 - (rect.y + rect.height / 2) * camera.scale;
  render();
}

/**
 * All of a rectangle or, if that could not be read, as much of it as can be, around its chief part.
 * @param {Rect} rect
 * @param {Rect} chief
 */
export function frameReadably(rect, chief) {
  const room = roomOnScreen();
  if (scaleToFit(rect, room) >= LEAST_LEGIBLE) return frame(rect);
  /** @type {(start: "x" | "y", size: "width" | "height") => Partial<Rect>} */
  const cut = (start, size) => {
    const length = Math.min(rect[size], room[size] / READABLE_SCALE);
    const centred = chief[start] + (chief[size] - length) / 2;
    return {
      [start]: Math.max(rect[start], Math.min(centred, rect[start] + rect[size] - length)),
      [size]: length,
    };
  };
  return frame({ ...rect, ...cut("x", "width"), ...cut("y", "height") });
}

/** Whether all of it is on the canvas, and large enough to read. @param {Rect} rect */
export function isInView({ x, y, width, height }) {
  const { scale } = camera;
  const room = canvas.getBoundingClientRect();
  const [left, top] = [camera.x + x * scale, camera.y + y * scale];
  const fits = left + width * scale <= room.width && top + height * scale <= room.height;
  return left >= 0 && top >= 0 && fits && scale >= READABLE_SCALE;
}

/**
 * Scales the picture, and moves what was at one point of the canvas to another.
 * @param {number} factor
 * @param {Point} from
 */
function move(factor, from, to = from) {
  const scale = Math.max(SMALLEST_SCALE, Math.min(LARGEST_SCALE, camera.scale * factor));
  camera.x = to.x - ((from.x - camera.x) * scale) / camera.scale;
  camera.y = to.y - ((from.y - camera.y) * scale) / camera.scale;
  camera.scale = scale;
  framed = null;
  render();
}

/** @param {MouseEvent} event */
function pointOf({ clientX, clientY }) {
  const { left, top } = canvas.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

/** @param {WheelEvent} event */
function zoomByWheel(event) {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
  // A pinch on a touchpad arrives as small turns of the wheel, with the control key.
  move(Math.exp(-pixels / (event.ctrlKey ? 150 : 500)), pointOf(event));
}

/** @param {KeyboardEvent} event */
function panByKey(event) {
  const way = PAN_KEYS[event.key];
  if (!way || event.altKey || event.metaKey) return;
  event.preventDefault();
  move(1, { x: 0, y: 0 }, { x: way[0] * PAN_STEP, y: way[1] * PAN_STEP });
}

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** One pointer pans, and two also zoom. */
function followPointers() {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  const grip = () => {
    const [a, b = a] = pointers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: distance(a, b) || 1 };
  };
  let isDragging = false;
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, pointOf(event));
    isDragging = pointers.size > 1;
  });
  canvas.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last || event.buttons === 0) return;
    isDragging ||= distance(last, pointOf(event)) >= DRAG_THRESHOLD;
    if (!isDragging) return;
    // Capturing also keeps the end of a drag from clicking the box under it.
    canvas.setPointerCapture(event.pointerId);
    const before = grip();
    pointers.set(event.pointerId, pointOf(event));
    move(grip().span / before.span, before, grip());
  });
  const release = (/** @type {PointerEvent} */ { pointerId }) => pointers.delete(pointerId);
  window.addEventListener("pointerup", release);
  window.addEventListener("pointercancel", release);
}

export function startViewport() {
  const middle = () => ({ x: canvas.clientWidth / 2, y: canvas.clientHeight / 2 });
  followPointers();
  canvas.addEventListener("keydown", panByKey);
  canvas.addEventListener("wheel", zoomByWheel, { passive: false });
  byId("zoom-in").addEventListener("click", () => move(ZOOM_STEP, middle()));
  byId("zoom-out").addEventListener("click", () => move(1 / ZOOM_STEP, middle()));
  new ResizeObserver(() => framed && frame(framed)).observe(byId("stage"));
}
