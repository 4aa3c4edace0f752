// Finds draughts combinations, in which the attacker gives pieces so that every reply is a forced
// capture. The search is fail-soft alpha-beta over material, with a transposition table of bounds.
// `floor` and `ceiling` are alpha and beta, and `height` counts plies from the root.
//
// The attacker "stops" by playing a quiet move that leaves the defender a quiet reply. The line
// then ends at its present worth, much like standing pat in a quiescence search.
import type { DraughtsState } from "../draughts/state.ts";
import { draughtsBalance } from "../draughts/worth.ts";
import { requireSolveDepth, type SearchListener } from "./budget.ts";
import { DraughtsSearch } from "./draughts_search.ts";
import { firstOf, type Successor } from "./forced_win.ts";

/** The best that the side to move can force while every reply is a capture. */
export interface Combination {
  /** The attacker's material lead at the end of the line, less his present lead. */
  readonly gain: number | "win" | "loss";
  /** Every first move that reaches the gain. Empty unless the gain is above 0 or a win. */
  readonly keys: readonly string[];
  /** One best line from the first key. */
  readonly variation: readonly string[];
}

export const DEFAULT_QUIET_MOVES = 8;

const WIN = 1000;
const LOSS = -WIN;
/** A table entry packs a lower and an upper bound. Both have this added, as 0 means no entry. */
const BIAS = WIN + 1;

/** The search from one position. Every value is from the attacker's point of view. */
export class CombinationSearch extends DraughtsSearch {
  readonly #state: DraughtsState;
  readonly #attacker: number;
  readonly #quietMoves: number;

  constructor(state: DraughtsState, quietMoves: number, listener?: SearchListener) {
    requireSolveDepth(quietMoves);
    super(state.variant, 16, listener);
    this.#state = state;
    this.#attacker = state.turn;
    this.#quietMoves = quietMoves;
  }

  #worth(state: DraughtsState): number {
    return draughtsBalance(state, this.#attacker);
  }

  /** The value of a position with the attacker to move, who has `quietMoves` quiet moves left. */
  #attack(
    state: DraughtsState,
    quietMoves: number,
    floor: number,
    ceiling: number,
    height: number,
  ): number {
    const { moves, next } = this.ply(height);
    if (this.findMoves(state, moves).count === 0) return LOSS;
    const isQuiet = !moves.areCaptures;
    if (isQuiet && quietMoves === 0) return this.#worth(state);
    const known = isQuiet ? this.tableAt(state, quietMoves).get() : 0;
    const least = known === 0 ? LOSS : (known & 0xffff) - BIAS;
    const most = known === 0 ? WIN : (known >> 16) - BIAS;
    if (least >= ceiling || least === most) return least;
    if (most <= floor) return most;

    const worth = this.#worth(state);
    const replies = this.ply(height + 1).moves;
    let best = LOSS;
    for (let move = 0; move < moves.count && best < ceiling; move++) {
      moves.apply(move, next.copyFrom(state));
      this.findMoves(next, replies);
      const stops = isQuiet && replies.count > 0 && !replies.areCaptures;
      const left = quietMoves - Number(isQuiet);
      const value = stops
        ? worth
        : this.#defend(next, left, Math.max(floor, best), ceiling, height + 1);
      best = Math.max(best, value);
    }
    if (isQuiet) {
      const bounds = ((best > floor ? best : least) + BIAS) |
        (((best < ceiling ? best : most) + BIAS) << 16);
      this.tableAt(state, quietMoves).set(bounds);
    }
    return best;
  }

  /** The value with the defender to move. The caller has put his moves in `ply(height).moves`. */
  #defend(
    state: DraughtsState,
    quietMoves: number,
    floor: number,
    ceiling: number,
    height: number,
  ): number {
    const { moves, next } = this.ply(height);
    if (moves.count > 0 && !moves.areCaptures) return this.#worth(state);
    let best = WIN;
    for (let move = 0; move < moves.count && best > floor; move++) {
      moves.apply(move, next.copyFrom(state));
      const value = this.#attack(next, quietMoves, floor, Math.min(ceiling, best), height + 1);
      best = Math.min(best, value);
    }
    return best;
  }

  #value(): number {
    return this.#attack(this.#state, this.#quietMoves, LOSS, WIN, 0);
  }

  #gainOf(value: number): Combination["gain"] {
    return value === WIN ? "win" : value === LOSS ? "loss" : value - this.#worth(this.#state);
  }

  gain(): Combination["gain"] {
    return this.#gainOf(this.#value());
  }

  /**
   * The attacker's moves that still reach `value`, and how many quiet moves he has left after one.
   * A move that stops the line is left out, because it forces nothing and so cannot be a key.
   */
  #movesKeeping(
    state: DraughtsState,
    quietMoves: number,
    value: number,
  ): [Successor<DraughtsState>[], number] {
    const { moves } = this.ply(0);
    const left = quietMoves - Number(!this.findMoves(state, moves).areCaptures);
    const keeps = ({ state: next }: Successor<DraughtsState>): boolean => {
      const stops = this.findMoves(next, moves).count > 0 && !moves.areCaptures &&
        left < quietMoves;
      return !stops && this.#defend(next, left, value - 1, value, 0) >= value;
    };
    return [left < 0 ? [] : this.successors(state).filter(keeps), left];
  }

  /** Whether the main line can end here: the attacker has reached `value` and can stop. */
  #mayStop(state: DraughtsState, value: number): boolean {
    const { moves } = this.ply(0);
    return this.#worth(state) === value && !this.findMoves(state, moves).areCaptures &&
      this.successors(state).some((next) =>
        this.findMoves(next.state, moves).count > 0 && !moves.areCaptures
      );
  }

  solve(firstKey?: string): Combination {
    const value = this.#value();
    const gain = this.#gainOf(value);
    if (gain !== "win" && !(typeof gain === "number" && gain > 0)) {
      return { gain, keys: [], variation: [] };
    }
    let [attacks, left] = this.#movesKeeping(this.#state, this.#quietMoves, value);
    const keys = attacks.map((key) => key.name());
    if (firstKey !== undefined) attacks = attacks.filter((key) => key.name() === firstKey);
    const variation: string[] = [];
    while (attacks.length > 0) {
      const [{ state, name }] = attacks;
      variation.push(name());
      if (!this.findMoves(state, this.ply(0).moves).areCaptures) break;
      const isBestDefence = (next: DraughtsState): boolean =>
        this.#attack(next, left, value, value + 1, 0) <= value;
      const defence = firstOf(this.successors(state), isBestDefence);
      variation.push(defence.name());
      if (this.#mayStop(defence.state, value)) break;
      [attacks, left] = this.#movesKeeping(defence.state, left, value);
    }
    return { gain, keys, variation };
  }
}
