import { ParseError } from "../../base/errors.ts";
import type { FormatReader, Opening } from "../record/format.ts";
import { GAMES_FORMAT, LINES_FORMAT } from "./formats.ts";
import { GameReader } from "./game_reader.ts";
import { contextOf } from "./kit.ts";
import { LineReader } from "./lines/line_reader.ts";

/** The readers that a query or an index needs. The others are not loaded for them. */
export function openFensOrGames(opening: Opening): FormatReader {
  const context = contextOf(opening);
  if (opening.format === GAMES_FORMAT) return new GameReader(context);
  if (opening.format === LINES_FORMAT) return new LineReader(context, context.kit.fens);
  throw new ParseError("give a FEN or moves here", { line: 1, column: 1 });
}
