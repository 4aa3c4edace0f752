// Exact verdicts for draughts endgames. A material's tables are worked out when a position first
// needs them, and are kept for the run.

import { bitCount } from "../base/bits.ts";
import { LimitError } from "../base/errors.ts";
import { MAX_ENDGAME_PIECES, MAX_SMALL_BOARD_ENDGAME_PIECES } from "../base/limits.ts";
import { countDraughtsMoves } from "../draughts/legal_moves.ts";
import { reachesMoveLimit } from "../draughts/move_limits.ts";
import { rankOf } from "../draughts/square.ts";
import type { DraughtsState } from "../draughts/state.ts";
import type { Variant } from "../draughts/variant.ts";
import { countAllPieces, countDraughtsPieces } from "../draughts/worth.ts";
import { Army } from "./army.ts";
import type { SearchListener } from "./budget.ts";
import { draughtsSuccessors } from "./draughts_search.ts";
import type { Successor } from "./forced_win.ts";
import { DRAWN, LOST, Retrograde, Table } from "./retrograde.ts";

/** The result of best play, for the side to move. */
export type EndgameVerdict = "win" | "draw" | "loss";

/** An endgame with best play by both sides. Draw limits play no part. */
export interface Endgame {
  /** For the side to move. */
  readonly verdict: EndgameVerdict;
  /** The plies until a side has no move, or `null` for a draw. */
  readonly plies: number | null;
  /** Every move that wins in that many, or that holds the draw. A loss has none. */
  readonly keys: readonly string[];
  /** The other moves that win, but take longer. */
  readonly slower: readonly string[];
  /** One line to the end, with the longest defence. A draw has none. */
  readonly variation: readonly string[];
  /** The ply at which a limit on moves would draw that line in a game, or `null`. */
  readonly drawnAt: number | null;
}

/** One more than the most men or kings in an army. */
const KINDS = MAX_SMALL_BOARD_ENDGAME_PIECES;

class Endgames {
  readonly #variant: Variant;
  /** By `kindOf`. */
  readonly #armies: (Army | undefined)[] = Array.from({ length: KINDS ** 2 });
  /** By the mover's kind of army, and then the other's. */
  readonly #tables: (Table | undefined)[] = Array.from({ length: KINDS ** 4 });

  constructor(variant: Variant) {
    this.#variant = variant;
  }

  /** The side that is not to move must have a piece. */
  entryOf(state: DraughtsState, listener: SearchListener | undefined): number {
    const { turn } = state;
    const kind = kindOf(state, turn);
    if (kind === 0) return LOST;
    const foeKind = kindOf(state, turn ^ 1);
    const table = this.#tables[kind * KINDS ** 2 + foeKind] ?? this.#solve(kind, foeKind, listener);
    const { movers, foes, entries } = table;
    return entries[table.indexOf(movers.numberOf(state, turn), foes.numberOf(state, turn ^ 1))];
  }

  #armyOf(kind: number): Army {
    this.#armies[kind] ??= new Army(this.#variant, Math.floor(kind / KINDS), kind % KINDS);
    return this.#armies[kind];
  }

  #solve(kind: number, foeKind: number, listener: SearchListener | undefined): Table {
    const table = new Table(this.#armyOf(kind), this.#armyOf(foeKind));
    const reply = kind === foeKind ? table : new Table(table.foes, table.movers);
    const entryOf = (state: DraughtsState): number => this.entryOf(state, listener);
    new Retrograde(this.#variant, entryOf, listener).solve([...new Set([table, reply])]);
    this.#tables[kind * KINDS ** 2 + foeKind] = table;
    this.#tables[foeKind * KINDS ** 2 + kind] = reply;
    return table;
  }
}

function kindOf(state: DraughtsState, side: number): number {
  let kind = 0;
  for (let pair = 0; pair < state.variant.pairs; pair++) {
    const own = state.pieces(pair, side);
    if (own === 0) continue;
    const kings = own & state.kings(pair);
    kind += bitCount(own ^ kings) * KINDS + bitCount(kings);
  }
  return kind;
}

