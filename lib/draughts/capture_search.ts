// The one capture search, for every rule set: depth first, over the squares that a piece lands on.
import { highestBit } from "../board/bits.ts";
import { LimitError } from "../board/errors.ts";
import { grouped, MAX_CAPTURE_STAGES, MAX_CAPTURE_STEPS } from "../board/limits.ts";
import { findJumpers, flyingJumps, jumpsOverMen, shortJumps } from "./jumps.ts";
import { kingOrder } from "./priority.ts";
import { Route } from "./route.ts";
import { RouteSet } from "./route_set.ts";
import { bitAt, type DraughtsState, FREE, piecesOf, toggle } from "./state.ts";

/** Hears of every complete capture, legal or outranked. The route is lent for the call. */
export interface CaptureCollector {
  collect(state: DraughtsState, route: Route): void;
}

/** Nearly every search ends within this many steps, and remembering stages would only slow it. */
const STEPS_WITHOUT_MEMORY = 400;

const route = new Route();
const jumpers = new Int32Array(12);
const stages = new RouteSet();

export class CaptureSearch {
  readonly #collector: CaptureCollector;
  #steps = 0;

  constructor(collector: CaptureCollector) {
    this.#collector = collector;
  }

  /** Lifts pieces off the board as it goes. They are all back at the end, even on a refusal. */
  run(state: DraughtsState): void {
    this.#steps = 0;
    for (let ranks = findJumpers(state, jumpers); ranks !== 0;) {
      const rank = highestBit(ranks), file = highestBit(jumpers[rank]);
      jumpers[rank] ^= 1 << file;
      ranks ^= Number(jumpers[rank] === 0) << rank;
      this.#searchFrom(state, rank * 32 + file);
    }
  }

  #searchFrom(state: DraughtsState, start: number): void {
    const { sets, turn, variant } = state;
    const isKing = state.isKing(start);
    route.path[0] = start;
    route.startsAsKing = isKing;
    toggle(sets, FREE, start);
    this.#extend(
      state,
      start,
      0,
      isKing,
      isKing ? variant.kingCaptures : variant.manCaptures[turn],
    );
    toggle(sets, FREE, start);
    if (this.#steps <= STEPS_WITHOUT_MEMORY) return;
    stages.clear();
    if (this.#steps > MAX_CAPTURE_STEPS) {
      throw new LimitError(
        "this position has too many ways to capture: the search stops at " +
          `${grouped(MAX_CAPTURE_STEPS)} steps, or ${
            grouped(MAX_CAPTURE_STAGES)
          } stages of one piece`,
      );
    }
  }

  /** Follows every jump from a square, and says whether there was one. */
  #extend(
    state: DraughtsState,
    square: number,
    taken: number,
    isKing: boolean,
    directions: number,
  ): boolean {
    const { sets, variant } = state;
    const { rules } = variant;
    const flies = isKing && variant.kingFlies;
    let open = flies
      ? flyingJumps(state, square, directions)
      : shortJumps(state, square, directions);
    if (!rules.menCaptureKings && !isKing) open = jumpsOverMen(state, square, open);
    if (open === 0) return false;
    if (++this.#steps > STEPS_WITHOUT_MEMORY) {
      if (!this.#isNewStage(state, square, taken, isKing, open)) return true;
    }

    const foes = piecesOf(state.turn ^ 1);
    do {
      const direction = highestBit(open), step = variant.steps[direction];
      open ^= 1 << direction;
      let victim = square + step;
      if (flies) { while (bitAt(sets, FREE, victim) === 1) victim += step; }
      route.victims[taken] = victim;
      toggle(sets, foes, victim);
      if (rules.victimsLeaveAtOnce) toggle(sets, FREE, victim);

      if (isKing) this.#landKing(state, victim + step, taken + 1, direction);
      else this.#landMan(state, victim + step, taken + 1, directions);

      if (rules.victimsLeaveAtOnce) toggle(sets, FREE, victim);
      toggle(sets, foes, victim);
    } while (open !== 0);
    return true;
  }

  #landMan(state: DraughtsState, landing: number, taken: number, directions: number): void {
    const { variant } = state;
    const crowned = variant.rules.crownsMidCapture &&
      landing >> 5 === variant.crowningRanks[state.turn];
    route.path[taken] = landing;
    if (
      !this.#extend(state, landing, taken, crowned, crowned ? variant.kingCaptures : directions)
    ) {
      this.#finish(state, landing, taken, crowned);
    }
  }

  /** A king that may choose its landing must choose one from which it captures again, if any. */
  #landKing(state: DraughtsState, nearest: number, taken: number, direction: number): void {
    const { rules, steps, kingCaptures, kingFlies } = state.variant;
    const step = steps[direction];
    const onward = rules.kingMayTurnStraightBack
      ? kingCaptures
      : kingCaptures ^ (1 << (direction ^ 2));
    let beyond = nearest + step;
    if (kingFlies && !rules.kingLandsDirectlyBehind) {
      while (state.isFree(beyond)) {
        beyond += step;
      }
    }

    let goesOn = false;
    for (let landing = nearest; landing !== beyond; landing += step) {
      route.path[taken] = landing;
      if (this.#extend(state, landing, taken, true, onward)) goesOn = true;
    }
    if (goesOn) return;
    for (let landing = nearest; landing !== beyond; landing += step) {
      this.#finish(state, landing, taken, true);
    }
  }

  #finish(state: DraughtsState, landing: number, taken: number, isKing: boolean): void {
    route.path[taken] = landing;
    route.length = taken;
    route.endsAsKing = isKing;
    this.#collector.collect(state, route);
  }

  /**
   * Routes that reach one square with the same victims and the same ways on have the same endings,
   * so only the first is followed. Past a limit nothing is new, and the search unwinds.
   */
  #isNewStage(
    state: DraughtsState,
    square: number,
    taken: number,
    isKing: boolean,
    open: number,
  ): boolean {
    if (stages.size >= MAX_CAPTURE_STAGES) this.#steps = MAX_CAPTURE_STEPS + 1;
    if (this.#steps > MAX_CAPTURE_STEPS) return false;
    const { rules, size } = state.variant;
    const order = rules.priority.includes("kings earliest") ? kingOrder(state, route, taken) : 0;
    return stages.add(
      route,
      taken,
      size,
      open | (square << 8) | (Number(isKing) << 17) | (order << 18),
    );
  }
}
