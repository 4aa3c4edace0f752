import { WHITE } from "../../base/color.ts";
import { PIECE_LETTERS } from "../../chess/piece.ts";
import type { ChessState } from "../../chess/state.ts";
import { squareAt } from "../../draughts/square.ts";
import type { DraughtsState } from "../../draughts/state.ts";
import { DRAUGHTS_FIGURINES } from "./diagram_symbols.ts";

function grid(size: number, symbolAt: (file: number, rank: number) => string): string {
  let text = "";
  for (let rank = size - 1; rank >= 0; rank--) {
    for (let file = 0; file < size; file++) text += symbolAt(file, rank);
    text += "\n";
  }
  return text;
}

export function chessGrid(state: ChessState): string {
  return grid(8, (file, rank) => PIECE_LETTERS[state.pieceAt(rank * 8 + file)]);
}

/** Without `capitalKings`, a board with kings is drawn in Unicode pieces, which need no flag. */
export function draughtsGrid(state: DraughtsState, capitalKings: boolean): string {
  const hasKings = state.variant.squares.some((square) => state.isKing(square));
  const symbols = capitalKings ? "wWbB" : hasKings ? DRAUGHTS_FIGURINES : "WWBB";
  return grid(state.variant.size, (file, rank) => {
    const square = squareAt(file, rank);
    if (state.isFree(square)) return ".";
    return symbols[(state.ownerAt(square) === WHITE ? 0 : 2) + Number(state.isKing(square))];
  });
}
