// Every format's reader, for both families.
import type { FormatReader, Opening } from "../record/format.ts";
import { openFensOrGames } from "./fens_or_games.ts";
import { GRID_FORMAT, JSON_FORMAT, TABLE_FORMAT } from "./formats.ts";
import { openChessGrid } from "./grid/chess_grid.ts";
import { openDraughtsGrid } from "./grid/draughts_grid.ts";
import { contextOf } from "./kit.ts";
import { JsonReader } from "./rows/json_reader.ts";
import { TableReader } from "./rows/table_reader.ts";

export function openAnyReader(opening: Opening): FormatReader {
  const { format, family } = opening;
  if (format === GRID_FORMAT) {
    return (family === "chess" ? openChessGrid : openDraughtsGrid)(opening);
  }
  if (format === JSON_FORMAT) return new JsonReader(contextOf(opening));
  if (format === TABLE_FORMAT) return new TableReader(contextOf(opening));
  return openFensOrGames(opening);
}
