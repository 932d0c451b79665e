// The graph that is being looked at: a phase, one side or both, and a step or the finished graph.

import { SIDES } from "../data.js";
import { isPresent, namesIn, sizeOf } from "./phase.js";

/** @import {Flips, Side} from "../data.js" */
/** @import {Place} from "../state.js" */
/** @import {Phase} from "./phase.js" */
/**
 * "dropped" is what this step removed on every side that had it; "absent" is not in this graph.
 * "reduced" is an edge that both sides made, and one then left out since other edges imply it.
 * @typedef {"unchanged" | "added" | "removed" | "reduced" | "dropped" | "absent"} Status
 */

export class Moment {
  #now;
  #earlier;

  /**
   * @param {Phase} phase
   * @param {Pick<Place, "row" | "side" | "level">} place
   */
  constructor(phase, { row, side: wantedSide, level }) {
    const { sides, notCompared } = phase.data;
    // Lean snapshots have no graphs to compare, but they do have orderings.
    const graphGap = level === "resources" && !notCompared.ordering ? undefined : notCompared.graph;
    this.phase = phase;
    this.row = row === null ? null : phase.data.rows[row];
    /** Why the sides cannot share a picture: it would show what one log lacks as removed. */
    this.whyNotBoth = graphGap ?? (row === null ? undefined : notCompared.steps);
    /** The side that is on its own in the picture; null if both are in it. */
    this.lone = wantedSide !== null && sides[wantedSide] ? wantedSide : this.#fallbackSide();
    this.sides = this.lone === null ? SIDES : [this.lone];
    this.#now = SIDES.map((side) => phase.stageAt(side, row));
    this.#earlier = SIDES.map((side) => phase.stageAt(side, row === null ? null : row - 1));
  }

  /** @returns {Side | null} */
  #fallbackSide() {
    if (!this.whyNotBoth) return null;
    const { sides } = this.phase.data;
    const offered = SIDES.filter((side) => sides[side] && this.row?.steps[side] !== null);
    return offered.findLast((side) => !this.row || !sides[side]?.stepsGap) ?? offered.at(-1) ?? 1;
  }

  /**
   * Whether a thing belongs in the picture. While stepping, all that any step has does, so that
   * one layout serves them all.
   * @param {Flips} flips
   */
  includes(flips) {
    return this.sides.some((side) => (this.row ? flips[side].length > 0 : isPresent(flips, side)));
  }

  /**
   * Two sides are compared with each other; one side is compared with itself a step earlier.
   * @param {Flips} flips
   * @returns {{status: Status, touched: boolean}}
   */
  appraise(flips) {
    const [was, is] = [this.#earlier, this.#now].map((stages) =>
      SIDES.map((side) => isPresent(flips, side, stages[side])),
    );
    const [first, second] = this.lone === null ? is : [was[this.lone], is[this.lone]];
    const touched = this.sides.some((side) => was[side] !== is[side]);
    if (first !== second && this.lone === null && this.#isReduced(flips, first ? 1 : 0)) {
      return { status: "reduced", touched };
    }
    if (first !== second) return { status: second ? "added" : "removed", touched };
    if (first) return { status: "unchanged", touched };
    return { status: touched ? "dropped" : "absent", touched };
  }

  /**
   * @param {Flips} flips
   * @param {Side} side One that lacks it.
   */
  #isReduced(flips, side) {
    const last = flips[side].findLast((step) => step <= this.#now[side]);
    return last !== undefined && last === this.phase.data.sides[side]?.reduction;
  }

  #stepChanges() {
    const { row, phase } = this;
    return this.sides.flatMap((side) => (row && phase.stepAt(row, side)?.changes) ?? []);
  }

  /** Whether the step changed a vertex or an edge. */
  changesGraph() {
    return this.#stepChanges().some((changes) => sizeOf(changes) > 0);
  }

  /** The names that are most worth a look: where the sides part, then what else changed. */
  changedNames() {
    const { row, phase } = this;
    const parting = row ? row.unmatched.map((lists) => phase.named(lists)) : [];
    const overall = [phase.named(phase.data.ordering), phase.graphChanges];
    return namesIn(...parting, ...this.#stepChanges(), ...overall);
  }
}