const known = new Map<Variant, Endgames>();

function entryOf(state: DraughtsState, listener: SearchListener | undefined): number {
  const { variant } = state;
  if (countDraughtsPieces(state, state.turn ^ 1) === 0) {
    return countDraughtsMoves(state) > 0 ? LOST + 1 : LOST;
  }
  const endgames = known.get(variant) ?? new Endgames(variant);
  known.set(variant, endgames);
  return endgames.entryOf(state, listener);
}

/** Why a position has no exact verdict, if it has none. */
function obstacleIn(state: DraughtsState, most: number): string | undefined {
  const { name, rules, squares, crowningRanks } = state.variant;
  const pieces = countAllPieces(state);
  if (pieces > most) return `it has ${pieces} pieces, and the limit is ${most}`;
  if (rules.king === "none") return `${name} draughts has no kings`;
  const hasUncrowned = squares.some((square) =>
    !state.isFree(square) && !state.isKing(square) &&
    rankOf(square) === crowningRanks[state.ownerAt(square)]
  );
  return hasUncrowned ? "a man stands on its last row, where it would be a king" : undefined;
}

function mostPiecesOn({ squares }: Variant): number {
  return squares.length <= 32 ? MAX_SMALL_BOARD_ENDGAME_PIECES : MAX_ENDGAME_PIECES;
}

export function isEndgame(state: DraughtsState, most: number = MAX_ENDGAME_PIECES): boolean {
  return countAllPieces(state) <= most && obstacleIn(state, most) === undefined;
}

/** The plies until a side has no move, or `null` for a draw. The position must be an endgame. */
export function pliesToEnd(state: DraughtsState, listener?: SearchListener): number | null {
  const entry = entryOf(state, listener);
  return entry === DRAWN ? null : entry - 1;
}

export function verdictOf(plies: number | null): EndgameVerdict {
  return plies === null ? "draw" : plies % 2 === 1 ? "win" : "loss";
}

/** The moves, with their plies to the end from before them. The best come first. */
function rankedMoves(
  state: DraughtsState,
  listener: SearchListener | undefined,
): (Successor<DraughtsState> & { plies: number | null })[] {
  const merit = (plies: number | null): number =>
    plies === null ? 0 : (plies % 2 === 1 ? 1 : -1) / plies;
  return draughtsSuccessors(state).map((move) => {
    const left = pliesToEnd(move.state, listener);
    return { ...move, plies: left === null ? null : left + 1 };
  }).sort((one, other) => merit(other.plies) - merit(one.plies));
}

/** A best move of an endgame that has a move. */
export function bestEndgameMove(state: DraughtsState, listener?: SearchListener): string {
  return rankedMoves(state, listener)[0].name();
}

/** Throws a `LimitError` for a position that has no exact verdict. */
export function solveExactly(state: DraughtsState, listener?: SearchListener): Endgame {
  const obstacle = obstacleIn(state, mostPiecesOn(state.variant));
  if (obstacle) throw new LimitError(`this position has no exact verdict: ${obstacle}`);
  const plies = pliesToEnd(state, listener);
  const verdict = verdictOf(plies);
  const keeping = rankedMoves(state, listener).filter((move) =>
    verdict !== "loss" && verdictOf(move.plies) === verdict
  );
  const states = [state];
  const variation: string[] = [];
  while (variation.length < (plies ?? 0)) {
    const [best] = rankedMoves(states[variation.length], listener);
    states.push(best.state);
    variation.push(best.name());
  }
  const drawnAt = variation.findIndex((_, ply) => reachesMoveLimit(states.slice(0, ply + 1)));
  return {
    verdict,
    plies,
    keys: keeping.filter((move) => move.plies === plies).map((move) => move.name()),
    slower: keeping.filter((move) => move.plies !== plies).map((move) => move.name()),
    variation,
    drawnAt: drawnAt < 0 ? null : drawnAt,
  };
}
