// The reader's place as the end of the page's address, so that a link opens there and Back works:
//
//     report.html#stack=dns:create&phase=apply&finding=3&level=references&step=12

import { report, rowNamed, SIDE_NAMES, SIDES } from "./data.js";
import { MOST_DEPTH } from "./model/picture-contents.js";
import { plainPlace } from "./state.js";

/** @import {Stack} from "./data.js" */
/** @import {Place} from "./state.js" */
/** @typedef {[keyof Place, string, [unknown, string][]]} Field A key, its parameter, its words. */

export const TABLE_OF_STACKS = "#stacks";

/**
 * A word for each index. One that occurs again gets a number: plan, plan~2.
 * @param {string[]} words
 * @returns {[number, string][]}
 */
function wordsByIndex(words) {
  const counts = new Map();
  return words.map((word, index) => {
    const count = (counts.get(word) ?? 0) + 1;
    counts.set(word, count);
    return [index, count > 1 ? `${word}~${count}` : word];
  });
}

/** @type {(length: number, first: number) => [number, string][]} */
const numbers = (length, first) => Array.from({ length }, (_, at) => [first + at, `${at + 1}`]);

/** @type {(...words: string[]) => [string, string][]} */
const themselves = (...words) => words.map((word) => [word, word]);

const STACKS = wordsByIndex(
  report.stacks.map(({ label, scenario }) => (scenario ? `${label}:${scenario}` : label)),
);

/**
 * What each key may be. The steps are those of the place's phase, so the phase comes before them.
 * @param {Stack} stack
 * @param {Place} place
 * @returns {Generator<Field>}
 */
function* fieldsOf({ graphs, findings }, place) {
  const phases = graphs?.phases ?? [];
  yield ["phase", "phase", wordsByIndex(phases.map(({ name }) => name))];
  yield ["finding", "finding", numbers(findings.items.length, 0)];
  yield ["row", "step", numbers(phases[place.phase]?.rows.length ?? 0, 0)];
  yield ["level", "level", themselves("resources", "references", "everything")];
  yield ["side", "side", SIDES.map((side) => [side, SIDE_NAMES[side]])];
  yield ["depth", "depth", numbers(MOST_DEPTH, 1)];
  yield ["tab", "tab", themselves("findings", "changes", "steps", "evals")];
}

/** @param {Place} place */
export function addressOf(place) {
  if (place.stack === null) return TABLE_OF_STACKS;
  const plain = plainPlace(place.stack);
  const parameters = new URLSearchParams();
  if (report.table) parameters.set("stack", STACKS[place.stack][1]);
  for (const [key, parameter, words] of fieldsOf(report.stacks[place.stack], place)) {
    const [, word] = words.find(([value]) => value === place[key]) ?? [];
    if (word && (key === "phase" || place[key] !== plain[key])) parameters.set(parameter, word);
  }
  if (place.node !== null) parameters.set("node", place.node);
  return `#${parameters}`;
}

/** @param {string[]} parts */
const lacks = (parts) =>
  parts.length > 0 ? `The link names ${parts.join(" and ")}, which this report does not have.` : "";

/** Without a scenario, a label stands for the stack's gravest. @param {string} label */
const stackNamed = (label) =>
  STACKS.find(([, word]) => word === label)?.[0] ?? rowNamed(label)?.stacks.items[0] ?? null;

/**
 * @param {string} address
 * @returns {{place: Place, complaint: string}} About the parts that name nothing in this report.
 */
export function placeAt(address) {
  const parameters = new URLSearchParams(address.slice(1));
  const label = parameters.get("stack");
  const stack = report.table ? (label === null ? null : stackNamed(label)) : 0;
  const place = plainPlace(stack);
  if (stack === null) {
    const hasRow = label !== null && rowNamed(label);
    const complaint = lacks(label === null ? [] : [`stack ${label}`]);
    return { place, complaint: hasRow ? `This report has only the row of ${label}.` : complaint };
  }

  const unknown = [];
  for (const [key, parameter, words] of fieldsOf(report.stacks[stack], place)) {
    const wanted = parameters.get(parameter);
    const entry = words.find(([, word]) => word === wanted);
    if (entry) Object.assign(place, { [key]: entry[0] });
    else if (wanted !== null) unknown.push(`${parameter} ${wanted}`);
  }
  place.node = parameters.get("node");
  if (place.row !== null && place.level === "resources") place.level = "references";
  return { place, complaint: lacks(unknown) };
}
