import { type FenLines, FenReader } from "./fen/reader.ts";
import { GameReader, type Replay } from "./games/reader.ts";
import type { BoardKind } from "./grid/board_kind.ts";
import { GridReader } from "./grid/reader.ts";
import type { GameName } from "./options.ts";
import type { Readers, Reading } from "./reading.ts";

/** What each format's reader needs to know about one game. */
interface GameParts {
  readonly Grid: new (reading: Reading) => BoardKind;
  readonly Fens: new (reading: Reading) => FenLines;
  readonly Replay: new (reading: Reading) => Replay;
}

export function readersOf(game: GameName, { Grid, Fens, Replay }: GameParts): Readers {
  return {
    game,
    open(reading) {
      if (reading.format === "grid") return new GridReader(reading, new Grid(reading));
      if (reading.format === "fen") return new FenReader(reading, new Fens(reading));
      return new GameReader(reading, new Replay(reading));
    },
  };
}
