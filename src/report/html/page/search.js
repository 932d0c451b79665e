// The search field. Typing marks and filters; Enter goes from one matching box to the next.

import { byId, countOf } from "./dom.js";
import { reveal } from "./graph.js";
import { currentDrawing, currentPhase, isMatch, state, update, watch } from "./state.js";

/** The matching names in any drawing of the phase. */
function matchingNames() {
  const names = currentPhase().drawings.flatMap(({ boxes }) => boxes.map(({ name }) => name));
  return [...new Set(names.filter(isMatch))].sort();
}

function goToNextMatch() {
  const names = matchingNames();
  if (names.length === 0) return;
  const box = names[(names.indexOf(state.box ?? "") + 1) % names.length];
  const { drawings } = currentPhase();
  const home = [currentDrawing(), ...drawings.slice(1), drawings[0]].find(({ boxes }) =>
    boxes.some(({ name }) => name === box),
  );
  if (!home) return;
  update({
    box,
    drawing: drawings.indexOf(home),
    row: home.kind === "ordering" ? null : state.row,
  });
  reveal((name) => name === box);
}

function countMatches() {
  const isPartial = currentPhase().drawings.some(
    ({ kind, boxes, total }) => kind === "vertices" && boxes.length < total,
  );
  const count = countOf(matchingNames().length, "vertex", "vertices");
  byId("matches").textContent = state.query && count + (isPartial ? " drawn" : "");
}

export function startSearch() {
  const field = /** @type {HTMLInputElement} */ (byId("search"));
  field.addEventListener("input", () => update({ query: field.value.trim().toLowerCase() }));
  field.addEventListener("keydown", ({ key }) => key === "Enter" && goToNextMatch());
  watch(["phase", "query"], countMatches);
}
