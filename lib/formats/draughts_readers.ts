import { DraughtsFenLines } from "./fen/draughts_lines.ts";
import { PdnReplay } from "./games/pdn.ts";
import { DraughtsGrid } from "./grid/draughts_grid.ts";
import { readersOf } from "./readers.ts";
import type { Readers } from "./reading.ts";

export const DRAUGHTS_READERS: Readers = readersOf("draughts", {
  Grid: DraughtsGrid,
  Fens: DraughtsFenLines,
  Replay: PdnReplay,
});
