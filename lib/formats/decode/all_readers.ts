// Every format's reader, for both families.
import type { Family } from "../../base/family.ts";
import { ChessReplay } from "../game/replay/chess_replay.ts";
import { DraughtsReplay } from "../game/replay/draughts_replay.ts";
import { ChessFenFinder } from "../notation/chess_fen_finder.ts";
import { DraughtsFenFinder } from "../notation/draughts_fen_finder.ts";
import type { FormatReader, Kit, Opening } from "../record/format.ts";
import type { Settings } from "../settings.ts";
import { GRID_FORMAT, JSON_FORMAT, LINES_FORMAT, TABLE_FORMAT } from "./formats.ts";
import { GameReader } from "./game_reader.ts";
import { openChessGrid } from "./grid/chess_grid.ts";
import { openDraughtsGrid } from "./grid/draughts_grid.ts";
import { LineReader } from "./lines/line_reader.ts";
import { JsonReader } from "./rows/json_reader.ts";
import { TableReader } from "./rows/table_reader.ts";

export function kitFor(family: Family, settings: Settings): Kit {
  if (family === "chess") {
    const replay = new ChessReplay(settings);
    return { replay, fens: new ChessFenFinder(replay.start, settings) };
  }
  const replay = new DraughtsReplay(settings);
  return { replay, fens: new DraughtsFenFinder(replay.start, settings) };
}

export function openAnyReader(opening: Opening): FormatReader {
  const { format, family, input, settings } = opening;
  if (format === GRID_FORMAT) {
    return (family === "chess" ? openChessGrid : openDraughtsGrid)(opening);
  }
  const kit = kitFor(family, settings);
  const context = { input, settings, kit, outbox: opening.outboxFor(kit.replay) };
  if (format === JSON_FORMAT) return new JsonReader(context);
  if (format === TABLE_FORMAT) return new TableReader(context);
  return format === LINES_FORMAT ? new LineReader(context, kit.fens) : new GameReader(context);
}
