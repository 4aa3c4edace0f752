import { ChessFenLines } from "./fen/chess_lines.ts";
import { PgnReplay } from "./games/pgn.ts";
import { ChessGrid } from "./grid/chess_grid.ts";
import { readersOf } from "./readers.ts";
import type { Readers } from "./reading.ts";

export const CHESS_READERS: Readers = readersOf("chess", {
  Grid: ChessGrid,
  Fens: ChessFenLines,
  Replay: PgnReplay,
});
