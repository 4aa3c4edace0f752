// How a game stands by the rules alone.
import { type Color, COLORS } from "../../../base/color.ts";
import { legalEnPassant } from "../../../chess/en_passant.ts";
import { isInsufficient } from "../../../chess/material.ts";
import type { ChessState } from "../../../chess/state.ts";
import { isCheckmate, isStalemate } from "../../../chess/status.ts";
import type { DraughtsState } from "../../../draughts/state.ts";
import { countAllPieces } from "../../../draughts/worth.ts";
import { chessKey, draughtsKey } from "../../notation/write_fen.ts";

/** How a game has ended, or may be ended on request. */
export interface Outcome {
  /** `null` for a draw. */
  readonly winner: Color | null;
  /**
   * In chess, threefold repetition and fifty moves are draws only if a player claims them. A move
   * limit is a draughts rule set's limit on king moves or on a small ending.
   */
  readonly reason:
    | "checkmate"
    | "stalemate"
    | "insufficient material"
    | "threefold repetition"
    | "fifty moves"
    | "no move"
    | "move limit";
}

function isSameChessPosition(one: ChessState, other: ChessState): boolean {
  return one.turn === other.turn && one.hasSamePieces(other) && one.castling === other.castling &&
    legalEnPassant(one) === legalEnPassant(other);
}

/** How often the position at a ply has been seen, itself included. The states must not be lent. */
export function countChessRepeats(stateAt: (ply: number) => ChessState, ply: number): number {
  const state = stateAt(ply);
  const first = Math.max(0, ply - state.halfmoves);
  let seen = 1;
  for (let earlier = ply - 2; earlier >= first; earlier -= 2) {
    if (isSameChessPosition(state, stateAt(earlier))) seen++;
  }
  return seen;
}

export function countDraughtsRepeats(stateAt: (ply: number) => DraughtsState, ply: number): number {
  const state = stateAt(ply);
  let seen = 1;
  for (let earlier = ply - 2; earlier >= 0; earlier -= 2) {
    if (countAllPieces(stateAt(earlier)) !== countAllPieces(state)) break;
    if (state.hasSamePieces(stateAt(earlier))) seen++;
  }
  return seen;
}

/** A text that is equal for the positions that `countChessRepeats` takes for the same. */
export function chessRepeatKey(state: ChessState): string {
  const [board] = chessKey(state).split(" ", 1);
  return `${board} ${state.turn} ${state.castling} ${legalEnPassant(state)}`;
}

/** The side to move and the pieces, which are all that `countDraughtsRepeats` compares. */
export function draughtsRepeatKey(state: DraughtsState): string {
  return draughtsKey(state).split(/[:+]/, 3).join();
}

export function chessOutcome(states: readonly ChessState[]): Outcome | null {
  const last = states.length - 1;
  const state = states[last];
  if (isCheckmate(state)) return { winner: COLORS[state.turn ^ 1], reason: "checkmate" };
  if (isStalemate(state)) return { winner: null, reason: "stalemate" };
  if (isInsufficient(state)) return { winner: null, reason: "insufficient material" };
  const repeats = countChessRepeats((ply) => states[ply], last);
  if (repeats >= 3) return { winner: null, reason: "threefold repetition" };
  return state.halfmoves >= 100 ? { winner: null, reason: "fifty moves" } : null;
}
