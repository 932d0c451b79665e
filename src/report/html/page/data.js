// What the C++ side wrote into the page. Pairs are indexed by side: old, then new. The page of one
// log has only a new side.

/**
 * @typedef {0 | 1} Side
 * @typedef {number} Id An index into the stack's names; -1 for none.
 * @typedef {[string, string]} Edge The first waits for the second.
 * @typedef {[number[], number[]]} Flips By side, the steps at which a thing comes and goes in turn.
 *   The finished graph counts as one more step after the last.
 * @typedef {{phase: number, side: Side, step: number}} StepPlace
 * @typedef {"ordering" | "graph" | "steps" | "evals"} Layer
 */
/**
 * @template T
 * @typedef {{total: number, items: T[]}} Listing The first items of a longer list.
 */
/**
 * @typedef {object} ChangeLists An item is one name for a vertex, and two for an edge.
 * @property {Listing<Id[]>} removed
 * @property {Listing<Id[]>} added
 *
 * @typedef {object} FinishedData The vertices as logged, of which several may share a name.
 * @property {Id[]} names By vertex.
 * @property {number[][]} edges A vertex, then those that it waits for.
 * @property {number[][]} actions An action's name, then its vertices. Of resources that exist.
 *
 * @typedef {object} WalkData
 * @property {string} gap Why there are no evals; empty if there are.
 * @property {Id[][]} sequences
 * @property {[Id, Id, number][]} visits Vertex, resource and sequence; -1 if that is not certain.
 *
 * @typedef {object} SideData
 * @property {string} graphGap Why this is only a part of the graph; empty if it is whole.
 * @property {string} verticesGap The same, or why it has only resources and their ordering.
 * @property {string} stepsGap Why there is no graph for each step; empty if there is.
 * @property {{name: string, line: number}[]} steps
 * @property {number | null} reduction The step that drops the edges which others imply.
 * @property {FinishedData} finished
 * @property {WalkData} walk
 *
 * @typedef {object} Row One line of the two pipelines, side by side.
 * @property {"same" | "added" | "removed" | "renamed" | "moved" | "changed"} change
 * @property {[number | null, number | null]} steps
 * @property {[ChangeLists, ChangeLists]} unmatched What sets each side's graph apart.
 * @property {boolean} ordersActions
 *
 * @typedef {object} EvalDiff
 * @property {boolean} commonOnly
 * @property {{vertices: Id[], rows: [string, string][]}[]} sequences
 * @property {[string, number, number][]} counts
 *
 * @typedef {object} PhaseData
 * @property {string} name
 * @property {Partial<Record<Layer, string>>} notCompared Why not.
 * @property {[SideData | null, SideData | null]} sides
 * @property {Flips[]} lifetimes
 * @property {[Id, number, Id, Id, Id, Id][]} vertices Name, lifetime, action, resource, Go types.
 * @property {Id[]} plumbing Providers, the root and the like, which are next to nearly everything.
 * @property {number[][]} edges A lifetime, a name, then the names that it waits for.
 * @property {Row[]} rows
 * @property {ChangeLists} ordering The nearest pairs that were lost or added.
 * @property {{compared: number, uncompared: number}} coverage In orderings.
 * @property {[Id, Id, Id][]} retyped
 * @property {EvalDiff} evals
 *
 * @typedef {object} Graphs
 * @property {[string, string][]} names Each in two parts: its module with a dot, and the rest.
 * @property {PhaseData[]} phases
 * @property {[Id, string][]} places Where resources are declared.
 * @property {Id[]} switchedOff Resources that are declared and have no instance.
 * @property {Id[]} focus What --focus matches.
 * @property {{phase: number, step: StepPlace | null, asked: boolean}} start
 *
 * @typedef {object} Evidence A path that bears a finding out.
 * @property {number} phase
 * @property {Side} side
 * @property {string[]} path
 * @property {Edge | null} blamed The edge on which the finding turns.
 *
 * @typedef {object} Finding
 * @property {string} check
 * @property {string} severity
 * @property {number} count How many it stands for: one, unless it is a set of orderings.
 * @property {string[]} phases
 * @property {string} message
 * @property {string} place Of what it is chiefly about, in the configuration; or empty.
 * @property {string[]} details
 * @property {Edge | null} ends Of an ordering.
 * @property {string[]} subjects The addresses that it is about.
 * @property {Evidence | null} evidence
 * @property {StepPlace | null} step The one to blame.
 *
 * @typedef {object} Cause
 * @property {string} summary Empty if it has only one finding.
 * @property {string} likeness Equal to that of the Item that stands for it.
 * @property {string} reason
 * @property {string} remedy
 * @property {string} place
 * @property {Listing<number>} findings Indices into the stack's.
 *
 * @typedef {{title: string, command: string, path: string}} Run
 *
 * @typedef {object} Stack One stack, in one scenario.
 * @property {string} label
 * @property {string} scenario Empty for a user's own logs.
 * @property {string | null} verdict Of this scenario.
 * @property {string} headline
 * @property {[Run | null, Run | null]} runs
 * @property {string[]} warnings About the logs as a whole, and scenarios that were not compared.
 * @property {string[]} remarks
 * @property {Listing<Finding>} findings
 * @property {Cause[]} causes
 * @property {Graphs | null} graphs
 *
 * @typedef {object} TableRow
 * @property {string} label
 * @property {string | null} verdict Null if it does not count, or is only shown.
 * @property {string} headline
 * @property {string[]} warnings
 * @property {[string, string]} titles The releases; empty for a side without a run.
 * @property {Listing<number>} stacks Indices into the report's, the gravest first.
 *
 * @typedef {object} Item One cause, with all the stacks that have it.
 * @property {string} check
 * @property {string} severity
 * @property {string} occasion
 * @property {string} place
 * @property {string} message
 * @property {string[]} details
 * @property {string} likeness
 * @property {string[]} labels
 *
 * @typedef {object} Report
 * @property {string | null} verdict Null where one log is only shown.
 * @property {string} headline
 * @property {string[]} remarks
 * @property {number} depth How large drawings are at first.
 * @property {{rows: TableRow[], items: Listing<Item>} | null} table Null for one pair of runs.
 * @property {Stack[]} stacks
 */

/** @type {Report} */
export const report = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @type {Side[]} */
export const SIDES = [0, 1];
export const SIDE_NAMES = ["old", "new"];

/** @param {Stack} stack */
export const isDiff = ({ runs }) => runs.every(Boolean);

/** @param {string} label */
export const rowNamed = (label) => report.table?.rows.find((row) => row.label === label);

/** What counts towards a `total` of findings. @param {Finding[]} findings */
export const weightOf = (findings) => findings.reduce((sum, { count }) => sum + count, 0);
