// A contest board as text, and its engine's state.
import { PIECE_LETTERS } from "../chess/piece.ts";
import { ChessState } from "../chess/state.ts";
import { fileOf, rankOf } from "../draughts/square.ts";
import { DraughtsState } from "../draughts/state.ts";
import { variantOf } from "../draughts/variant.ts";

/** Eight rows of eight characters, each with its line break. */
export type Board = string;

const ROW_LENGTH = 9;

export function rowsOf(board: Board): string[] {
  return board.trimEnd().split("\n");
}

/** The character on a square. Ranks count from the bottom. */
function symbolAt(board: Board, file: number, rank: number): string {
  return board[(7 - rank) * ROW_LENGTH + file];
}

export function chessStateOf(board: Board): ChessState {
  const state = new ChessState();
  for (let square = 0; square < 64; square++) {
    state.put(square, PIECE_LETTERS.indexOf(symbolAt(board, square & 7, square >> 3)));
  }
  return state;
}

export function emptyContestBoard(): DraughtsState {
  return new DraughtsState(variantOf("contest"));
}

export function draughtsStateOf(board: Board): DraughtsState {
  const state = emptyContestBoard();
  for (const square of state.variant.squares) {
    const side = "WB".indexOf(symbolAt(board, fileOf(square), rankOf(square)));
    if (side >= 0) state.put(square, side, false);
  }
  return state;
}
