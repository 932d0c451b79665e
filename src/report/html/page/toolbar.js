// The switches around the picture, and the words that say what it shows.

import { report, SIDE_NAMES, SIDES } from "./data.js";
import { byId, element, fill, gapNotice, offer } from "./dom.js";
import {
  appraiser,
  currentDrawing,
  currentPhase,
  loneSide,
  showPhase,
  state,
  stepBy,
  update,
  watch,
  whyNotBoth,
} from "./state.js";

/** The label, the hint and the name for the boxes, by kind of drawing. */
const DRAWING_WORDS = {
  ordering: ["Ordering", "Which resource waits for which", "actions"],
  references: ["References", "Resources, and the values and modules between them", "vertices"],
  vertices: ["All vertices", "With providers and the root", "vertices"],
  finding: ["Around finding", "The finding and its neighbours", "vertices"],
};

function offerPhases() {
  const choices = report.phases.map(({ name, summary, sides }, index) => {
    const count = report.findings.filter(({ phases }) => phases.includes(name)).length;
    const missing = sides.indexOf(null);
    return {
      label: [
        name,
        missing >= 0 && element("span", "faint", `${SIDE_NAMES[1 - missing]} only`),
        count > 0 && element("span", "count", String(count)),
      ],
      hint: summary,
      pressed: index === state.phase,
      action: () => showPhase(index),
    };
  });
  offer(byId("phases"), choices);
}

function offerLayers() {
  const { rows, evals, notComparable: gaps } = currentPhase();
  // A moved step has two rows.
  const steps = rows.filter(
    (row) => row.change !== "same" && !(row.change === "moved" && row.steps[1] === null),
  );
  /**
   * @param {typeof state.layer} layer
   * @param {string} name
   * @param {string | undefined} gap
   * @param {number} count
   */
  const tab = (layer, name, gap, count) => {
    byId(layer).hidden = layer !== state.layer;
    const note = element(
      "span",
      "faint",
      gap ? "not comparable" : `${count} differ${count === 1 ? "s" : ""}`,
    );
    return { label: [name, note], pressed: layer === state.layer, action: () => update({ layer }) };
  };
  offer(byId("layers"), [
    tab("pipelines", "Transformer steps", gaps.steps, steps.length),
    tab("evals", "Evals", gaps.evals, evals.total + evals.counts.length),
  ]);
}

function offerDrawings() {
  const own = state.finding?.phase === state.phase ? state.finding.drawing : undefined;
  const choices = currentPhase().drawings.flatMap(({ kind }, drawing) => {
    if (kind === "finding" && drawing !== own && drawing !== state.drawing) return [];
    const [label, hint] = DRAWING_WORDS[kind];
    const action = () =>
      update({ drawing, box: null, row: kind === "ordering" ? null : state.row });
    return [{ label: [label], hint, pressed: drawing === state.drawing, action }];
  });
  offer(byId("drawings"), choices);
}

function offerSides() {
  const lone = loneSide();
  const choices = [null, ...SIDES].map((side) => ({
    label: [side === null ? "Both" : ["Old", "New"][side]],
    pressed: side === lone,
    disabled: side === null ? whyNotBoth() !== undefined : !currentPhase().sides[side],
    action: () => update({ side }),
  }));
  offer(byId("sides"), choices);
}

function showPosition() {
  const { row } = state;
  const { length } = currentPhase().rows;
  byId("position").textContent = row === null ? "Finished graph" : `Step ${row + 1} of ${length}`;
  byId("previous").setAttribute("aria-disabled", String((row ?? length) === 0));
  byId("next").setAttribute("aria-disabled", String(row === null));
}

function showLegend() {
  const isStepping = state.row !== null;
  const lone = loneSide();
  /** @type {[string, string | false][]} */
  const keys =
    lone === null
      ? [
          ["unchanged", "in both"],
          ["added", "+ only in new"],
          ["removed", "− only in old"],
          ["dropped", isStepping && "× just removed"],
          ["touched", isStepping && "this step"],
        ]
      : [
          ["unchanged", `in ${SIDE_NAMES[lone]}`],
          ["added", isStepping && "+ added by this step"],
          ["removed", isStepping && "− removed by this step"],
        ];
  const appraise = appraiser();
  const hasAbsent = currentDrawing().boxes.some(({ flips }) => appraise(flips).status === "absent");
  fill(byId("legend"), [
    element("span", "", "A → B: A waits for B"),
    ...keys.map(([status, words]) => words && element("span", `key ${status}`, words)),
    hasAbsent && element("span", "", "faded: not in this graph"),
  ]);
}

function showCoverage() {
  const { kind, boxes, total } = currentDrawing();
  const part = `${boxes.length} of ${total.toLocaleString("en")} ${DRAWING_WORDS[kind][2]} drawn`;
  byId("coverage").textContent =
    boxes.length < total ? `${part}; --focus, --depth or --all draws more` : "";

  const lone = loneSide();
  const subject = currentPhase().notComparable.graph ? "The graph is" : "Steps are";
  const isStuck = state.row !== null && lone !== null && !currentPhase().sides[lone]?.traced;
  fill(byId("notices"), [
    gapNotice(subject, whyNotBoth()),
    isStuck &&
      element("p", "notice", "This log has no snapshot for each step; this is its last graph."),
    boxes.length === 0 &&
      element("p", "notice", "There is nothing to draw at this level of detail."),
  ]);
}

export function startToolbar() {
  watch(["phase"], offerPhases);
  watch(["phase", "layer"], offerLayers);
  watch(["phase", "drawing", "finding"], offerDrawings);
  for (const redraw of [offerSides, showPosition, showLegend, showCoverage]) {
    watch(["phase", "drawing", "row", "side"], redraw);
  }
  byId("previous").addEventListener("click", () => stepBy(-1));
  byId("next").addEventListener("click", () => stepBy(1));
}
