// The verdict and the list of findings.

import { report, SIDE_NAMES } from "./data.js";
import { button, byId, countOf, element, fill } from "./dom.js";
import { isMatch, showFinding, showStep, state, update, watch } from "./state.js";

/** @import {Finding} from "./data.js" */

const FINDINGS_AT_ONCE = 50;
/** @type {Record<string, string>} */
const VERDICT_SIGNS = { pass: "✓", fail: "✕", unknown: "?" };

let findingsListed = FINDINGS_AT_ONCE;
/** @type {Map<Finding, HTMLElement>} */
let cards = new Map();

function showVerdict() {
  const word = report.verdict.toUpperCase();
  document.title = `${word}: ${report.runs.map(({ title }) => title).join(" → ")} · tfgraphdiff`;
  const sign = element("span", "", VERDICT_SIGNS[report.verdict]);
  sign.setAttribute("aria-hidden", "true");
  fill(byId("verdict"), [sign, word]).className = report.verdict;
  byId("headline").textContent = report.headline;
  const runs = report.runs.map(({ title, command, path }, side) => {
    const parts = [element("span", "side", SIDE_NAMES[side]), element("b", "", title)];
    const run = element("span", "run", ...parts, ` ${command} `, element("code", "", path));
    return Object.assign(run, { title: path });
  });
  fill(byId("runs"), runs);

  const unlisted = report.findingCount - report.findings.length;
  const remarks = [...report.remarks];
  if (unlisted > 0)
    remarks.unshift(`${countOf(unlisted, "more finding")} left out; --all lists more`);
  fill(
    byId("remarks"),
    remarks.map((remark) => element("li", "", remark)),
  );
}

/** @param {string} line */
function detailLine(line) {
  const side = SIDE_NAMES.find((name) => line.startsWith(`${name}: `));
  // The heading has the logs' paths; here they would crowd out the line numbers.
  let text = line.slice(side ? side.length + 2 : 0);
  for (const { path } of report.runs) text = text.replaceAll(`, ${path}:`, ", line ");
  const words = element("span", "", text.replaceAll(" -> ", " → "));
  return element("li", "", side && element("span", "side", side), words);
}

/** @param {Finding} finding */
function explanationOf(finding) {
  const { step, phase } = finding;
  const culprit = step && report.phases[phase ?? 0].sides[step[0]]?.steps[step[1]].name;
  const goToStep = () => {
    showFinding(finding);
    if (step) showStep(step);
  };
  return element(
    "div",
    "explanation",
    element("ul", "", ...finding.details.map(detailLine)),
    finding.undrawn && element("p", "faint", "Not drawn, for size; --focus or --all draws more."),
    culprit && button("link", goToStep, `Go to ${culprit} ›`),
  );
}

/** @param {Finding} finding */
function cardOf(finding) {
  const toggle = () =>
    state.finding === finding ? update({ finding: null }) : showFinding(finding);
  const heading = element(
    "span",
    "heading",
    element("span", "severity", finding.severity),
    element("b", "", finding.check),
    finding.phases.length > 0 && element("span", "faint", `in ${finding.phases.join(", ")}`),
  );
  const message = element("span", "message", finding.message.replaceAll(" -> ", " → "));
  return element("article", `finding ${finding.severity}`, button("", toggle, heading, message));
}

/** @param {Finding} finding */
function isListed({ message, check, vertices = [] }) {
  return state.query === "" || [message, check, ...vertices].some(isMatch);
}

function markChosenCard() {
  for (const [finding, card] of cards) {
    const isChosen = finding === state.finding;
    card.classList.toggle("chosen", isChosen);
    card.firstElementChild?.setAttribute("aria-expanded", String(isChosen));
    card.querySelector(".explanation")?.remove();
    if (isChosen) card.append(explanationOf(finding));
  }
}

function listFindings() {
  const matching = report.findings.filter(isListed);
  cards = new Map(matching.slice(0, findingsListed).map((it) => [it, cardOf(it)]));
  const nothing = report.findingCount === 0 ? "No findings." : "No finding matches the search.";
  fill(byId("findings"), [...cards.values(), cards.size === 0 && element("p", "empty", nothing)]);
  const total = report.findingCount.toLocaleString("en");
  byId("finding-count").textContent = state.query ? `${matching.length} of ${total}` : total;
  const rest = matching.length - cards.size;
  fill(byId("more-findings"), [`Show more (${rest.toLocaleString("en")} left)`]).hidden =
    rest === 0;
  markChosenCard();
}

export function startFindings() {
  showVerdict();
  watch(["query"], listFindings);
  watch(["finding"], markChosenCard);
  byId("more-findings").addEventListener("click", () => {
    findingsListed += 2 * FINDINGS_AT_ONCE;
    listFindings();
  });
}
