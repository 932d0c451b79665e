// What the C++ side wrote into the page. Pairs are indexed by side: old, then new.

/**
 * @typedef {0 | 1} Side
 * @typedef {[string, string]} NamedEdge The first waits for the second.
 * @typedef {[number, number, number, number]} Rect x, y, width and height.
 * @typedef {[number[], number[]]} Flips The steps at which a thing comes and goes in turn.
 * @typedef {[Side, number]} StepPlace
 */
/**
 * @template T
 * @typedef {{total: number, items: T[]}} Listing The first items of a longer list.
 */
/**
 * @typedef {object} Changes
 * @property {Listing<string>} addedNodes
 * @property {Listing<string>} removedNodes
 * @property {Listing<NamedEdge>} addedEdges
 * @property {Listing<NamedEdge>} removedEdges
 *
 * @typedef {object} Box
 * @property {string} name
 * @property {string} type
 * @property {string} label
 * @property {string} action
 * @property {[string, string]} goTypes
 * @property {Flips} flips
 * @property {boolean} [inFocus] Named by --focus.
 *
 * @typedef {{from: number, to: number, flips: Flips}} Arrow
 *
 * @typedef {object} Layout
 * @property {Rect} bounds
 * @property {Rect[]} boxes
 * @property {{caption: string, rect: Rect}[]} frames
 * @property {number[][]} curves x and y in turn: Bézier control points, then the arrow's tip.
 *
 * @typedef {object} Drawing
 * @property {"ordering" | "references" | "vertices" | "finding"} kind
 * @property {number} total How many boxes there are to choose from.
 * @property {Box[]} boxes
 * @property {Arrow[]} arrows
 * @property {Layout} [layout]
 * @property {string} [trouble] Why there is no layout.
 *
 * @typedef {{name: string, line: number, changes?: Changes}} Step
 * @typedef {{traced: boolean, steps: Step[]}} Pipeline
 *
 * @typedef {object} Row
 * @property {"same" | "added" | "removed" | "renamed" | "moved" | "changed"} change
 * @property {[number | null, number | null]} steps
 * @property {[Changes | null, Changes | null]} unmatched What sets each side's graph apart.
 * @property {boolean} ordersActions
 *
 * @typedef {{vertices: Listing<string>, rows: [string, string][]}} Sequence
 *
 * @typedef {object} Evals
 * @property {boolean} commonOnly
 * @property {number} total
 * @property {Sequence[]} sequences
 * @property {[string, number, number][]} counts
 *
 * @typedef {object} Phase
 * @property {string} name
 * @property {string} summary
 * @property {Partial<Record<"ordering" | "graph" | "steps" | "evals", string>>} notComparable
 * @property {[Pipeline | null, Pipeline | null]} sides
 * @property {Row[]} rows
 * @property {Changes} ordering
 * @property {Changes} graph
 * @property {Listing<[string, string, string]>} retyped
 * @property {Evals} evals
 * @property {Drawing[]} drawings
 *
 * @typedef {object} Finding
 * @property {string} check
 * @property {string} severity
 * @property {string[]} phases
 * @property {string} message
 * @property {NamedEdge} ends
 * @property {string[]} details
 * @property {number} [phase]
 * @property {number} [drawing]
 * @property {boolean} [undrawn]
 * @property {StepPlace | null} [step]
 * @property {string[]} [vertices]
 * @property {Side} [side] The one that has the path.
 * @property {NamedEdge[]} [path]
 * @property {NamedEdge} [blamed]
 *
 * @typedef {object} Report
 * @property {string} verdict
 * @property {string} headline
 * @property {{title: string, command: string, path: string}[]} runs
 * @property {string[]} remarks
 * @property {{phase: number, step: StepPlace | null, asked: boolean}} start
 * @property {number} findingCount
 * @property {Finding[]} findings
 * @property {Phase[]} phases
 */

/** @type {Report} */
export const report = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @type {Side[]} */
export const SIDES = [0, 1];
export const SIDE_NAMES = ["old", "new"];
