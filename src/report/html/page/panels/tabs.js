// The tabs that choose among the findings and a phase's layers.

import { isDiff } from "../data.js";
import { byId, faint, figure, offer } from "../dom.js";
import { sizeOf } from "../model/phase.js";
import { go } from "../navigation.js";
import { currentStack, currentView, state, watch } from "../state.js";

/** @import {Place, View} from "../state.js" */
/** @typedef {{tab: Place["tab"], title: string, note?: string}} Tab */

/** @type {Place["tab"][]} */
const TABS = ["findings", "changes", "steps", "evals"];

/**
 * @param {View} view
 * @returns {Tab[]}
 */
function layerTabs({ stack, phase }) {
  if (!isDiff(stack)) {
    return [
      { tab: "steps", title: "Build steps" },
      { tab: "evals", title: "Evals" },
    ];
  }
  const { rows, evals, ordering, retyped, notCompared: gaps } = phase.data;
  // A moved step has two rows.
  const steps = rows.filter(
    (row) => row.change !== "same" && !(row.change === "moved" && row.steps[1] === null),
  );
  /** @type {(gap: string | undefined, count: number) => string} */
  const note = (gap, count) =>
    gap ? "not compared" : `${figure(count)} differ${count === 1 ? "s" : ""}`;
  const changes = gaps.graph
    ? sizeOf(phase.named(ordering))
    : sizeOf(phase.graphChanges) + retyped.length;
  return [
    { tab: "changes", title: "Changes", note: note(gaps.graph && gaps.ordering, changes) },
    { tab: "steps", title: "Build steps", note: note(gaps.steps, steps.length) },
    {
      tab: "evals",
      title: "Evals",
      note: note(gaps.evals, evals.sequences.length + evals.counts.length),
    },
  ];
}

function offerTabs() {
  const [stack, view] = [currentStack(), currentView()];
  if (!stack) return;
  /** @type {Tab[]} */
  const tabs = [
    { tab: "findings", title: "Findings", note: figure(stack.findings.total) },
    ...(view ? layerTabs(view) : []),
  ];
  const open = tabs.some(({ tab }) => tab === state.tab) ? state.tab : "findings";
  for (const tab of TABS) byId(tab).hidden = tab !== open;
  offer(
    byId("tabs"),
    tabs.map(({ tab, title, note }) => ({
      label: [title, note && faint(note)],
      pressed: tab === open,
      action: () => go({ tab }),
    })),
  );
}

export function startTabs() {
  watch(["phase", "tab"], offerTabs);
  watch(["tab"], () => byId("panels").scrollTo(0, 0));
}
