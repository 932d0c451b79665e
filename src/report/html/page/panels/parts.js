// Pieces that several panels are made of.

import { isDiff, SIDE_NAMES, SIDES } from "../data.js";
import { aside, button, code, countOf, element, faint, figure, giveFocus } from "../dom.js";
import { showNode } from "../navigation.js";
import { currentStack } from "../state.js";

/** @import {Side, Stack} from "../data.js" */
/** @import {Child} from "../dom.js" */
/** @import {Changes} from "../model/phase.js" */

const MORE_AT_ONCE = 1000;
/** @type {Record<string, string>} */
const CHANGE_SIGNS = { added: "+", removed: "−" };
/** @type {Record<string, string>} */
const VERDICT_SIGNS = { pass: "✓", fail: "✕", unknown: "?" };

/**
 * A list that begins with a few items, and has a button for the others.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Node} render
 * @param {number} first
 */
export function longList(items, render, first = 20) {
  const list = element("div", "list");
  let shown = 0;
  const more = button("link more", () => {
    const next = shown;
    show(MORE_AT_ONCE);
    const item = list.children[next];
    giveFocus(item.querySelector("a, button, [tabindex]") ?? item);
  });
  /** @param {number} count */
  function show(count) {
    more.before(...items.slice(shown, (shown += count)).map((item) => render(item)));
    const left = items.length - shown;
    if (left <= 0) more.remove();
    else if (left <= MORE_AT_ONCE) more.textContent = `Show the other ${figure(left)}`;
    else more.textContent = `Show ${figure(MORE_AT_ONCE)} more of ${figure(left)}`;
  }
  list.append(more);
  show(first);
  return list;
}

/**
 * Owns up to what the report does not hold.
 * @param {number} count
 * @param {string} noun
 */
export function leftOut(count, noun) {
  const words = `${countOf(count, `more ${noun}`)} not in this report, for size; --all keeps them.`;
  return count > 0 && element("p", "left-out", words);
}

/**
 * @param {Child[]} heading
 * @param {Child[]} content
 */
export function section(heading, ...content) {
  return element("section", "part", element("h3", "", ...heading), ...content);
}

/** Not a button, since that could not break across lines as text does. @param {string} name */
export function nodeLink(name) {
  const link = Object.assign(element("span", "node", code(name)), { role: "link", tabIndex: 0 });
  link.addEventListener("click", () => showNode(name));
  link.addEventListener("keydown", ({ key }) => key === "Enter" && showNode(name));
  return link;
}

/**
 * @param {string} status
 * @param {Child[]} words
 */
export function changeLine(status, ...words) {
  const sign = element("span", "sign", CHANGE_SIGNS[status]);
  return element("div", `change ${status}`, sign, element("span", "", ...words));
}

/** @param {Changes} changes */
export function changeList({ removed, added }) {
  const lines = Object.entries({ removed, added }).flatMap(([status, { items }]) =>
    items.map((names) => ({ status, names })),
  );
  /** @param {(typeof lines)[number]} line */
  const render = ({ status, names: [from, to] }) =>
    changeLine(status, nodeLink(from), to && " → ", to && nodeLink(to));
  return [longList(lines, render), leftOut(removed.total + added.total - lines.length, "change")];
}

/** "+3 −1" @param {Changes} changes */
export function tally({ added, removed }) {
  const parts = [
    added.total && `+${figure(added.total)}`,
    removed.total && `−${figure(removed.total)}`,
  ];
  return element("span", "tally", parts.filter(Boolean).join(" "));
}

/**
 * Says which side something is of, where there are two.
 * @param {Stack} stack
 * @param {Side} side
 */
export const sideLabel = (stack, side) =>
  isDiff(stack) && element("span", "side", SIDE_NAMES[side]);

/** The heading of two columns, old and new. @param {Stack} stack */
export function columnHeads(stack) {
  const [left, right] = SIDES.map((side) =>
    element("span", "", sideLabel(stack, side), stack.runs[side]?.title),
  );
  return isDiff(stack) && element("div", "pair heads", left, element("span", ""), right);
}

/** @param {string} verdict */
export function verdictBadge(verdict) {
  const sign = element("span", "", `${VERDICT_SIGNS[verdict]} `);
  sign.setAttribute("aria-hidden", "true");
  return element("span", `verdict ${verdict}`, sign, verdict.toUpperCase());
}

/** @param {string} text */
export const withArrows = (text) => text.replaceAll(" -> ", " → ");

/** @type {Record<string, string>} */
const TOPICS = {
  cause: "Cause",
  remedy: "Remedy",
  reason: "Reason",
  "why it matters": "Why it matters",
};

/** One of a finding's details. @param {string} line */
export function detailLine(line) {
  const [opening = "", side, topic] =
    /^(?:(old|new)(?: path)?|(cause|remedy|reason|why it matters)): /.exec(line) ?? [];
  // The header has the logs' paths; here they would crowd out the line numbers.
  let text = withArrows(line.slice(opening.length));
  for (const run of currentStack()?.runs ?? []) {
    if (run) text = text.replaceAll(` ${run.path}:`, " log line ");
  }
  if (topic) return element("li", "", whyLine(TOPICS[topic], text));
  return element("li", "", side && element("span", "side", side), element("span", "", text));
}

/**
 * @param {string} topic
 * @param {string} words
 */
export const whyLine = (topic, words) =>
  words && element("p", "why", element("b", "", `${topic}: `), withArrows(words));

/**
 * @param {string[]} remarks
 * @param {string[]} warnings Those that are on the screen already.
 */
export const remarkList = (remarks, warnings) =>
  remarks.filter((remark) => !warnings.some((it) => remark.endsWith(it))).map((it) => aside(it));

/** @param {string | undefined} place A file and line. */
export const placeLabel = (place) => place && faint(element("code", "place", place));
