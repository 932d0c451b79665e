// Starts the parts of the page, and gives the keys and the theme their meaning.

import { report } from "./data.js";
import { startDetails } from "./details.js";
import { byId } from "./dom.js";
import { startEvals } from "./evals.js";
import { startFindings } from "./findings.js";
import { startGraph } from "./graph.js";
import { startPipelines } from "./pipelines.js";
import { startSearch } from "./search.js";
import { showFinding, showStep, state, stepBy, update } from "./state.js";
import { startToolbar } from "./toolbar.js";
import { startViewport } from "./viewport.js";

/** @type {Record<string, (() => void) | undefined>} */
const KEYS = {
  ArrowLeft: () => stepBy(-1),
  ArrowUp: () => stepBy(-1),
  ArrowRight: () => stepBy(1),
  ArrowDown: () => stepBy(1),
  Home: () => stepBy(-Infinity),
  End: () => stepBy(Infinity),
  Escape: () => update(state.box === null ? { finding: null } : { box: null }),
  "/": () => byId("search").focus(),
  "+": () => byId("zoom-in").click(),
  "-": () => byId("zoom-out").click(),
  0: () => byId("zoom-fit").click(),
};

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const action = KEYS[event.key];
  if (!action || event.target === byId("search")) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

function startTheme() {
  const { dataset } = document.documentElement;
  /** @param {boolean} isDark */
  const setTheme = (isDark) => {
    dataset.theme = isDark ? "dark" : "light";
    byId("theme").textContent = isDark ? "Light" : "Dark";
  };
  const system = matchMedia("(prefers-color-scheme: dark)");
  setTheme(system.matches);
  system.addEventListener("change", ({ matches }) => setTheme(matches));
  byId("theme").addEventListener("click", () => setTheme(dataset.theme !== "dark"));
}

startTheme();
if (report.findings.length > 0 && !report.start.asked) showFinding(report.findings[0]);
if (report.start.step) showStep(report.start.step);
startFindings();
startPipelines();
startEvals();
startDetails();
startToolbar();
startViewport();
startGraph();
startSearch();
document.addEventListener("keydown", pressKey);
