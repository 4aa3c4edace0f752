import { addKingAttacks } from "./attacks.ts";
import { isInCheck, requirePlayable, settleTurn } from "./check.ts";
import { LegalMoves } from "./legal_moves.ts";
import { leavesKingSafe } from "./origins.ts";
import { NO_SQUARE, SquareSet } from "./square_set.ts";
import type { ChessState } from "./state.ts";

/** How a chess position stands. */
export type ChessStatus = "checkmate" | "stalemate" | "check" | "none";

const moves = new LegalMoves();
const steps = new SquareSet();

/** Whether the side to move has a legal move. It must have exactly one king. */
export function hasLegalMove(state: ChessState): boolean {
  const { south, north, turn } = state;
  const king = state.soleKing(turn);
  // A step of the king is the likeliest answer to a check, and cheap to try.
  addKingAttacks(king, steps.assign(0, 0));
  steps.assign(steps.south & ~south.side(turn), steps.north & ~north.side(turn));
  while (!steps.isEmpty) {
    if (leavesKingSafe(state, king, steps.pop())) return true;
  }
  return moves.find(state).count() > 0;
}

/** Whether the side to move has no legal move. Without one king, or giving check, it is never stuck. */
export function isStuck(state: ChessState): boolean {
  const { turn } = state;
  return state.soleKing(turn) !== NO_SQUARE && !hasLegalMove(state) && !isInCheck(state, turn ^ 1);
}

export function countChessMoves(state: ChessState): number {
  requirePlayable(state);
  return moves.find(state).count();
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
