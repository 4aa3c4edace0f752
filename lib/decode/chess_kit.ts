import { ChessLine } from "../game/chess_line.ts";
import { ChessFenFinder } from "../notation/chess_fen_finder.ts";
import type { Settings } from "../notation/settings.ts";
import type { Kit } from "../record/format.ts";
import { ChessGrid } from "./grid/chess_grid.ts";

export function chessKit(settings: Settings): Kit {
  const mainLine = new ChessLine(settings);
  return {
    mainLine,
    fens: new ChessFenFinder(mainLine.start, settings),
    boards: (input) => new ChessGrid(input, mainLine.start, settings),
  };
}
