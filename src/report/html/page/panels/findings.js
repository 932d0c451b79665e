// The findings, grouped by cause.

import { isDiff, report, weightOf } from "../data.js";
import {
  aside,
  bringIntoView,
  button,
  byId,
  countOf,
  element,
  faint,
  figure,
  fill,
  giveFocus,
} from "../dom.js";
import { findingPlace, go, stepPlace } from "../navigation.js";
import { currentFinding, currentStack, currentView, state, watch } from "../state.js";
import {
  detailLine,
  leftOut,
  longList,
  nodeLink,
  placeLabel,
  remarkList,
  whyLine,
  withArrows,
} from "./parts.js";

/** @import {Cause, Finding, Stack} from "../data.js" */

const CAUSES_AT_FIRST = 50;
const EXAMPLES = 3;

/** By index, those that have been listed. @type {Map<number | null, HTMLElement>} */
const cards = new Map();

/** The path in the phase on the screen, whole however little of it is drawn. */
function pathList() {
  const { spotlight, phase } = currentView() ?? {};
  if (!spotlight?.path.length) return null;
  const summary = element("summary", "", `The whole path in ${phase?.data.name}`);
  const hop = (/** @type {string} */ name) => element("div", "hop", nodeLink(name));
  return element("details", "path", summary, longList(spotlight.path, hop, 50));
}

/** @param {Finding} finding */
function explanationOf({ details, step, subjects }) {
  const graphs = currentView()?.graphs;
  const culprit = step && graphs?.data.phases[step.phase].sides[step.side]?.steps[step.step].name;
  const places = subjects.map((name) => {
    const place = placeLabel(graphs?.places.get(name));
    return place && element("li", "", element("span", "", nodeLink(name), " is at ", place));
  });
  const showGraph = () => {
    bringIntoView(byId("workspace"));
    giveFocus(byId("canvas"));
  };
  return element(
    "div",
    "explanation",
    element("ul", "details", ...places, ...details.map(detailLine)),
    pathList(),
    graphs && button("link stacked-only", showGraph, "See it in the graph ↓"),
    step &&
      culprit &&
      button("link", () => go(stepPlace(step, state)), `Go to the step: ${culprit} ›`),
  );
}

/**
 * @param {Stack} stack
 * @param {number} index
 */
function cardOf(stack, index) {
  const { severity, check, count, phases, message, place } = stack.findings.items[index];
  const heading = element(
    "span",
    "heading",
    element("span", "severity", severity),
    element("b", "", check),
    count > 1 && faint(`and ${figure(count - 1)} like it`),
    phases.length > 0 && faint(`in ${phases.join(", ")}`),
    placeLabel(place),
  );
  const choose = () => go(findingPlace(report.stacks.indexOf(stack), index));
  const opener = button("", choose, heading, element("span", "message", withArrows(message)));
  const card = element("article", `finding ${severity}`, opener);
  opener.setAttribute("aria-expanded", "false");
  cards.set(index, card);
  return card;
}

/**
 * @param {Stack} stack
 * @param {Cause} cause
 */
function groupOf(stack, { summary, reason, remedy, place, findings: { items, total } }) {
  const why = [whyLine("Cause", reason), whyLine("Remedy", remedy)];
  if (!summary) {
    const card = cardOf(stack, items[0]);
    card.append(fill(element("div", ""), why));
    return card;
  }
  const chosen = items.indexOf(state.finding ?? -1);
  return element(
    "section",
    `cause ${stack.findings.items[items[0]].severity}`,
    element(
      "p",
      "heading",
      element("span", "severity", countOf(total, "finding")),
      placeLabel(place),
    ),
    element("h3", "", withArrows(summary)),
    ...why,
    longList(items, (index) => cardOf(stack, index), Math.max(EXAMPLES, chosen + 1)),
    leftOut(total - weightOf(items.map((index) => stack.findings.items[index])), "finding"),
  );
}

/** @param {Stack} stack */
function whyNone(stack) {
  const advice = stack.graphs
    ? " Select a box, or search for a resource, to see what it waits for."
    : "";
  if (stack.verdict === "unknown") return "No findings, but this is no pass: see the verdict.";
  return (isDiff(stack) ? "No findings." : "No findings in this log.") + advice;
}

function listFindings() {
  const stack = currentStack();
  cards.clear();
  if (!stack) return;
  const { causes, findings } = stack;
  const chosen = causes.findIndex((cause) => cause.findings.items.includes(state.finding ?? -1));
  const grouped = causes.reduce((sum, cause) => sum + cause.findings.total, 0);
  fill(byId("findings"), [
    findings.total === 0 && aside(whyNone(stack)),
    longList(causes, (cause) => groupOf(stack, cause), Math.max(CAUSES_AT_FIRST, chosen + 1)),
    leftOut(findings.total - grouped, "finding"),
    ...remarkList([...stack.remarks, ...(report.table ? [] : report.remarks)], stack.warnings),
  ]);
}

function markChosenCard() {
  const finding = currentFinding();
  if (finding && !cards.has(state.finding)) listFindings();
  for (const [index, card] of cards) {
    const isChosen = index === state.finding;
    card.classList.toggle("chosen", isChosen);
    card.firstElementChild?.setAttribute("aria-expanded", String(isChosen));
    card.querySelector(".explanation")?.remove();
    if (finding && isChosen) card.append(explanationOf(finding));
  }
}

export function startFindings() {
  watch([], listFindings);
  watch(["finding", "phase"], markChosenCard);
  watch(["finding"], () => {
    // Only a list that scrolls by itself: on a phone the page must open on its verdict.
    const { scrollHeight, clientHeight } = byId("panels");
    if (scrollHeight > clientHeight) cards.get(state.finding)?.scrollIntoView({ block: "nearest" });
  });
}
