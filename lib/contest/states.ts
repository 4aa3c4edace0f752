// From a well-formed board to its engine's state.
import { PIECE_LETTERS } from "../chess/piece.ts";
import { ChessState } from "../chess/state.ts";
import { fileOf, rankOf } from "../draughts/square.ts";
import { DraughtsState } from "../draughts/state.ts";
import { variantOf } from "../draughts/variant.ts";
import { type Board, symbolAt } from "./problem.ts";

export function chessStateOf(board: Board): ChessState {
  const state = new ChessState();
  for (let square = 0; square < 64; square++) {
    state.put(square, PIECE_LETTERS.indexOf(symbolAt(board, square & 7, square >> 3)!));
  }
  return state;
}

export function emptyContestBoard(): DraughtsState {
  return new DraughtsState(variantOf("contest"));
}

export function draughtsStateOf(board: Board): DraughtsState {
  const state = emptyContestBoard();
  for (const square of state.variant.squares) {
    const side = "WB".indexOf(symbolAt(board, fileOf(square), rankOf(square))!);
    if (side >= 0) state.put(square, side, false);
  }
  return state;
}
