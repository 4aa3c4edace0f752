import { CHESS_READERS } from "./chess_readers.ts";
import { DRAUGHTS_READERS } from "./draughts_readers.ts";
import type { Readers } from "./reading.ts";

export const ALL_READERS: Readers = {
  open: (reading) =>
    (reading.gameName === "chess" ? CHESS_READERS : DRAUGHTS_READERS).open(reading),
};
