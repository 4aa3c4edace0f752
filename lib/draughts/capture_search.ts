// The one capture search, for every rule set: depth first, over the squares that a piece lands on.
import { LimitError } from "../board/errors.ts";
import { grouped, MAX_CAPTURE_STAGES, MAX_CAPTURE_STEPS } from "../board/limits.ts";
import {
  diagonalJumps,
  isFree,
  jumpsAlong,
  toggleFoe,
  toggleFree,
  viewPosition,
} from "./mover_view.ts";
import { kingOrder } from "./priority.ts";
import { Route } from "./route.ts";
import { RouteSet } from "./route_set.ts";
import type { DraughtsState } from "./state.ts";

/** Hears of every complete capture, legal or outranked. The route is lent for the call. */
export interface CaptureCollector {
  collect(state: DraughtsState, route: Route): void;
}

/** Nearly every search ends within this many steps, and remembering stages would only slow it. */
const STEPS_WITHOUT_MEMORY = 400;

const route = new Route();
const { path, victims } = route;
const jumpers = new Int32Array(8);
const stages = new RouteSet();

export class CaptureSearch {
  readonly #collector: CaptureCollector;
  #steps = 0;

  constructor(collector: CaptureCollector) {
    this.#collector = collector;
  }

  /** Leaves the mover's view on this position. */
  run(state: DraughtsState): void {
    this.#steps = 0;
    for (let pairs = viewPosition(state, jumpers); pairs !== 0;) {
      const pair = 31 - Math.clz32(pairs), bit = 31 - Math.clz32(jumpers[pair]);
      const rest = jumpers[pair] ^= 1 << bit;
      pairs ^= ((rest - 1) >>> 31) << pair;
      const start = path[0] = pair * 32 + bit;
      toggleFree(start);
      route.startsAsKing = state.isKing(start);
      if (route.startsAsKing) this.#extendKing(state, start, 0, state.variant.kingCaptures);
      else this.#extendMan(state, start, 0, state.variant.manCaptures[state.turn]);
      toggleFree(start);
      if (this.#steps > STEPS_WITHOUT_MEMORY) this.#endLongSearch();
    }
  }

  /** Follows every jump of a man, or ends its capture if it has none. */
  #extendMan(state: DraughtsState, square: number, taken: number, directions: number): void {
    const { variant } = state;
    let open = variant.menJumpPlainly
      ? diagonalJumps(square) & directions
      : unusualJumps(state, square, directions);
    if (open === 0) return this.#finish(state, square, taken, false);
    if (++this.#steps > STEPS_WITHOUT_MEMORY && !this.#isNewStage(state, square, taken, open)) {
      return;
    }
    const { victimsLeaveAtOnce, crownsMidCapture } = variant.rules;
    do {
      const direction = 31 - Math.clz32(open), step = variant.steps[direction];
      open ^= 1 << direction;
      const victim = victims[taken] = square + step, landing = path[taken + 1] = victim + step;
      toggleVictim(victim, victimsLeaveAtOnce);
      if (crownsMidCapture === true && landing >> 4 === variant.crowningRanks[state.turn]) {
        this.#landKing(state, landing, landing + step, taken + 1, direction);
      } else this.#extendMan(state, landing, taken + 1, directions);
      toggleVictim(victim, victimsLeaveAtOnce);
    } while (open !== 0);
  }

  /** Follows every jump of a king, and says whether it has one. */
  #extendKing(state: DraughtsState, square: number, taken: number, directions: number): boolean {
    const { steps, kingFlies, rules } = state.variant;
    let open = jumpsAlong(square, directions, steps, kingFlies);
    if (open === 0) return false;
    if (
      ++this.#steps > STEPS_WITHOUT_MEMORY && !this.#isNewStage(state, square, taken, open | 0x100)
    ) return true;
    do {
      const direction = 31 - Math.clz32(open), step = steps[direction];
      open ^= 1 << direction;
      let victim = square + step;
      while (isFree(victim)) victim += step;
      let beyond = victim + 2 * step;
      while (kingFlies && !rules.kingLandsDirectlyBehind && isFree(beyond)) beyond += step;
      victims[taken] = victim;
      toggleVictim(victim, rules.victimsLeaveAtOnce);
      this.#landKing(state, victim + step, beyond, taken + 1, direction);
      toggleVictim(victim, rules.victimsLeaveAtOnce);
    } while (open !== 0);
    return true;
  }

  /** Of the squares from `nearest` up to `beyond`, a king must pick one that captures again, if any. */
  #landKing(
    state: DraughtsState,
    nearest: number,
    beyond: number,
    taken: number,
    direction: number,
  ): void {
    const { rules, steps, kingCaptures } = state.variant;
    const step = steps[direction];
    const onward = rules.kingMayTurnStraightBack
      ? kingCaptures
      : kingCaptures ^ (1 << (direction ^ 2));
    let goesOn = false;
    for (let landing = nearest; landing !== beyond; landing += step) {
      path[taken] = landing;
      if (this.#extendKing(state, landing, taken, onward)) goesOn = true;
    }
    if (goesOn) return;
    for (let landing = nearest; landing !== beyond; landing += step) {
      this.#finish(state, landing, taken, true);
    }
  }

  #finish(state: DraughtsState, landing: number, taken: number, isKing: boolean): void {
    if (taken === 0) return;
    path[taken] = landing;
    route.length = taken;
    route.endsAsKing = isKing;
    this.#collector.collect(state, route);
  }

  /**
   * Routes that reach one square with the same victims and the same ways on have the same endings,
   * so only the first is followed. Past a limit nothing is new, and the search unwinds.
   */
  #isNewStage(state: DraughtsState, square: number, taken: number, waysOn: number): boolean {
    if (stages.size >= MAX_CAPTURE_STAGES) this.#steps = MAX_CAPTURE_STEPS + 1;
    if (this.#steps > MAX_CAPTURE_STEPS) return false;
    const { ranksByKingOrder, size } = state.variant;
    const order = ranksByKingOrder ? kingOrder(state, route, taken) : 0;
    return stages.add(route, taken, size, waysOn | (square << 9) | (order << 17));
  }

  #endLongSearch(): void {
    stages.clear();
    if (this.#steps <= MAX_CAPTURE_STEPS) return;
    throw new LimitError(
      "this position has too many ways to capture: the search stops at " +
        `${grouped(MAX_CAPTURE_STEPS)} steps, or ${
          grouped(MAX_CAPTURE_STAGES)
        } stages of one piece`,
    );
  }
}

function toggleVictim(victim: number, leavesAtOnce: boolean): void {
  toggleFoe(victim);
  if (leavesAtOnce === true) toggleFree(victim);
}

/** The jumps of a man that captures along ranks and files, or that may not take a king. */
function unusualJumps(state: DraughtsState, square: number, directions: number): number {
  const { steps, rules } = state.variant;
  let open = jumpsAlong(square, directions, steps, false);
  for (let direction = 0; !rules.menCaptureKings && open >> direction !== 0; direction++) {
    if (((open >> direction) & 1) === 1 && state.isKing(square + steps[direction])) {
      open ^= 1 << direction;
    }
  }
  return open;
}
