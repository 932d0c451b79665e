// What Terraform did at each vertex: the sequences that differ, or those of one log.

import { isDiff } from "../data.js";
import {
  aside,
  byId,
  code,
  countOf,
  element,
  faint,
  figure,
  fill,
  notCompared,
  notice,
} from "../dom.js";
import { ensure } from "../model/collections.js";
import { isMatch, state, watchView } from "../state.js";
import { columnHeads, longList, nodeLink, section } from "./parts.js";

/** @import {EvalDiff, WalkData} from "../data.js" */
/** @import {View} from "../state.js" */

/** @param {string} name */
const evalCell = (name) =>
  element("span", `cell${name ? "" : " gap"}${isMatch(name) ? " match" : ""}`, name);

/** @param {[string, string]} row */
function alignedRow([before, after]) {
  let [change, mark] = before === after ? ["same", ""] : ["renamed", "≈"];
  if (before === "") [change, mark] = ["added", "+"];
  if (after === "") [change, mark] = ["removed", "−"];
  const cells = [evalCell(before), element("span", "mark", mark), evalCell(after)];
  return element("div", `pair row ${change}`, ...cells);
}

/**
 * @param {string[]} vertices
 * @param {Element[]} rows
 */
function sequenceTable([first, ...others], rows) {
  const summary = element("summary", "", faint(`and ${countOf(others.length, "other")} like it`));
  const list = longList(others, (name) => element("div", "", nodeLink(name)));
  const who = element(
    "div",
    "who",
    nodeLink(first),
    others.length > 0 && element("details", "", summary, list),
  );
  return fill(element("div", "sequence"), [who, ...rows]);
}

/** @param {EvalDiff["counts"]} counts */
function countTable(counts) {
  const rows = counts.map(([action, ...sides]) => {
    const [left, right] = sides.map((count) =>
      element(
        "span",
        "cell",
        element("span", "name", action),
        element("span", "tally", `× ${figure(count)}`),
      ),
    );
    return element("div", "pair row", left, element("span", "mark", "≠"), right);
  });
  const heading = element("p", "who", "By count, for vertices that cannot be compared one by one");
  return element("div", "sequence counts", heading, ...rows);
}

/** @param {View} view */
function differences({ stack, phase }) {
  const { evals, notCompared: gaps } = phase.data;
  if (gaps.evals) return [notCompared("Evals", gaps.evals)];
  const { sequences, counts, commonOnly } = evals;
  return [
    commonOnly && aside("Only the evals that both kinds of log record are compared."),
    sequences.length + counts.length === 0 ? aside("No differences.") : columnHeads(stack),
    longList(sequences, ({ vertices, rows }) =>
      sequenceTable(vertices.map(phase.nameOf), rows.map(alignedRow)),
    ),
    counts.length > 0 && countTable(counts),
  ];
}

/**
 * @param {View} view
 * @param {WalkData} walk
 */
function sequencesOf({ phase: { nameOf } }, { gap, sequences, visits }) {
  if (gap) return [notice(`The log has no evals for this phase: ${gap}.`)];
  /** @type {Map<number, string[]>} */
  const vertices = new Map();
  for (const [name, , sequence] of visits) ensure(vertices, sequence, () => []).push(nameOf(name));
  const uncertain = vertices.get(-1)?.length ?? 0;
  const certain = [...vertices].filter(([sequence]) => sequences[sequence]?.length > 0);
  const row = (/** @type {number} */ id) => element("div", "row", evalCell(nameOf(id)));
  return [
    uncertain > 0 &&
      notice(
        `The log does not show the evals of ${countOf(uncertain, "vertex", "vertices")} for certain.`,
      ),
    certain.length + uncertain === 0 && aside("The log records no evals in this phase."),
    longList(certain, ([sequence, names]) => sequenceTable(names, sequences[sequence].map(row))),
  ];
}

/**
 * Those of one vertex or resource, whether or not they differ.
 * @param {View} view
 * @param {string} node
 */
function evalsOfChoice({ stack, phase }, node) {
  const { nameOf, data } = phase;
  const walk = data.sides.findLast(Boolean)?.walk;
  const tables = phase.visitsOf(node, walk).flatMap(({ name, evals }) => {
    const differing = data.evals.sequences.find(({ vertices }) =>
      vertices.map(nameOf).includes(name),
    );
    if (differing) return [sequenceTable([name], differing.rows.map(alignedRow))];
    const before = phase.visitsOf(name, data.sides[0]?.walk).find((it) => it.name === name)?.evals;
    if (!evals?.length || (isDiff(stack) && before?.join() !== evals.join())) return [];
    const rows = evals.map((it) =>
      isDiff(stack) ? alignedRow([it, it]) : element("div", "row", evalCell(it)),
    );
    return [sequenceTable([name], rows)];
  });
  const none = aside("The logs give no sequence that can be shown here; its details say why.");
  const part = section(
    ["Of ", code(node)],
    tables.length > 0 ? longList(tables, (it) => it, 5) : none,
  );
  return Object.assign(part, { id: "chosen-evals" });
}

/** @param {View} view */
function listEvals(view) {
  const walk = isDiff(view.stack) ? null : view.phase.data.sides.find(Boolean)?.walk;
  fill(byId("evals"), [
    aside("Evals are what Terraform did at a vertex, in order, such as reading the state."),
    state.node !== null && evalsOfChoice(view, state.node),
    ...(walk ? sequencesOf(view, walk) : differences(view)),
  ]);
}

export function startEvals() {
  watchView(["phase", "query", "node"], listEvals);
}
