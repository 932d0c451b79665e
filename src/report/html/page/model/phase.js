// One phase of a stack: every vertex and edge that any step of either side had, by name.

import { SIDES } from "../data.js";
import { byName, distinct, ensure } from "./collections.js";
import { FinishedGraph } from "./finished-graph.js";

/** @import {ChangeLists, Flips, Id, Listing, PhaseData, Row, Side, StepPlace, WalkData} from "../data.js" */
/**
 * @typedef {object} Vertex
 * @property {string} name
 * @property {Flips} flips
 * @property {string} action What it does to a resource, without the instance's key; or empty.
 * @property {string} resource
 * @property {string[]} goTypes By side.
 * @property {Arrow[]} targets
 * @property {Arrow[]} sources
 *
 * @typedef {{from: string, to: string, flips: Flips}} Arrow
 * @typedef {{removed: Listing<string[]>, added: Listing<string[]>}} Changes
 */

/**
 * Whether a side has a thing after a step.
 * @param {Flips} flips
 * @param {Side} side
 */
export const isPresent = (flips, side, step = Infinity) =>
  flips[side].filter((flip) => flip <= step).length % 2 === 1;

/** @returns {Changes} */
const noChanges = () => ({ removed: { total: 0, items: [] }, added: { total: 0, items: [] } });

/**
 * @param {Changes} changes
 * @param {boolean} isAdded
 * @param {string[]} item
 */
function record(changes, isAdded, item) {
  const listing = isAdded ? changes.added : changes.removed;
  listing.total = listing.items.push(item);
}

/** @param {Changes} changes */
export const sizeOf = ({ removed, added }) => removed.total + added.total;

/**
 * The names that changes touch, in the order in which they are listed.
 * @param {Changes[]} all
 */
export const namesIn = (...all) =>
  distinct(all.flatMap(({ removed, added }) => [removed.items, added.items]).flat(2));

/** @param {string} name */
export const withoutKeys = (name) => name.replace(/\[(?:\d+|"(?:[^"\\]|\\.)*")\]/g, "");

export class Phase {
  /** @type {Map<string, Vertex>} */
  vertices = new Map();
  /** By action and by resource. @type {Map<string, string[]>} */
  #members = new Map();
  /** By side and step. @type {Changes[][]} */
  #stepChanges;
  /** From the old finished graph to the new. */
  graphChanges = noChanges();

  /**
   * @param {PhaseData} data
   * @param {(id: Id) => string} nameOf
   */
  constructor(data, nameOf) {
    this.data = data;
    this.nameOf = nameOf;
    this.plumbing = new Set(data.plumbing.map(nameOf));
    this.finished = data.sides.map((side) => side && new FinishedGraph(side.finished, nameOf));
    this.#stepChanges = data.sides.map((side) => side?.steps.map(noChanges) ?? []);
    this.#readVertices();
    this.#readEdges();
  }

  #readVertices() {
    for (const [id, lifetime, ...ids] of this.data.vertices) {
      const [name, action, resource, ...goTypes] = [id, ...ids].map(this.nameOf);
      const flips = this.data.lifetimes[lifetime];
      this.vertices.set(name, { name, flips, action, resource, goTypes, targets: [], sources: [] });
      for (const whole of distinct([action, resource]).filter(Boolean)) {
        ensure(this.#members, whole, () => []).push(name);
      }
      this.#recordChanges([name], flips);
    }
  }

  #readEdges() {
    for (const [lifetime, ...ids] of this.data.edges) {
      const [from, ...targets] = ids.map(this.nameOf);
      for (const to of targets) {
        const arrow = { from, to, flips: this.data.lifetimes[lifetime] };
        this.vertices.get(from)?.targets.push(arrow);
        this.vertices.get(to)?.sources.push(arrow);
        this.#recordChanges([from, to], arrow.flips);
      }
    }
  }

  /**
   * @param {string[]} item
   * @param {Flips} flips
   */
  #recordChanges(item, flips) {
    for (const side of SIDES) {
      flips[side].forEach((step, turn) => {
        const changes = this.#stepChanges[side].at(step);
        if (changes) record(changes, turn % 2 === 0, item);
      });
    }
    const [inOld, inNew] = SIDES.map((side) => isPresent(flips, side));
    if (inOld !== inNew && !this.data.notCompared.graph) record(this.graphChanges, inNew, item);
  }

  /** A resource that is replaced has two boxes, so there they are not counted as resources. */
  actionNoun() {
    const actions = this.finished.flatMap((graph) => [...(graph?.actions ?? [])]);
    return actions.some((name) => name.endsWith(")")) ? "action" : "resource";
  }

  /** Whether either side's finished graph does anything to a resource. */
  hasActions() {
    return this.finished.some((graph) => graph && graph.actions.size > 0);
  }

  /**
   * The vertices that go by a name, or belong to the action or resource of that name.
   * @param {string} name
   */
  verticesOf(name) {
    const names = distinct([name, ...(this.#members.get(name) ?? [])]);
    return names.flatMap((it) => this.vertices.get(it) ?? []);
  }

  /**
   * An instance's resource, if the graph has no vertex for the instance itself, as a plan's has not.
   * Any other name is its own.
   * @param {string} name
   */
  wholeOf(name) {
    const whole = withoutKeys(name);
    return this.verticesOf(name).length === 0 && this.verticesOf(whole).length > 0 ? whole : name;
  }

  /**
   * What the finished graphs call it. A resource that is only destroyed goes by its destruction.
   * @param {string} name
   */
  finishedNamesOf(name) {
    const vertices = this.verticesOf(name);
    if (vertices.some((it) => it.action === name || (it.name === name && it.resource !== name)))
      return [name];
    const actions = distinct(vertices.map(({ action }) => action).filter(Boolean));
    return actions.length > 0 ? actions : vertices.map((it) => it.name);
  }

  /**
   * The visits of a vertex or a resource, by name. `evals` is missing where they are not certain.
   * @param {string} node
   * @param {WalkData | undefined} walk
   */
  visitsOf(node, walk) {
    const { nameOf } = this;
    const names = new Set([node, ...this.verticesOf(node).map(({ name }) => name)]);
    return (walk?.visits ?? [])
      .filter(([name, resource]) => names.has(nameOf(name)) || nameOf(resource) === node)
      .map(([name, , sequence]) => ({
        name: nameOf(name),
        evals: walk?.sequences[sequence]?.map(nameOf),
      }))
      .sort((a, b) => byName(a.name, b.name));
  }

  /** @param {ChangeLists} lists */
  named({ removed, added }) {
    /** @param {Listing<Id[]>} listing */
    const name = ({ total, items }) => ({ total, items: items.map((ids) => ids.map(this.nameOf)) });
    return { removed: name(removed), added: name(added) };
  }

  /**
   * What a side does in a row, if anything.
   * @param {Row} row
   * @param {Side} side
   */
  stepAt({ steps }, side) {
    const index = steps[side];
    const step = index === null ? undefined : this.data.sides[side]?.steps[index];
    return step && { ...step, changes: this.#stepChanges[side][index ?? 0] };
  }

  /** @param {StepPlace} place */
  rowOf({ side, step }) {
    return this.data.rows.findIndex(({ steps }) => steps[side] === step);
  }

  /**
   * The last step that a side has done at a row. Without a graph for each step, it is at its end.
   * @param {Side} side
   * @param {number | null} row
   */
  stageAt(side, row) {
    if (row === null || this.data.sides[side]?.stepsGap !== "") return Infinity;
    return Math.max(-1, ...this.data.rows.slice(0, row + 1).map(({ steps }) => steps[side] ?? -1));
  }
}
