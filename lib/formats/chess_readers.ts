import { ChessFenLines } from "./fen/chess_lines.ts";
import { FenReader } from "./fen/reader.ts";
import { PgnReplay } from "./games/pgn.ts";
import { GameReader } from "./games/reader.ts";
import { ChessGrid } from "./grid/chess_grid.ts";
import { GridReader } from "./grid/reader.ts";
import type { Readers } from "./reading.ts";

export const CHESS_READERS: Readers = {
  game: "chess",
  open(reading) {
    if (reading.format === "grid") return new GridReader(reading, new ChessGrid(reading));
    if (reading.format === "fen") return new FenReader(reading, new ChessFenLines(reading));
    return new GameReader(reading, new PgnReplay(reading));
  },
};
