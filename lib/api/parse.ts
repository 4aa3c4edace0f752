import { requireText } from "../base/arguments.ts";
import { ParseError } from "../base/errors.ts";
import type { Family } from "../base/family.ts";
import type { Options } from "../base/options.ts";
import { openAnyReader } from "../formats/decode/all_readers.ts";
import { decodeOnePosition, decodeText } from "../formats/decode/one_position.ts";
import { readingOf } from "../formats/read_settings.ts";
import { optionsOf } from "./call_options.ts";
import type { ChessPosition } from "./chess_position.ts";
import type { DraughtsPosition } from "./draughts_position.ts";
import { type Game, gamesTask } from "./game.ts";
import type { ChessOptions, DraughtsOptions } from "./options.ts";
import { type Position, wrap } from "./position.ts";
import type { PositionJson } from "./position_data.ts";
import { positionJsonIn, positionOfJson } from "./position_json.ts";

function parseOne<Of extends Position>(
  family: Family,
  text: string | PositionJson,
  options: Options,
): Of {
  const settings = readingOf(options, family);
  const advice = family === "chess" ? "readChess reads many" : "readDraughts reads many";
  const ply = options.value("ply") === "last" ? "last" : options.whole("ply", 0) ?? "last";
  const onWarning = options.callback<ChessOptions["onWarning"]>("onWarning");
  options.refuseUnknown();
  const data = positionJsonIn(text);
  if (data) return positionOfJson(family, data, settings);
  return wrap(
    decodeOnePosition(openAnyReader, settings, requireText(text as string), advice, ply, onWarning),
  );
}

/**
 * Reads one chess position from a diagram, a FEN, `"startpos"`, or a game in PGN: its end, or its `ply`.
 * It also reads a position's JSON, as text or parsed.
 * Throws a `ParseError` if the text is broken, or holds no position or several.
 *
 * @example
 * ```ts
 * import { parseChess } from "@kibitz/kibitz";
 *
 * parseChess("k7/8/8/8/8/8/8/R6K b - - 0 1").turn; // "black"
 * parseChess("1. f3 e5 2. g4 Qh4#").pieceAt("h4")?.role; // "queen"
 * parseChess(JSON.stringify(parseChess("1. e4"))).turn; // "black"
 * ```
 */
export function parseChess(
  text: string | PositionJson,
  options: ChessOptions & { readonly ply?: number } = {},
  array?: readonly unknown[],
): ChessPosition {
  return parseOne("chess", text, optionsOf(options, array));
}

/**
 * Reads one draughts position from a diagram, a PDN FEN, `"startpos"`, or a game in PDN, as `parseChess` does.
 * Throws a `ParseError` if the text is broken, or holds no position or several.
 *
 * @example
 * ```ts
 * import { parseDraughts } from "@kibitz/kibitz";
 *
 * parseDraughts("W:W31-50:B1-20", { rules: "international" }).pieceAt("31")?.color; // "white"
 * ```
 */
export function parseDraughts(
  text: string | PositionJson,
  options: DraughtsOptions & { readonly ply?: number } = {},
  array?: readonly unknown[],
): DraughtsPosition {
  return parseOne("draughts", text, optionsOf(options, array));
}

function parseGame<Of extends Position>(
  family: Family,
  text: string,
  options: Options,
): Game<Of> {
  const settings = readingOf(options, family);
  const onWarning = options.callback<ChessOptions["onWarning"]>("onWarning");
  options.refuseUnknown();
  const reader = family === "chess" ? "readChessGames" : "readDraughtsGames";
  let found: Game<Of> | undefined;
  const keep = (game: Game<Of>): void => {
    const { line, index } = game;
    if (found) {
      throw new ParseError(`a second game starts here; ${reader} reads many`, {
        line,
        column: 1,
        index,
      });
    }
    found = game;
  };
  decodeText(openAnyReader, settings, requireText(text), gamesTask(settings, keep), onWarning);
  if (found) return found;
  throw new ParseError("there is no game in this text", { line: 1, column: 1 });
}

/**
 * Reads one chess game, as `readChessGames` gives it. A FEN, a diagram or a row with no moves is a
 * game of one position. Throws a `ParseError` if the text is broken, or holds no game or several.
 *
 * @example
 * ```ts
 * import { parseChessGame } from "@kibitz/kibitz";
 *
 * parseChessGame("1. e4 e5 (1... c5) *").moves; // ["e4", "e5"]
 * parseChessGame('{"fen": "7k/8/7K/8/8/8/8/R7 w", "rating": 600}').tags.rating; // "600"
 * ```
 */
export function parseChessGame(
  text: string,
  options: ChessOptions = {},
  array?: readonly unknown[],
): Game<ChessPosition> {
  return parseGame("chess", text, optionsOf(options, array));
}

/**
 * Reads one draughts game, as `parseChessGame` reads chess.
 *
 * @example
 * ```ts
 * import { parseDraughtsGame } from "@kibitz/kibitz";
 *
 * parseDraughtsGame("1. 32-28 *", { rules: "international" }).moves; // ["32-28"]
 * ```
 */
export function parseDraughtsGame(
  text: string,
  options: DraughtsOptions = {},
  array?: readonly unknown[],
): Game<DraughtsPosition> {
  return parseGame("draughts", text, optionsOf(options, array));
}
