import { LegalMoves } from "./legal_moves.ts";
import { applyMove } from "./move.ts";
import { ChessState } from "./state.ts";

const legalMoves = /* @__PURE__ */ new LegalMoves();
/** A move list and a position for each ply, reused between calls to avoid allocation. */
const plies: { moves: number[]; next: ChessState }[] = [];

/** Counts the sequences of `depth` legal moves from a playable position. */
export function chessPerft(state: ChessState, depth: number): number {
  if (depth === 0) return 1;
  if (depth === 1) return legalMoves.find(state).count();
  while (plies.length <= depth) plies.push({ moves: [], next: new ChessState() });
  const { moves, next } = plies[depth];
  let total = 0;
  for (let left = legalMoves.find(state).writeTo(moves); left > 0; left--) {
    applyMove(next.copyFrom(state), moves[left - 1]);
    total += chessPerft(next, depth - 1);
  }
  return total;
}
