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
import { isEndgame, pliesToEnd, verdictOf } from "./endgame.ts";
import { firstOf, type Successor } from "./forced_win.ts";

/** Why a key does not stand. */
export interface Refutation {
  /** The key. */
  readonly key: string;
  /** A clearly better first move, or `null` where the key's gain does not last. */
  readonly better: string | null;
  /** Best play from the better move if there is one, and else from the key. */
  readonly line: readonly string[];
}

/** The best that the side to move can force while every reply is a capture, and if it stands. */
export interface Combination {
  /** The attacker's material lead at the end of the line, less his present lead. */
  readonly gain: number | "win" | "loss";
  /** Every first move that reaches the gain. Empty unless the gain is above 0 or a win. */
  readonly keys: readonly string[];
  /** One best line from the first key. */
  readonly variation: readonly string[];
  /** Whether some first move stands: it wins, or its gain lasts and no other is clearly better. */
  readonly stands: boolean;
  /** The moves that stand. One that wins an endgame, or that beats the keys, need not be a key. */
  readonly standing: readonly string[];
  /** One for each of the other keys. */
  readonly refutations: readonly Refutation[];
  /** Whether those that stand are proved to win, by force or in an exact endgame. */
  readonly wins: boolean;
  /** One line from the first that stands. */
  readonly standingLine: readonly string[];
}

type Gain = Pick<Combination, "gain" | "keys" | "variation">;

/** A move of a combination. */
export interface ForcingMove extends Successor<DraughtsState> {
  /** The defender's captures, or the attacker's moves that go on to the gain. None at the end. */
  sequels(): readonly ForcingMove[];
}

/** A move of the attacker, and how many quiet moves he has left after it. */
export interface Attack extends ForcingMove {
  readonly left: number;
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
  readonly #listener: SearchListener | undefined;
  readonly #endingPieces: number;
  #knownValue: number | undefined;

  /** A line that stops with at most `endingPieces` pieces counts as a win if that endgame is won. */
  constructor(
    state: DraughtsState,
    quietMoves: number,
    listener?: SearchListener,
    endingPieces: number = 0,
  ) {
    requireSolveDepth(quietMoves);
    super(state.variant, 16, listener);
    this.#state = state;
    this.#attacker = state.turn;
    this.#quietMoves = quietMoves;
    this.#listener = listener;
    this.#endingPieces = endingPieces;
  }

  #isWonEnding(state: DraughtsState): boolean {
    if (this.#endingPieces === 0 || !isEndgame(state, this.#endingPieces)) return false;
    const verdict = verdictOf(pliesToEnd(state, this.#listener));
    return verdict === (state.turn === this.#attacker ? "win" : "loss");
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
    if (isQuiet && this.#isWonEnding(state)) return WIN;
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
    if (moves.count > 0 && !moves.areCaptures) {
      return this.#isWonEnding(state) ? WIN : this.#worth(state);
    }
    let best = WIN;
    for (let move = 0; move < moves.count && best > floor; move++) {
      moves.apply(move, next.copyFrom(state));
      const value = this.#attack(next, quietMoves, floor, Math.min(ceiling, best), height + 1);
      best = Math.min(best, value);
    }
    return best;
  }

  #value(): number {
    this.#knownValue ??= this.#attack(this.#state, this.#quietMoves, LOSS, WIN, 0);
    return this.#knownValue;
  }

  wins(): boolean {
    return this.#attack(this.#state, this.#quietMoves, WIN - 1, WIN, 0) === WIN;
  }

  /** Whether the gain is above 0 or a win. That is quicker to tell than its size. */
  gains(): boolean {
    const worth = this.#worth(this.#state);
    return (this.#knownValue ?? this.#attack(this.#state, this.#quietMoves, worth, worth + 1, 0)) >
      worth;
  }

  #gainOf(value: number): Gain["gain"] {
    return value === WIN ? "win" : value === LOSS ? "loss" : value - this.#worth(this.#state);
  }

  gain(): Gain["gain"] {
    return this.#gainOf(this.#value());
  }

  /** The attacker's moves that still reach the value. One that stops the line forces nothing. */
  #attacksAt(state: DraughtsState, quietMoves: number): Attack[] {
    const value = this.#value();
    const { moves } = this.ply(0);
    const left = quietMoves - Number(!this.findMoves(state, moves).areCaptures);
    const keeps = ({ state: next }: Successor<DraughtsState>): boolean => {
      const stops = this.findMoves(next, moves).count > 0 && !moves.areCaptures &&
        left < quietMoves;
      return !stops && this.#defend(next, left, value - 1, value, 0) >= value;
    };
    if (left < 0) return [];
    return this.successors(state).filter(keeps).map((move) => ({
      ...withSequels(move, () => this.#defencesAt(move.state, left)),
      left,
    }));
  }

  #defencesAt(state: DraughtsState, left: number): ForcingMove[] {
    if (!this.findMoves(state, this.ply(0).moves).areCaptures) return [];
    return this.successors(state).map((move) =>
      withSequels(move, () => this.#mayStop(move.state) ? [] : this.#attacksAt(move.state, left))
    );
  }

  /** Whether a line can end here: the attacker has reached the value and can stop. */
  #mayStop(state: DraughtsState): boolean {
    const { moves } = this.ply(0);
    if (this.findMoves(state, moves).areCaptures) return false;
    return this.#isWonEnding(state) || this.#worth(state) >= this.#value() &&
        this.successors(state).some((next) =>
          this.findMoves(next.state, moves).count > 0 && !moves.areCaptures
        );
  }

  keys(): Attack[] {
    return this.gains() ? this.#attacksAt(this.#state, this.#quietMoves) : [];
  }

  /** One best line from a move of the attacker. */
  variationFrom({ state, name, left }: Attack): string[] {
    if (!this.findMoves(state, this.ply(0).moves).areCaptures) return [name()];
    const value = this.#value();
    const isBestDefence = (next: DraughtsState): boolean =>
      this.#attack(next, left, value, value + 1, 0) <= value;
    const defence = firstOf(this.successors(state), isBestDefence);
    const attacks = this.#mayStop(defence.state) ? [] : this.#attacksAt(defence.state, left);
    return [name(), defence.name(), ...attacks.length > 0 ? this.variationFrom(attacks[0]) : []];
  }

  solve(): Gain {
    const gain = this.gain();
    const keys = this.keys();
    const variation = keys.length > 0 ? this.variationFrom(keys[0]) : [];
    return { gain, keys: keys.map((key) => key.name()), variation };
  }
}

/** Sequels are found on first use, since a search with cuts needs few of them. */
function withSequels(
  move: Successor<DraughtsState>,
  findSequels: () => ForcingMove[],
): ForcingMove {
  let known: ForcingMove[] | undefined;
  function sequels(): ForcingMove[] {
    known ??= findSequels();
    return known;
  }
  return { ...move, sequels };
}
