import type { Location } from "../../../base/errors.ts";
import type { ColumnRole } from "../../columns.ts";
import type { FenFinder } from "../../notation/fen_finder.ts";
import type { Fields } from "../../record/fields.ts";

/** A table's row or a JSON object, as a list of named cells. */
export interface Row extends Fields {
  readonly count: number;
  /** The cells that gave the record its position and moves, or -1. `others` leaves them out. */
  fenCell: number;
  gameCell: number;
  /** Whether an empty cell of moves is a game, and not a cell that was left out. */
  readonly hasEmptyGames: boolean;
  name(cell: number): string;
  role(cell: number): ColumnRole;
  text(cell: number): string;
  isEmpty(cell: number): boolean;
  /** The cell's content, lent until the next call. */
  content(cell: number): Uint8Array;
  startsWithFen(cell: number, fens: FenFinder): boolean;
  /** Reads the cell's first FEN, and says whether it has one. A damaged one is a `PlacedFault`. */
  readFen(cell: number, fens: FenFinder): boolean;
  place(cell: number): Location;
}
