import { isInCheck, settleTurn } from "./check.ts";
import { LegalMoves } from "./legal_moves.ts";
import { NO_SQUARE, SquareSet } from "./square_set.ts";
import type { ChessState } from "./state.ts";

/** How a chess position stands. */
export type ChessStatus = "checkmate" | "stalemate" | "check" | "none";

const moves = new LegalMoves();
const likelyMover = new SquareSet();

/** Whether the side to move has one king, may be asked to move, and cannot. */
export function isStuck(state: ChessState): boolean {
  const { turn } = state;
  if (state.soleKing(turn) === NO_SQUARE) return false;
  // One piece nearly always has a move, and is cheap to ask.
  const { south, north } = state;
  const other =
    likelyMover.assign(south.side(turn) & ~south.kings, north.side(turn) & ~north.kings).last;
  if (other !== NO_SQUARE && moves.find(state, likelyMover.assignSquare(other)).count() > 0) {
    return false;
  }
  return moves.find(state).count() === 0 && !isInCheck(state, turn ^ 1);
}

export function isCheckmate(state: ChessState): boolean {
  settleTurn(state);
  return isInCheck(state, state.turn) && isStuck(state);
}

/** Whether the side to move, known or guessed, is stuck without being in check. */
export function wouldBeStalemate(state: ChessState): boolean {
  return !isInCheck(state, state.turn) && isStuck(state);
}

/** Stalemate depends wholly on whose turn it is, so it is never claimed on a guess. */
export function isStalemate(state: ChessState): boolean {
  return state.turnIsKnown && wouldBeStalemate(state);
}

/** `anyCheck` is whether either king is attacked, which callers know already. */
export function statusOf(state: ChessState, anyCheck: boolean): ChessStatus {
  if (anyCheck) return isCheckmate(state) ? "checkmate" : "check";
  return isStalemate(state) ? "stalemate" : "none";
}
