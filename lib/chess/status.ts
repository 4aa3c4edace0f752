import { isInCheck, settleTurn } from "./check.ts";
import { LegalMoves } from "./legal_moves.ts";
import { NO_SQUARE, SquareSet } from "./square_set.ts";
import type { ChessState } from "./state.ts";

/** How a chess position stands. */
export type ChessStatus = "checkmate" | "stalemate" | "check" | "none";

const moves = new LegalMoves();
const likelyMovers = new SquareSet();

/** Whether the side to move has one king, may be asked to move, and cannot. */
export function isStuck(state: ChessState): boolean {
  const { south, north, turn } = state;
  if (state.soleKing(turn) === NO_SQUARE) return false;
  // Rooks and queens nearly always have a move, and are cheap to ask.
  likelyMovers.assign(south.straightSliders, north.straightSliders);
  return moves.find(state, likelyMovers).count() === 0 && moves.find(state).count() === 0 &&
    !isInCheck(state, turn ^ 1);
}

export function isCheckmate(state: ChessState): boolean {
  settleTurn(state);
  return isInCheck(state, state.turn) && isStuck(state);
}

/** Stalemate depends wholly on whose turn it is, so it is never claimed on a guess. */
export function isStalemate(state: ChessState): boolean {
  return state.turnIsKnown && isStuck(state) && !isInCheck(state, state.turn);
}

/** `anyCheck` is whether either king is attacked, which callers know already. */
export function statusOf(state: ChessState, anyCheck: boolean): ChessStatus {
  if (anyCheck) return isCheckmate(state) ? "checkmate" : "check";
  return isStalemate(state) ? "stalemate" : "none";
}
