// Pan and zoom.

import { byId } from "./dom.js";

/** @import {Rect} from "./data.js" */

const MARGIN = 24;
const SMALLEST_SCALE = 0.03;
const LARGEST_SCALE = 4;
const LARGEST_FIT = 1.25;
const ZOOM_STEP = 1.3;
/** A pointer that moves less than this many pixels is clicking. */
const DRAG_THRESHOLD = 4;

const canvas = byId("canvas");
const camera = { x: 0, y: 0, scale: 1 };
/** What to keep in view when the window is resized; null once the reader has moved the view. */
let framed = /** @type {Rect | null} */ (null);

function aim() {
  byId("world").setAttribute(
    "transform",
    `translate(${camera.x} ${camera.y}) scale(${camera.scale})`,
  );
}

/** @param {Rect} rect */
export function frame(rect) {
  const [x, y, width, height] = (framed = rect);
  const room = canvas.getBoundingClientRect();
  const fitting = Math.min((room.width - 2 * MARGIN) / width, (room.height - 2 * MARGIN) / height);
  camera.scale = Math.max(SMALLEST_SCALE, Math.min(LARGEST_FIT, fitting));
  camera.x = room.width / 2 - (x + width / 2) * camera.scale;
  camera.y = room.height / 2 - (y + height / 2) * camera.scale;
  aim();
}

export const currentScale = () => camera.scale;

/**
 * Zooms about a point of the canvas, by default its middle.
 * @param {number} factor
 */
function zoom(factor, x = canvas.clientWidth / 2, y = canvas.clientHeight / 2) {
  const scale = Math.max(SMALLEST_SCALE, Math.min(LARGEST_SCALE, camera.scale * factor));
  camera.x = x - ((x - camera.x) * scale) / camera.scale;
  camera.y = y - ((y - camera.y) * scale) / camera.scale;
  camera.scale = scale;
  framed = null;
  aim();
}

/** @param {WheelEvent} event */
function zoomByWheel(event) {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
  const { left, top } = canvas.getBoundingClientRect();
  zoom(Math.exp(-pixels / 500), event.clientX - left, event.clientY - top);
}

function panByDragging() {
  /** @type {{x: number, y: number, cameraX: number, cameraY: number} | null} */
  let grip = null;
  canvas.addEventListener("pointerdown", ({ clientX, clientY }) => {
    grip = { x: clientX, y: clientY, cameraX: camera.x, cameraY: camera.y };
  });
  canvas.addEventListener("pointermove", ({ clientX, clientY, buttons, pointerId }) => {
    if (!grip || buttons !== 1) return;
    const [right, down] = [clientX - grip.x, clientY - grip.y];
    if (!canvas.hasPointerCapture(pointerId) && Math.hypot(right, down) < DRAG_THRESHOLD) return;
    // Capturing also keeps the end of a drag from clicking the box under it.
    canvas.setPointerCapture(pointerId);
    Object.assign(camera, { x: grip.cameraX + right, y: grip.cameraY + down });
    framed = null;
    aim();
  });
  window.addEventListener("pointerup", () => (grip = null));
}

export function startViewport() {
  panByDragging();
  canvas.addEventListener("wheel", zoomByWheel, { passive: false });
  byId("zoom-in").addEventListener("click", () => zoom(ZOOM_STEP));
  byId("zoom-out").addEventListener("click", () => zoom(1 / ZOOM_STEP));
  new ResizeObserver(() => framed && frame(framed)).observe(byId("stage"));
}
