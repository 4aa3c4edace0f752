// The same position with the colours swapped, and the board mirrored top to bottom.
import type { HalfBoard } from "./half_board.ts";
import { makeMove, NULL_MOVE } from "./move.ts";
import { NO_SQUARE } from "./square_set.ts";
import type { ChessState } from "./state.ts";

function reversedRanks(half: number): number {
  return (half << 24) | ((half & 0xff00) << 8) | ((half >> 8) & 0xff00) | (half >>> 24);
}

function mirrorHalf(half: HalfBoard, out: HalfBoard): void {
  out.pbq = reversedRanks(half.pbq);
  out.nbk = reversedRanks(half.nbk);
  out.rqk = reversedRanks(half.rqk);
  out.black = reversedRanks(half.occupied ^ half.black);
}

export function mirrorChess(state: ChessState, out: ChessState): ChessState {
  out.copyFrom(state);
  mirrorHalf(state.south, out.north);
  mirrorHalf(state.north, out.south);
  out.turn ^= 1;
  out.castling = (state.castling >> 8) | ((state.castling & 0xff) << 8);
  if (state.enPassant !== NO_SQUARE) out.enPassant ^= 56;
  return out;
}

export function mirrorChessMove(move: number): number {
  return move === NULL_MOVE ? move : move ^ makeMove(56, 56, 0);
}
