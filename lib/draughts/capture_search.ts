// Finds captures for every rule set, by depth-first search with backtracking over landing squares.
// A long search also remembers the stages that it has visited, to skip transpositions.
import { LimitError } from "../base/errors.ts";
import { grouped, MAX_CAPTURE_STAGES, MAX_CAPTURE_STEPS } from "../base/limits.ts";
import {
  diagonalJumps,
  isExhausted,
  isFree,
  jumpsAlong,
  nextJumper,
  openJumpsAround,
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

/** Stages are remembered only after this many steps, since hashing would slow a short search. */
const STEPS_WITHOUT_MEMORY = 400;

const route = new Route();
const { path, victims } = route;
/** For each stop of a man's route, the directions that are still to be tried from there. */
const untried = new Int32Array(path.length);
const stages = new RouteSet();

export class CaptureSearch {
  readonly #collector: CaptureCollector | undefined;
  #steps = 0;
  #longestRun = 0;

  constructor(collector?: CaptureCollector) {
    this.#collector = collector;
  }

  /** How many steps the last run took. */
  get steps(): number {
    return this.#steps;
  }

  /** Returns the most jumps in any run, legal or not. The mover's view stays on this position. */
  run(state: DraughtsState): number {
    const knownRuns = this.#collector === undefined ? state.variant.knownRuns : undefined;
    let longest = 0;
    this.#steps = 0;
    for (let pairs = viewPosition(state); pairs !== 0;) {
      const pair = 31 - Math.clz32(pairs);
      const start = nextJumper(pair);
      pairs ^= isExhausted(pair) << pair;
      let run: number;
      if (knownRuns === undefined || state.isKing(start)) run = this.#followPiece(state, start);
      else {
        // Where only the length is wanted, a man's pattern of open jumps is searched just once.
        const pattern = (start << 11) | openJumpsAround(start);
        knownRuns[pattern] ||= this.#followPiece(state, start);
        run = knownRuns[pattern];
      }
      longest = Math.max(longest, run);
    }
    return longest;
  }

  /** Returns the most jumps in any run of one piece. */
  #followPiece(state: DraughtsState, start: number): number {
    this.#longestRun = 0;
    path[0] = start;
    toggleFree(start);
    if (state.isKing(start)) this.#extendKing(state, start, 0, state.variant.kingCaptures);
    else this.#followMan(state);
    toggleFree(start);
    if (this.#steps > STEPS_WITHOUT_MEMORY) this.#endLongSearch();
    return this.#longestRun;
  }

  /** Follows every capture of a man. It keeps its own stack, as a call would cost more than a jump. */
  #followMan(state: DraughtsState): void {
    const { variant, turn } = state;
    const { steps, menJumpPlainly, rules: { victimsLeaveAtOnce } } = variant;
    const directions = variant.manCaptures[turn] | 0;
    const crowningRank = variant.midCaptureCrowningRanks[turn] | 0;
    let taken = 0;
    let square = path[0];
    for (;;) {
      let open = menJumpPlainly === true
        ? diagonalJumps(square) & directions
        : unusualJumps(state, square, directions) | 0;
      if (square >> 4 === crowningRank && taken > 0) {
        this.#extendCrowned(state, square, taken);
        open = 0;
      } else if (open === 0) this.#finish(state, square, taken, false);
      else if (
        ++this.#steps > STEPS_WITHOUT_MEMORY && !this.#isNewStage(state, square, taken, open)
      ) open = 0;

      while (open === 0) {
        if (--taken < 0) return;
        toggleVictim(victims[taken], victimsLeaveAtOnce);
        open = untried[taken];
      }
      const direction = 31 - Math.clz32(open);
      const step = steps[direction];
      untried[taken] = open ^ (1 << direction);
      const victim = path[taken] + step;
      victims[taken] = victim;
      toggleVictim(victim, victimsLeaveAtOnce);
      square = victim + step;
      path[++taken] = square;
    }
  }

  #extendCrowned(state: DraughtsState, square: number, taken: number): void {
    const direction = state.variant.steps.indexOf(square - victims[taken - 1]);
    this.#landKing(state, square, 2 * square - victims[taken - 1], taken, direction);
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
      const direction = 31 - Math.clz32(open);
      const step = steps[direction];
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

  /**
   * Lands a king on each square from `nearest` up to `beyond`. If it can capture again from any of
   * them, it may not stop on the others.
   */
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
    this.#longestRun = Math.max(this.#longestRun | 0, taken | 0);
    if (this.#collector === undefined || taken === 0) return;
    path[taken] = landing;
    route.length = taken;
    route.endsAsKing = isKing;
    this.#collector.collect(state, route);
  }

  /**
   * Records a stage (a square, the victims so far and the open directions), and says if it is new.
   * Routes that share a stage end alike, so only the first is followed. Past the limits, every
   * stage counts as seen, which ends the search.
   */
  #isNewStage(state: DraughtsState, square: number, taken: number, waysOn: number): boolean {
    if (stages.size >= MAX_CAPTURE_STAGES) this.#steps = MAX_CAPTURE_STEPS + 1;
    if (this.#steps > MAX_CAPTURE_STEPS) return false;
    const { ranksByKingOrder, size } = state.variant;
    const order = ranksByKingOrder ? kingOrder(state, route, taken) : 0;
    return stages.add(size, waysOn | (square << 9) | (order << 17));
  }

  #endLongSearch(): void {
    stages.clear();
    if (this.#steps <= MAX_CAPTURE_STEPS) return;
    const steps = grouped(MAX_CAPTURE_STEPS);
    const perPiece = grouped(MAX_CAPTURE_STAGES);
    throw new LimitError(
      `this position has too many ways to capture: the limit is ${steps} steps, and ${perPiece} for one piece`,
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
