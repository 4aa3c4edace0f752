// A list of draughts moves, packed into reused arrays of integers so that searches allocate little.
import { highestBit } from "../base/bits.ts";
import { noteKingRun } from "./king_runs.ts";
import type { Route } from "./route.ts";
import { rankOf } from "./square.ts";
import type { DraughtsState } from "./state.ts";

/** A move by its squares. */
export interface MoveSquares {
  /** The start and each landing square. */
  readonly path: number[];
  readonly victims: number[];
}

/** A position's moves, in storage that is reused. They are all captures or all quiet. */
export class MoveList {
  count = 0;
  /** Each move's start, with its end in the high half. */
  readonly #ends: number[] = [];
  /** Where each capture stands in `#routes`. */
  readonly #routeStarts: number[] = [];
  /** For each capture: its length, whether it ends as a king, then each victim and landing. */
  readonly #routes: number[] = [];
  #routesEnd = 0;

  get areCaptures(): boolean {
    return this.#routesEnd > 0;
  }

  clear(): void {
    this.count = 0;
    this.#routesEnd = 0;
  }

  addQuiet(from: number, to: number): void {
    this.#ends[this.count++] = from | (to << 16);
  }

  /** Adds the same step for each of some pieces on a pair of ranks. */
  addSteps(pair: number, pieces: number, step: number): void {
    while (pieces !== 0) {
      const from = pair * 32 + highestBit(pieces);
      pieces ^= 1 << from;
      this.addQuiet(from, from + step);
    }
  }

  addCapture(route: Route): void {
    const routes = this.#routes;
    let at = this.#routesEnd;
    this.#routeStarts[this.count] = at;
    routes[at++] = route.length;
    routes[at++] = Number(route.endsAsKing);
    for (let jump = 0; jump < route.length; jump++) {
      routes[at++] = route.victims[jump];
      routes[at++] = route.path[jump + 1];
    }
    this.#routesEnd = at;
    this.addQuiet(route.path[0], route.path[route.length]);
  }

  originOf(move: number): number {
    return this.#ends[move] & 0xffff;
  }

  targetOf(move: number): number {
    return this.#ends[move] >> 16;
  }

  /** How many pieces a move takes. */
  takenBy(move: number): number {
    return this.areCaptures ? this.#routes[this.#routeStarts[move]] : 0;
  }

  squaresOf(move: number): MoveSquares {
    if (!this.areCaptures) return { path: [this.originOf(move), this.targetOf(move)], victims: [] };
    const start = this.#routeStarts[move];
    const squares: MoveSquares = { path: [this.originOf(move)], victims: [] };
    for (let jump = 1; jump <= this.#routes[start]; jump++) {
      squares.victims.push(this.#routes[start + 2 * jump]);
      squares.path.push(this.#routes[start + 2 * jump + 1]);
    }
    return squares;
  }

  /** Whether a man that makes this move ends as a king. */
  crowns(move: number, { turn, variant }: DraughtsState): boolean {
    return rankOf(this.targetOf(move)) === variant.crowningRanks[turn] ||
      (this.areCaptures && this.#routes[this.#routeStarts[move] + 1] === 1);
  }

  /** Plays one of the moves, in place, on the position that they were found for or a copy of it. */
  apply(move: number, state: DraughtsState): void {
    const { turn, variant } = state;
    const from = this.originOf(move);
    const to = this.targetOf(move);
    const wasKing = state.isKing(from);
    const isKing = wasKing || this.crowns(move, state);
    if (this.areCaptures) {
      const routes = this.#routes;
      const start = this.#routeStarts[move];
      for (let jump = routes[start]; jump > 0; jump--) {
        state.remove(routes[start + 2 * jump], turn ^ 1);
      }
    }
    state.remove(from, turn);
    state.put(to, turn, isKing);
    if (variant.rules.kingMovesInARow !== null) {
      noteKingRun(state, from, to, wasKing && !this.areCaptures);
    }
    state.fullmoves += turn ^ variant.opener;
    state.turn = turn ^ 1;
  }
}
