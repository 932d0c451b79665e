// The table of stacks, which a report of several opens on, and the causes that they share.

import { addressOf } from "../address.js";
import { report, rowNamed } from "../data.js";
import { aside, byId, element, faint, figure, fill, giveFocus, notice } from "../dom.js";
import { findingPlace, openingPlace } from "../navigation.js";
import { state } from "../state.js";
import {
  detailLine,
  leftOut,
  longList,
  placeLabel,
  remarkList,
  verdictBadge,
  withArrows,
} from "./parts.js";

/** @import {Item, TableRow} from "../data.js" */
/** @import {Child} from "../dom.js" */

/**
 * @param {number} stack
 * @param {Child[]} words
 */
function stackLink(stack, ...words) {
  const link = element("a", "link", ...words);
  link.href = addressOf(openingPlace(stack));
  link.setAttribute("aria-current", String(stack === state.stack));
  return link;
}

/** A link if the report has the stack. @param {TableRow} row */
function rowName({ label, stacks: { items } }) {
  const name = label || "(no label)";
  return items.length > 0 ? stackLink(items[0], name) : name;
}

/**
 * To the item's own cause in a stack, if the report has that.
 * @param {Item} item
 * @param {TableRow} row
 */
function causeLink({ check, likeness }, row) {
  for (const stack of row.stacks.items) {
    const { causes, findings } = report.stacks[stack];
    const firsts = causes
      .filter((it) => it.likeness === likeness)
      .map((it) => it.findings.items[0]);
    const first = firsts.find((finding) => findings.items[finding].check === check);
    if (first === undefined) continue;
    const href = addressOf(findingPlace(stack, first));
    return Object.assign(element("a", "link", row.label), { href });
  }
  return rowName(row);
}

/** One for each scenario, where there are several. @param {TableRow} row */
export function scenarioLinks({ stacks: { items, total } }) {
  const links = items.map((index) => {
    const { scenario, findings } = report.stacks[index];
    const count = findings.total > 0 && element("span", "count", figure(findings.total));
    return stackLink(index, scenario || "findings", " ", count);
  });
  return total > 1 && element("span", "scenarios", ...links);
}

/** @param {TableRow} row */
function tableRow(row) {
  const { verdict, headline, warnings, titles, stacks } = row;
  const lack = stacks.items.length > 0 ? "Some scenarios are" : "Its findings and graphs are";
  const words = `${lack} not in this report, for size; --stack or --all keeps them.`;
  const gap = stacks.items.length < stacks.total && element("p", "left-out", words);
  return element(
    "tr",
    "",
    element("th", "", rowName(row)),
    report.verdict && element("td", "", verdict ? verdictBadge(verdict) : faint("does not count")),
    element("td", "", headline, scenarioLinks(row), ...warnings.map((it) => notice(it)), gap),
    element("td", "faint", [...new Set(titles.filter(Boolean))].join(" → ")),
  );
}

/** @param {string} label */
export function showRow(label) {
  const index = report.table?.rows.findIndex((row) => row.label === label) ?? 0;
  const row = byId("overview").querySelectorAll("tbody tr")[index];
  row.scrollIntoView({ block: "center" });
  giveFocus(row);
}

/** @param {Item} item */
function itemCard(item) {
  const { check, severity, occasion, place, message, details, labels } = item;
  const heading = [
    element("span", "severity", severity),
    element("b", "", check),
    faint(occasion),
    placeLabel(place),
  ];
  const stacks = [...new Set(labels)].flatMap((label) => {
    const row = rowNamed(label);
    return [", ", row ? causeLink(item, row) : label];
  });
  return element(
    "article",
    `cause ${severity}`,
    element("p", "heading", ...heading),
    element("h3", "", withArrows(message)),
    stacks.length > 0 && fill(element("p", "why"), ["In ", ...stacks.slice(1)]),
    fill(element("ul", "details"), details.map(detailLine)),
  );
}

export function startStacks() {
  if (!report.table) return;
  const {
    rows,
    items: { items, total },
  } = report.table;
  const titles = ["Stack", report.verdict && "Verdict", "Summary", "Release"];
  const head = element("tr", "", ...titles.map((title) => title && element("th", "", title)));
  const body = fill(element("tbody", ""), rows.map(tableRow));
  const hasBareRow = rows.some(({ verdict, stacks }) => verdict === "pass" && stacks.total === 0);
  fill(byId("overview"), [
    element("table", "", element("thead", "", head), body),
    hasBareRow &&
      aside(
        "A stack that passed has only its row. With --all, or alone with --stack, it has its graphs too.",
      ),
    longList(items, itemCard, 50),
    leftOut(total - items.length, "cause"),
    ...remarkList(
      report.remarks,
      rows.flatMap(({ warnings }) => warnings),
    ),
  ]);
}
