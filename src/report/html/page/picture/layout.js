// Asks dagre where things go. It is told sizes and numbers, and never a name.

import { Graph, layout } from "@dagrejs/dagre";

/**
 * @typedef {{width: number, height: number}} Size
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & Size} Rect From its top left corner.
 * @typedef {"x" | "y"} Axis
 *
 * @typedef {object} Layout
 * @property {Axis} axis Along which the ranks follow one another, and arrows leave and arrive.
 * @property {Rect} bounds
 * @property {Rect[]} boxes
 * @property {Point[][]} routes From the edge of one box to that of the other.
 * @property {Rect | null} tag The room that was kept for it, beside its edge.
 *
 * @typedef {{edge: number, size: Size}} Tag
 */

/** At this scale or more, a drawing is easily read. */
export const READABLE_SCALE = 0.75;
const SPACING = { nodesep: 20, edgesep: 12, ranksep: 48, marginx: 10, marginy: 12 };
const MOST_STRETCH = 1.5;
const TAG_GAP = 10;
/** A phone's width, across which a path cannot be read. */
const NARROW = 500;
/** Lines keep this far from the corners of a box. */
const CORNER = 10;

/**
 * @param {Size} drawing
 * @param {Size} room
 */
export const scaleToFit = (drawing, room) =>
  Math.min(room.width / drawing.width, room.height / drawing.height);

/**
 * Where a line meets a box. dagre would let it leave through a side, and so pass behind the boxes
 * next to it as if it ended there.
 * @param {Rect} box
 * @param {Point} towards
 * @param {Axis} axis
 * @returns {Point}
 */
function portOf({ x, y, width, height }, towards, axis) {
  /** @type {(start: number, length: number, aim: number, isAlong: boolean) => number} */
  const place = (start, length, aim, isAlong) => {
    const offset = aim - (start + length / 2);
    if (isAlong) return offset < 0 ? start : start + length;
    const reach = Math.max(0, length / 2 - CORNER);
    return start + length / 2 + reach * Math.tanh(offset / (2 * length));
  };
  return {
    x: place(x, width, towards.x, axis === "x"),
    y: place(y, height, towards.y, axis === "y"),
  };
}

/**
 * A bend beside the tag becomes a straight stretch, so that no curve cuts across it.
 * @param {Point} bend
 * @param {Rect | null} tag
 * @param {Axis} axis
 * @param {number} way 1 if the line runs along the axis, and -1 if against it.
 */
function passing(bend, tag, axis, way) {
  const half = (tag?.[axis === "x" ? "width" : "height"] ?? 0) / 2;
  if (!tag || Math.abs(tag[axis] + half - bend[axis]) > 1) return [bend];
  return [-way, way].map((sign) => ({ ...bend, [axis]: bend[axis] + sign * half }));
}

/** The route of a vertex that waits for itself: round its top right corner. @param {Rect} box */
function loopAround({ x, y, width, height }) {
  const offsets = [
    [0, height / 2],
    [CORNER, 0],
    [0, -2 * CORNER],
    [-2 * CORNER, 0],
  ];
  return offsets.map(([right, down]) => ({ x: x + width + right, y: y + down }));
}

/**
 * @param {Size[]} sizes
 * @param {[number, number][]} edges
 * @param {Tag | null} tag
 * @param {Axis} axis
 * @param {Size} room
 * @returns {Layout}
 */
function layOutAlong(sizes, edges, tag, axis, room) {
  const graph = new Graph();
  graph.setGraph({ rankdir: axis === "y" ? "BT" : "RL", ...SPACING });
  sizes.forEach((size, index) => graph.setNode(`${index}`, { ...size }));
  /** dagre adds to each where it goes. @type {any[]} */
  const labels = edges.map((_, index) =>
    index === tag?.edge ? { ...tag.size, labelpos: "r", labeloffset: TAG_GAP } : {},
  );
  edges.forEach(([from, to], index) => {
    if (from !== to || index === tag?.edge) graph.setEdge(`${from}`, `${to}`, labels[index]);
  });
  layout(graph);

  // Room that is left over along the axis goes between the ranks, where it keeps lines apart.
  const whole = graph.graph();
  const spare = axis === "y" ? room.height / whole.height : room.width / whole.width;
  const factor = Math.min(MOST_STRETCH, spare / scaleToFit(whole, room));
  const stretched = (/** @type {Point} */ { x, y }) =>
    axis === "y" ? { x, y: y * factor } : { x: x * factor, y };

  /** @type {(centre: Point, size: Size) => Rect} */
  const rectAround = ({ x, y }, { width, height }) => ({
    x: x - width / 2,
    y: y - height / 2,
    width,
    height,
  });

  const boxes = sizes.map((size, index) => rectAround(stretched(graph.node(`${index}`)), size));
  const tagRect = tag && rectAround(stretched(labels[tag.edge]), tag.size);
  const routes = edges.map(([from, to]) => {
    if (from === to) return loopAround(boxes[from]);
    const points = graph.edge(`${from}`, `${to}`).points.slice(1, -1).map(stretched);
    const way = Math.sign(boxes[to][axis] - boxes[from][axis]);
    const bends = points.flatMap((/** @type {Point} */ point) =>
      passing(point, tagRect, axis, way),
    );
    const route = [
      portOf(boxes[from], bends[0], axis),
      ...bends,
      portOf(boxes[to], bends.at(-1), axis),
    ];
    // Between adjacent ranks one curve will do, unless it must avoid the edge that runs back.
    const isDirect = bends.length === 1 && !graph.hasEdge(`${to}`, `${from}`);
    return isDirect ? [route[0], route[2]] : route;
  });
  const { x: width, y: height } = stretched({ x: whole.width, y: whole.height });
  return {
    axis,
    bounds: { x: 0, y: 0, width, height },
    boxes,
    routes,
    tag: tagRect,
  };
}

/**
 * What is waited for stands on top or, where that suits a wide room far better, on the left.
 * @param {Size[]} sizes At least one.
 * @param {[number, number][]} edges
 * @param {Tag | null} tag
 * @param {Size} room
 */
export function layOut(sizes, edges, tag, room) {
  const upwards = layOutAlong(sizes, edges, tag, "y", room);
  const scale = scaleToFit(upwards.bounds, room);
  const isNarrow = room.width < NARROW;
  if (scale >= READABLE_SCALE || upwards.bounds.width <= room.width || isNarrow) return upwards;
  const sideways = layOutAlong(sizes, edges, tag, "x", room);
  return scaleToFit(sideways.bounds, room) > 1.1 * scale ? sideways : upwards;
}
