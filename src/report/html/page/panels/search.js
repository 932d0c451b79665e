// The search field, and the list of what it finds in all stacks and phases.

import { report, weightOf } from "../data.js";
import {
  aside,
  bringIntoView,
  button,
  byId,
  code,
  countOf,
  element,
  faint,
  fill,
  giveFocus,
} from "../dom.js";
import { KINDS, searchIndex } from "../model/search-index.js";
import { findingPlace, go, openingPlace, stepPlace } from "../navigation.js";
import { currentStack, isMatch, plainPlace, state, update } from "../state.js";
import { longList } from "./parts.js";
import { showRow } from "./stacks.js";

/** @import {Entry} from "../model/search-index.js" */
/** @typedef {{stack: number, entry: Entry}} Result */

const field = /** @type {HTMLInputElement} */ (byId("search"));
const panel = byId("results");

/** An exact match first, then those of the open stack, by kind. @returns {Result[]} */
function results() {
  const found = report.stacks.flatMap((data, stack) =>
    searchIndex(data)
      .filter(({ text, keywords = "" }) => isMatch(`${text} ${keywords}`))
      .map((entry) => ({ stack, entry })),
  );
  /** @param {Result} result */
  const rank = ({ stack, entry: { text, kind } }) =>
    ((text.toLowerCase() === state.query ? 0 : 2) + (stack === state.stack ? 0 : 1)) *
      KINDS.length +
    KINDS.indexOf(kind);
  return found.sort((a, b) => rank(a) - rank(b));
}

/** @param {Result} result */
function placeOf({ stack, entry: { kind, text, phases, finding, steps, vertices } }) {
  if (kind === "stack") return openingPlace(stack);
  if (finding !== undefined) return findingPlace(stack, finding);
  const near = stack === state.stack ? state.phase : plainPlace(stack).phase;
  const phase = phases.includes(near) ? near : Math.max(...phases);
  const place = {
    ...plainPlace(stack),
    phase,
    tab: state.tab === "evals" ? state.tab : plainPlace(stack).tab,
  };
  const step = steps?.findLast((it) => it.phase === phase);
  if (step) return stepPlace(step, place);
  const level = kind === "resource" ? place.level : "references";
  return { ...place, level, node: vertices?.get(phase) ?? text };
}

/** @param {Result} result */
function choose(result) {
  field.value = "";
  search();
  go(placeOf(result));
  const hasDetails = state.node !== null || state.row !== null;
  const card = byId("findings").querySelector(".chosen > button");
  const target = hasDetails && state.tab !== "evals" ? byId("inspector") : (card ?? byId("panels"));
  bringIntoView(target === byId("inspector") ? byId("workspace") : target);
  giveFocus(target);
}

/** The stacks of which the report has only a row. */
function rowButtons() {
  const rows = report.table?.rows.filter(
    ({ label, stacks }) => stacks.items.length === 0 && isMatch(label),
  );
  return (rows ?? []).map(({ label, headline }) => {
    const chooseRow = () => {
      field.value = "";
      search();
      go(plainPlace(null));
      showRow(label);
    };
    return button("result", chooseRow, code(label), faint(`stack · ${headline}`));
  });
}

/** @param {Result} result */
function resultButton(result) {
  const { label, scenario, graphs } = report.stacks[result.stack];
  const { kind, text, phases } = result.entry;
  const where = [
    kind !== "stack" && label,
    scenario,
    phases
      .toSorted((a, b) => a - b)
      .map((phase) => graphs?.phases[phase].name)
      .join(", "),
  ];
  const words = kind === "finding" ? element("span", "", text) : code(text);
  const note = faint([kind, ...where].filter(Boolean).join(" · "));
  return button("result", () => choose(result), words, note);
}

/** What the report lacks, and so what the search could not look at. */
function blindSpots() {
  const omitted =
    report.table?.rows.filter(({ stacks }) => stacks.items.length < (stacks.total || 1)).length ??
    0;
  const unlisted = report.stacks.reduce(
    (sum, { findings }) => sum + findings.total - weightOf(findings.items),
    0,
  );
  const sides = currentStack()?.graphs?.phases.flatMap((phase) => phase.sides) ?? [];
  const graphGap = sides.find((side) => side?.graphGap)?.graphGap;
  const stepsGap = sides.find((side) => side?.steps.length === 0)?.stepsGap;
  return [
    omitted > 0 &&
      aside(`Not searched in full: ${countOf(omitted, "stack")}, whose graphs this report lacks.`),
    unlisted > 0 && aside(`Not searched: ${countOf(unlisted, "finding")} that this report lacks.`),
    graphGap && aside(`A log has only part of a graph: ${graphGap}.`),
    stepsGap && stepsGap !== graphGap && aside(`A log lacks its steps: ${stepsGap}.`),
  ];
}

function search() {
  update({ query: field.value.trim().toLowerCase() });
  panel.hidden = state.query === "";
  const found = panel.hidden ? [] : results();
  const rows = rowButtons();
  const count = found.length + rows.length;
  const summary =
    count > 0
      ? countOf(count, "match", "matches")
      : "No stack, resource, file, vertex, step, eval or finding has that text.";
  fill(panel, [
    aside(summary),
    ...blindSpots(),
    longList(rows, (row) => row, 5),
    longList(found, resultButton, 30),
  ]);
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const stops = [field, ...panel.querySelectorAll("button")];
  const at = stops.findIndex((stop) => stop === document.activeElement);
  if (event.key === "Escape") {
    field.value = "";
    field.focus();
    search();
  } else if (event.key === "Enter" && at === 0) {
    stops[1]?.click();
  } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    stops[at + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
  } else {
    return;
  }
  event.preventDefault();
  event.stopPropagation();
}

export function startSearch() {
  field.addEventListener("input", search);
  field.addEventListener("focus", () => (panel.hidden = state.query === ""));
  byId("finder").addEventListener("keydown", pressKey);
  document.addEventListener("pointerdown", (event) => {
    if (!event.composedPath().includes(byId("finder"))) panel.hidden = true;
  });
}
