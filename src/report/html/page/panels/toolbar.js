// The switches above the picture.

import { isDiff, SIDE_NAMES, SIDES, weightOf } from "../data.js";
import { byId, element, faint, figure, offer } from "../dom.js";
import { go, rowPlace } from "../navigation.js";
import { currentView, state, watchView } from "../state.js";

/** @import {Level} from "../model/picture-contents.js" */
/** @import {View} from "../state.js" */

/** @type {[Level, string, string][]} */
const LEVELS = [
  ["resources", "Resources", "Which resource waits for which"],
  ["references", "References", "With the variables, outputs and modules between them"],
  ["everything", "Everything", "With providers and the root too"],
];

/** How far each key moves the stepper. @type {Record<string, number | undefined>} */
const STEPPER_KEYS = {
  ArrowLeft: -1,
  ArrowUp: -1,
  ArrowRight: 1,
  ArrowDown: 1,
  Home: -Infinity,
  End: Infinity,
};

/** @param {View} view */
function offerPhases({ stack, graphs }) {
  const choices = graphs.data.phases.map(({ name, sides, notCompared }, phase) => {
    const count = weightOf(stack.findings.items.filter(({ phases }) => phases.includes(name)));
    const isFloor = weightOf(stack.findings.items) < stack.findings.total;
    const missing = sides.indexOf(null);
    const isEmpty = sides.every(
      (side) => side?.graphGap === "" && side.finished.actions.length === 0,
    );
    const why = isEmpty ? "no resources" : "not compared";
    const gap = missing >= 0 ? `${SIDE_NAMES[1 - missing]} only` : why;
    return {
      label: [
        name,
        isDiff(stack) && notCompared.ordering && faint(gap),
        count > 0 && element("span", "count", figure(count), isFloor && "+"),
      ],
      pressed: phase === state.phase,
      action: () => go({ phase, row: null }),
    };
  });
  offer(byId("phases"), choices);
}

function offerLevels() {
  const choices = LEVELS.map(([level, label, hint]) => ({
    label: [label],
    hint,
    pressed: level === state.level,
    action: () => go({ level, row: level === "resources" ? null : state.row }),
  }));
  offer(byId("levels"), choices);
}

/** @param {View} view */
function offerSides({ stack, phase, moment }) {
  const choices = [null, ...SIDES].map((side) => ({
    label: [side === null ? "Both" : ["Old", "New"][side]],
    pressed: side === moment.lone,
    disabled: side === null ? moment.whyNotBoth !== undefined : !phase.data.sides[side],
    action: () => go({ side }),
  }));
  offer(byId("sides"), choices);
  byId("sides").hidden = !isDiff(stack);
}

/** @param {View} view */
function showPosition({ phase }) {
  const { row } = state;
  const { length } = phase.data.rows;
  byId("position").textContent = row === null ? "Finished graph" : `Step ${row + 1} of ${length}`;
  byId("previous").setAttribute("aria-disabled", String((row ?? length) === 0));
  byId("next").setAttribute("aria-disabled", String(row === null));
}

/**
 * Moves along the steps, which end in the finished graph. Back undoes a whole series of moves.
 * @param {number} distance
 */
function stepBy(distance) {
  const length = currentView()?.phase.data.rows.length ?? 0;
  const row = Math.max(0, (state.row ?? length) + distance);
  go(
    { ...rowPlace(row < length ? row : null), node: state.node },
    state.row === null ? "assign" : "replace",
  );
}

export function startToolbar() {
  watchView(["phase"], offerPhases);
  watchView(["level"], offerLevels);
  watchView(["phase", "row", "side", "level"], offerSides);
  watchView(["phase", "row"], showPosition);
  byId("previous").addEventListener("click", () => stepBy(-1));
  byId("next").addEventListener("click", () => stepBy(1));
  byId("stepper").addEventListener("keydown", (event) => {
    const distance = STEPPER_KEYS[event.key];
    if (distance === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    stepBy(distance);
  });
}
