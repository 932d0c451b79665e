// Everything in a stack that can be searched for, drawn or not.

import { SIDES } from "../data.js";
import { byName, ensure } from "./collections.js";
import { unpack } from "./stack-graphs.js";

/** @import {Graphs, PhaseData, Stack, StepPlace} from "../data.js" */
/**
 * @typedef {"stack" | "resource" | "step" | "finding" | "vertex" | "eval"} Kind
 *
 * @typedef {object} Entry
 * @property {Kind} kind
 * @property {string} text
 * @property {string} [keywords] What else it is found by.
 * @property {number[]} phases Those that have it.
 * @property {number} [finding]
 * @property {StepPlace[]} [steps]
 * @property {Map<number, string>} [vertices] For an eval, by phase, a vertex that did it.
 */

/** In the order in which results are listed. @type {Kind[]} */
export const KINDS = ["stack", "resource", "step", "finding", "vertex", "eval"];

class GraphEntries {
  /** @type {Map<string, Entry>} */
  entries = new Map();

  /** @param {Graphs} graphs */
  constructor(graphs) {
    this.nameOf = unpack(graphs).nameOf;
    graphs.phases.forEach((data, phase) => this.#addActions(data, phase));
    graphs.phases.forEach((data, phase) => this.#addOthers(data, phase));
  }

  /**
   * @param {Kind} kind
   * @param {string} text
   * @param {number} phase
   */
  #add(kind, text, phase) {
    const entry = ensure(this.entries, `${kind} ${text}`, () => ({ kind, text, phases: [] }));
    if (!entry.phases.includes(phase)) entry.phases.push(phase);
    return entry;
  }

  /**
   * @param {number} id
   * @param {number} phase
   */
  #addVertex(id, phase) {
    const name = this.nameOf(id);
    this.#add(this.entries.has(`resource ${name}`) ? "resource" : "vertex", name, phase);
  }

  /**
   * @param {PhaseData} data
   * @param {number} phase
   */
  #addActions({ sides }, phase) {
    for (const [action] of sides.flatMap((side) => side?.finished.actions ?? [])) {
      this.#add("resource", this.nameOf(action), phase);
    }
  }

  /**
   * @param {PhaseData} data
   * @param {number} phase
   */
  #addOthers({ vertices, sides }, phase) {
    for (const [name] of vertices) this.#addVertex(name, phase);
    for (const side of SIDES) {
      const { steps = [], walk } = sides[side] ?? {};
      steps.forEach(({ name }, step) =>
        (this.#add("step", name, phase).steps ??= []).push({ phase, side, step }),
      );
      const seen = new Set();
      for (const [name, , sequence] of walk?.visits ?? []) {
        this.#addVertex(name, phase);
        if (seen.has(sequence)) continue;
        seen.add(sequence);
        for (const id of walk?.sequences[sequence] ?? []) {
          const entry = this.#add("eval", this.nameOf(id), phase);
          (entry.vertices ??= new Map()).set(phase, this.nameOf(name));
        }
      }
    }
  }
}

/**
 * @param {Stack} stack
 * @returns {Entry[]}
 */
function entriesOf({ label, findings, graphs }) {
  const inGraphs = graphs ? [...new GraphEntries(graphs).entries.values()] : [];
  for (const entry of inGraphs) {
    const resource = entry.kind === "resource" && entry.text.replace(/ \(destroy\)$/, "");
    if (graphs && resource) entry.keywords = unpack(graphs).places.get(resource);
  }
  return [
    { kind: "stack", text: label, phases: [] },
    ...findings.items.map(
      ({ message, check, place }, finding) =>
        /** @type {Entry} */ ({
          kind: "finding",
          text: message,
          keywords: `${check} ${place}`,
          phases: [],
          finding,
        }),
    ),
    ...inGraphs.sort((a, b) => byName(a.text, b.text)),
  ];
}

/** @type {Map<Stack, Entry[]>} */
const indexed = new Map();

/** @param {Stack} stack */
export const searchIndex = (stack) => ensure(indexed, stack, () => entriesOf(stack));
