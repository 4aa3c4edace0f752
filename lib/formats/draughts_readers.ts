import { DraughtsFenLines } from "./fen/draughts_lines.ts";
import { FenReader } from "./fen/reader.ts";
import { PdnReplay } from "./games/pdn.ts";
import { GameReader } from "./games/reader.ts";
import { DraughtsGrid } from "./grid/draughts_grid.ts";
import { GridReader } from "./grid/reader.ts";
import type { Readers } from "./reading.ts";

export const DRAUGHTS_READERS: Readers = {
  game: "draughts",
  open(reading) {
    if (reading.format === "grid") return new GridReader(reading, new DraughtsGrid(reading));
    if (reading.format === "fen") return new FenReader(reading, new DraughtsFenLines(reading));
    return new GameReader(reading, new PdnReplay(reading));
  },
};
